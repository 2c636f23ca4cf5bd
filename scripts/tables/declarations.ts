import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import type { Path } from "../../core/values/path";

type Declaration = ts.InterfaceDeclaration | ts.TypeAliasDeclaration | ts.ClassDeclaration;

/** Generic types that stand for their argument. */
const WRAPPERS = /^(pulumi\.(Input|Output)|Promise)$/;

/** Reads the types of one SDK from the syntax of its `.d.ts` files, each parsed when it is first needed. */
export class Declarations {
  private readonly files = new Map<string, Map<string, Declaration>>();

  constructor(private readonly root: string) {}

  /** A file's declarations, by their names with namespaces. */
  in(file: string): Map<string, Declaration> {
    const known = this.files.get(file);
    if (known) return known;
    const found = new Map<string, Declaration>();
    const visit = (node: ts.Node, prefix: string): void => {
      if (ts.isModuleDeclaration(node) && node.body) visit(node.body, `${prefix}${node.name.text}.`);
      else if (ts.isSourceFile(node) || ts.isModuleBlock(node)) for (const each of node.statements) visit(each, prefix);
      else if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isClassDeclaration(node)) {
        found.set(prefix + node.name?.text, node);
      }
    };
    if (existsSync(file)) {
      const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
      visit(ts.createSourceFile(file, readFileSync(file, "utf8"), options, true), "");
    }
    this.files.set(file, found);
    return found;
  }

  /** Whether a value of this type can hold something at `path`. */
  has(node: ts.Node | undefined, path: Path): boolean {
    if (!node) return false;
    const [segment, ...rest] = path;
    if (segment === undefined || segment === "**" || node.kind === ts.SyntaxKind.AnyKeyword) return true;
    if (ts.isUnionTypeNode(node)) return node.types.some((type) => this.has(type, path));
    if (ts.isParenthesizedTypeNode(node) || ts.isTypeAliasDeclaration(node)) return this.has(node.type, path);
    if (ts.isArrayTypeNode(node)) {
      return (segment === "*" || typeof segment === "number") && this.has(node.elementType, rest);
    }
    if (ts.isTypeReferenceNode(node)) {
      const name = node.typeName.getText();
      return this.has(WRAPPERS.test(name) ? node.typeArguments?.[0] : this.resolve(name, node), path);
    }
    if (!ts.isInterfaceDeclaration(node) && !ts.isTypeLiteralNode(node) && !ts.isClassDeclaration(node)) return false;
    return [...node.members].some((member) => {
      if (ts.isIndexSignatureDeclaration(member)) return typeof segment === "string" && this.has(member.type, rest);
      if (!ts.isPropertySignature(member) && !ts.isPropertyDeclaration(member)) return false;
      const name = ts.isStringLiteral(member.name) ? member.name.text : member.name.getText();
      return (segment === "*" || segment === name) && this.has(member.type, rest);
    });
  }

  private resolve(name: string, from: ts.Node): Declaration | undefined {
    const [, side, inner] = /^(input|output)s\.(.*)$/.exec(name) ?? [];
    if (side && inner) return this.in(join(this.root, "types", `${side}.d.ts`)).get(inner);
    const { fileName } = from.getSourceFile();
    return this.in(fileName).get(name) ?? this.in(join(dirname(fileName), "index.d.ts")).get(name);
  }
}
