// The tables' types as `pulumi package add terraform-provider` gives them, from `terraform providers schema -json`.
import { formatPath, type Path, parsePath } from "../../core/values/path";
import { placeIn, resourceBehind, terraformResourceOf } from "../../policies/terraform";
import type { ResourceType } from "./sdk";

type Type = string | [string, Type | Record<string, Type>];

interface Block {
  attributes?: Record<string, { type?: Type; nested_type?: Nested; required?: boolean; optional?: boolean }>;
  block_types?: Record<string, Nested>;
}

interface Nested extends Block {
  nesting_mode: string;
  max_items?: number;
  block?: Block;
}

export interface Schemas {
  provider_schemas: Record<string, { resource_schemas?: Record<string, { block: Block }> }>;
}

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function nestedType(nested: Nested, inputs: boolean): Type {
  const { nesting_mode: mode, max_items: most, block = nested } = nested;
  return mode === "single" || most === 1 ? typeOf(block, inputs) : [mode, typeOf(block, inputs)];
}

function typeOf({ attributes = {}, block_types: blocks = {} }: Block, inputs: boolean): Type {
  const members = [
    ...Object.entries(attributes)
      .filter(([, { required, optional }]) => !inputs || required || optional)
      .map(([name, { type, nested_type: nested }]) => [name, nested ? nestedType(nested, inputs) : type]),
    ...Object.entries(blocks).map(([name, nested]) => [name, nestedType(nested, inputs)]),
  ];
  return ["object", Object.fromEntries(members)];
}

/** The bridge makes the name of a list plural. Any of the regular plurals is let pass. */
function namesOf(name: string, type: Type): string[] {
  const camel = camelCase(name);
  const isList = type[0] === "list" || type[0] === "set";
  if (!isList) return [camel];
  return [`${camel}s`, `${camel}es`, camel.replace(/y$/, "ies")].filter((plural) => plural.endsWith("s"));
}

function has(type: Type, [segment, ...rest]: Path): boolean {
  if (segment === undefined || segment === "**" || type === "dynamic") return true;
  if (typeof type === "string") return false;
  const [shape, inner] = type;
  if (shape !== "object")
    return (shape === "map" || segment === "*" || typeof segment === "number") && has(inner as Type, rest);
  return Object.entries(inner as Record<string, Type>).some(
    ([name, member]) => (segment === "*" || namesOf(name, member).includes(String(segment))) && has(member, rest),
  );
}

/** Each of an SDK's types that has a resource behind it, with that resource's arguments. */
export function typesBehind(sdk: readonly ResourceType[], schemas: Schemas): ResourceType[] {
  const resources = new Map(
    Object.values(schemas.provider_schemas)
      .flatMap((provider) => Object.entries(provider.resource_schemas ?? {}))
      .map(([name, { block }]) => {
        const type = name.replace("_", ":index/");
        return [terraformResourceOf(type), { type, block }] as const;
      }),
  );
  return sdk.flatMap(({ token }) => {
    const resource = resources.get(resourceBehind(token));
    if (!resource) return [];
    const holds = (inputs: boolean) => (path: Path) =>
      has(typeOf(resource.block, inputs), parsePath(placeIn(resource.type, formatPath(path))));
    return { token, hasInput: holds(true), hasOutput: holds(false) };
  });
}
