// Writes out the types that the compiler infers from the fields, with a name for each block and each field's doc.
import ts from "typescript";
import { type Field, fieldName, innerField } from "../../core/schema/field";
import { own } from "../../core/values/value";
import { block, capitalized, docUnder, documented } from "./text";

/** Where in a resource a type stands. */
export interface Place {
  /** What a block here is called, such as `VmCustomization`. */
  readonly name: string;
  readonly side: "args" | "outputs";
  /** Nothing inside an output that is not an argument. */
  readonly field?: Field | undefined;
  readonly doc?: string | undefined;
}

const membersOf = (type: ts.Type): readonly ts.Type[] => (type.isUnion() ? type.types : [type]);
const isNamed = (type: ts.Type, name: string): boolean => type.getSymbol()?.name === name;
const singular = (name: string): string => name.replace(/ies$/, "y").replace(/(?<=ss)es$|(?<!s)s$/, "");

/** The compiler's order depends on what else it has seen. */
function union(parts: readonly string[]): string {
  const key = (part: string): string => (/^(null|undefined)$/.test(part) ? `~${part}` : part.replace(/^[A-Z]/, "{$&"));
  return [...new Set(parts)].sort((a, b) => (key(a) < key(b) ? -1 : 1)).join(" | ");
}

export class Printer {
  /** The declaration of each block that was printed, by name. */
  readonly blocks = new Map<string, string>();
  /** The blocks that are being printed, since one can contain itself. */
  private readonly enclosing = new Map<ts.Type, string>();

  /** @param classOf the class that makes the objects of a kind that references point at */
  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly classOf: (kind: string) => string,
  ) {}

  print(type: ts.Type, place: Place): string {
    const members = membersOf(type);
    const promise = members.find((member) => isNamed(member, "Promise"));
    if (!promise) return union(this.plain(members, place));
    const [inner = type] = this.checker.getTypeArguments(promise as ts.TypeReference);
    const isInput = (member: ts.Type): boolean =>
      member === promise || isNamed(member, "OutputInstance") || this.checker.isTypeAssignableTo(member, inner);
    const others = members.filter((member) => !isInput(member));
    return union([`pulumi.Input<${this.print(inner, place)}>`, ...this.plain(others, place)]);
  }

  /** The type of a resource's property, given what the compiler infers for it. */
  output(type: ts.Type, place: Place): string {
    const get = membersOf(type)[0]?.getProperty("get");
    const value = get && this.checker.getTypeOfSymbol(get).getCallSignatures()[0]?.getReturnType();
    if (!value) throw new Error(`${place.name} is not an output`);
    return type.aliasSymbol?.name === "OptionalOutput"
      ? `OptionalOutput<${this.print(value.getNonNullableType(), place)}>`
      : `pulumi.Output<${this.print(value, place)}>`;
  }

  private plain(members: readonly ts.Type[], place: Place): string[] {
    const shape = place.field?.shape;
    const target = place.side === "args" && shape?.kind === "leaf" ? shape.target : undefined;
    const parts = members.flatMap((member) => {
      if (isNamed(member, "CustomResource")) return [];
      return target && member.flags & ts.TypeFlags.String
        ? ["string", this.classOf(target.kind)]
        : this.one(member, place);
    });
    return [
      ["Value", "ValueMap", "Value[]", "string", "number", "true", "false", "null"],
      ["boolean", "true", "false"],
    ].reduce(
      (all, [whole = "", ...some]) =>
        some.every((part) => all.includes(part)) ? [whole, ...all.filter((part) => !some.includes(part))] : all,
      parts,
    );
  }

  private one(type: ts.Type, place: Place): string {
    const { checker } = this;
    if (type.isIntersection() && type.types.some(({ flags }) => flags & ts.TypeFlags.String)) return "(string & {})";
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    const known = ["ValueMap", "Date"].find((name) => isNamed(type, name));
    if (known) return known;
    const { field } = place;
    // A list of plain values is a leaf, and its own item.
    const item = { ...place, name: singular(place.name), field: (field && innerField(field, 0)) ?? field };
    if (checker.isArrayType(type)) {
      const itemType = type.getNumberIndexType() ?? type;
      const text = itemType.aliasSymbol?.name === "Value" ? "Value" : this.print(itemType, item);
      const isUnion = text.includes(" | ") && !/^pulumi\.Input<[^<>]*>$/.test(text);
      return `${isNamed(type, "ReadonlyArray") ? "readonly " : ""}${isUnion ? `(${text})` : text}[]`;
    }
    const entry = type.getStringIndexType();
    if (entry && !type.isClassOrInterface()) return `Record<string, ${this.print(entry, item)}>`;
    return this.enclosing.get(type) ?? this.block(type, place);
  }

  private block(type: ts.Type, place: Place): string {
    const name = place.name + (place.side === "args" ? "Args" : "");
    if (this.blocks.has(name)) throw new Error(`two types would be called ${name}`);
    this.blocks.set(name, "");
    this.enclosing.set(type, name);
    const entry = type.getStringIndexType();
    const members = entry
      ? [`readonly [key: string]: ${this.print(entry, place)};`]
      : this.propertiesOf(type, place.field).map((property) => this.property(property, place));
    this.enclosing.delete(type);
    this.blocks.set(name, documented(place.doc, `export type ${name} = ${block(members)};`));
    return name;
  }

  /** In the order of the declaration, each alias after its field. */
  private propertiesOf(type: ts.Type, field: Field | undefined): ts.Symbol[] {
    if (field?.shape.kind !== "object") return type.getProperties();
    const names = Object.entries(field.shape.fields).flatMap(([name, { options }]) => [
      name,
      ...(options.aliases ?? []),
    ]);
    return names.flatMap((name) => type.getProperty(name) ?? []);
  }

  private property(property: ts.Symbol, outer: Place): string {
    const { name } = property;
    const fields = outer.field?.shape.kind === "object" ? outer.field.shape.fields : {};
    const ownName = fieldName(fields, name) ?? name;
    const field = own(fields, ownName);
    const comment = ts.displayPartsToString(property.getDocumentationComment(this.checker));
    const doc = field ? field.options.doc : comment || outer.doc;
    const place = { ...outer, name: outer.name + capitalized(ownName), field, doc };
    const type = this.checker.getTypeOfSymbol(property);
    const isOptional = (property.flags & ts.SymbolFlags.Optional) !== 0;
    const text = name === ownName ? this.print(type, place) : `${outer.name}Args["${ownName}"]`;
    return documented(docUnder(name, ownName, doc), `${name}${isOptional ? "?" : ""}: ${text};`);
  }
}
