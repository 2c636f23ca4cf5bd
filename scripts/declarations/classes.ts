import type ts from "typescript";
import type { System } from "../../core/connection/system";
import type { Definition } from "../../core/lifecycle/definition";
import type { Printer } from "./printer";
import { block, capitalized, docUnder, documented } from "./text";

/**
 * A union of the two spellings would say the same, but a program could then neither extend the arguments' type nor
 * `Omit` from it. So the constructor infers which keys it was given.
 */
export const ONE_OF = `/** Demands the argument \`Name\`, unless it or its \`Alias\` is among the keys that are \`Given\`. */
type OneOf<Given, Name extends string, Alias> = [Given & (Name | Alias)] extends [never] ? Record<Name, unknown> : unknown;`;

function constructorOf({ name, fields }: Definition, args: string): string {
  const demands = Object.entries(fields).flatMap(([field, { options }]) =>
    options.required && options.aliases?.length
      ? `OneOf<Given, "${field}", ${options.aliases.map((alias) => `"${alias}"`).join(" | ")}>`
      : [],
  );
  const signature = (type: string): string =>
    `(name: string, args: ${type}, opts?: pulumi.CustomResourceOptions): ${name};`;
  if (demands.length === 0) return `new ${signature(args)}`;
  const type = [args, `Pick<${args}, Given>`, ...demands].join(" & ");
  return `new <Given extends keyof ${args} = keyof ${args}>${signature(type)}`;
}

/** @param type what the compiler infers for the class */
export function resourceDeclaration(
  definition: Definition,
  type: ts.Type,
  checker: ts.TypeChecker,
  printer: Printer,
): string {
  const { name, doc, root, fields, outputs, system } = definition;
  const [signature] = type.getConstructSignatures();
  const parameter = signature?.getParameters()[1];
  if (!signature || !parameter) throw new Error(`${name} has no constructor`);
  const args = printer.print(checker.getTypeOfSymbol(parameter), {
    name,
    side: "args",
    field: root,
    doc: `The arguments of \`${system.name}.${name}\`.`,
  });
  const properties = [...Object.keys(fields), ...Object.keys(outputs)].flatMap((key) => {
    const property = signature.getReturnType().getProperty(key);
    if (!property) return [];
    const field = fields[key];
    const place = {
      name: name + capitalized(key),
      side: "outputs",
      field,
      doc: (field?.options ?? outputs[key])?.doc,
    } as const;
    return documented(place.doc, `readonly ${key}: ${printer.output(checker.getTypeOfSymbol(property), place)};`);
  });
  const statics = [
    documented(doc, constructorOf(definition, args)),
    documented(
      "Looks at an existing object without managing it.",
      `get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<${args}, "reveal">, opts?: pulumi.CustomResourceOptions): ${name};`,
    ),
    documented(
      "Whether the value is such a resource, also from another copy of this package.",
      `isInstance(value: unknown): value is ${name};`,
    ),
    documented("Its fields and calls, for `pulumi-steady/testing`.", "readonly definition: Definition;"),
  ];
  return [
    documented(doc, `export declare const ${name}: ${name}Class;`),
    `export interface ${name}Class ${block(statics)}`,
    `export interface ${name} extends pulumi.CustomResource ${block(properties)}`,
  ].join("\n\n");
}

export function providerDeclaration({ name: system, settings }: System): string {
  const members = Object.entries(settings).flatMap(([key, { aliases = [], doc, type = "string" }]) =>
    [key, ...aliases].map((name) =>
      documented(
        name.startsWith("!") ? `The opposite of \`${key}\`.` : docUnder(name, key, doc),
        `${name.replace("!", "")}?: pulumi.Input<${type} | undefined>;`,
      ),
    ),
  );
  const doc = `A server and a login, for resources that should not use the stack's \`${system}:\` config.`;
  const construct = "new (name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions): Provider;";
  return [
    documented(doc, "export declare const Provider: ProviderClass;"),
    `export interface ProviderClass ${block([documented(doc, construct)])}`,
    "export type Provider = pulumi.ProviderResource;",
    documented(`The arguments of \`${system}.Provider\`.`, `export type ProviderArgs = ${block(members)};`),
  ].join("\n\n");
}
