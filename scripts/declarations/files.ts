// The declaration files in types/. A `doc` is a value, and only a comment can be hover text, so they are generated.
import { join } from "node:path";
import ts from "typescript";
import * as library from "../..";
import type { Definition } from "../../core/lifecycle/definition";
import { CHECKOUT } from "../../engine/checkout";
import { ONE_OF, providerDeclaration, resourceDeclaration } from "./classes";
import { Printer } from "./printer";
import { block } from "./text";

const HEADER = "// Generated from the field declarations by `npm run docs`. Do not edit.";

const FROM_KIT = ["Definition", "OptionalOutput", "Value", "ValueMap"];

const definitionOf = (value: unknown): Definition | undefined => (value as { definition?: Definition }).definition;

/** For what a module exports of its classes under other names, or inside a namespace. */
function otherNames(exported: object, isNamespace = false): string[] {
  return Object.entries(exported).flatMap(([as, value]) => {
    const name = definitionOf(value)?.name;
    if (typeof value === "object") return `export declare namespace ${as} ${block(otherNames(value, true))}`;
    if (name === undefined || (name === as && !isNamespace)) return [];
    return isNamespace && name === as
      ? `export { ${name}, ${name}Args };`
      : `export { ${name} as ${as}, ${name}Args as ${as}Args };`;
  });
}

/** A function's own comments and types are in the build. */
function functions(system: string, exported: object): string[] {
  const isFunction = (name: string): boolean =>
    /^[a-z]/.test(name) && typeof Reflect.get(exported, name) === "function";
  return Object.keys(exported)
    .filter(isFunction)
    .map((name) => `export { ${name} } from "../dist/providers/${system}";`);
}

function systemDeclarations(system: string, exported: object, module: ts.Type, checker: ts.TypeChecker): string {
  const definitions = [...new Set(Object.values(exported).flatMap((value) => definitionOf(value) ?? []))];
  const classOf = (kind: string): string =>
    definitions.find(({ referencedAs }) => referencedAs === kind)?.name ?? "pulumi.CustomResource";
  const classes = definitions.flatMap((definition) => {
    const symbol = module.getProperty(definition.name);
    if (!symbol) throw new Error(`${definition.token} is not exported under its own name`);
    const printer = new Printer(checker, classOf);
    const declaration = resourceDeclaration(definition, checker.getTypeOfSymbol(symbol), checker, printer);
    return [declaration, ...printer.blocks.values()];
  });
  const provider = definitions.slice(0, 1).map(({ system }) => providerDeclaration(system));
  const body = [...classes, ...provider, ...otherNames(exported), ...functions(system, exported)].join("\n\n");
  const imports = [
    'import type * as pulumi from "@pulumi/pulumi";',
    `import type { ${FROM_KIT.filter((name) => new RegExp(`\\b${name}[<>;\\[ ]`).test(body)).join(", ")} } from "pulumi-steady/kit";`,
  ];
  return [imports.join("\n"), body, ...(body.includes("OneOf<") ? [ONE_OF, "export {};"] : [])].join("\n\n");
}

/** The text of each file, by its path in the checkout. */
export function declarationFiles(): Map<string, string> {
  const systems = Object.entries(library).filter(
    ([name, exported]) => name !== "default" && typeof exported === "object",
  );
  const entry = join(CHECKOUT, "index.ts");
  const options = { strict: true, target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.NodeNext, types: ["node"] };
  const program = ts.createProgram([entry], options);
  const checker = program.getTypeChecker();
  const root = checker.getSymbolAtLocation(program.getSourceFile(entry) as ts.SourceFile) as ts.Symbol;
  const moduleOf = (name: string): ts.Type =>
    checker.getTypeOfSymbol(checker.tryGetMemberInModuleExports(name, root) as ts.Symbol);
  const namespaces = systems.map(([name]) => `export * as ${name} from "./${name}";`);
  const texts = [
    ["index", ['export { settle } from "../dist/core/lock/settle";', ...namespaces].join("\n")],
    ...systems.map(([name, exported]) => [name, systemDeclarations(name, exported, moduleOf(name), checker)]),
  ];
  return new Map(texts.map(([name, text]) => [`types/${name}.d.ts`, `${HEADER}\n${text}\n`]));
}
