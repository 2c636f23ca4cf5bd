import * as pulumi from "@pulumi/pulumi";
import { UNKNOWN } from "../../core/values/unknown";
import type { ValueMap } from "../../core/values/value";
import type { ResourceClass } from "./process";
import type { DeclaredArgs, DeclareOptions } from "./types";
import { inClear, mapSecrets } from "./wire";

export interface Declaration {
  readonly name: string;
  readonly resourceClass: ResourceClass;
  readonly args: DeclaredArgs;
  readonly options: DeclareOptions;
}

type ArgsFunction = (output: (resource: string, key: string) => unknown) => object;

/** The program that constructs these resources. */
export async function construct(declarations: Iterable<Declaration>): Promise<void> {
  const made = new Map<string, Promise<pulumi.CustomResource>>();
  const make = async ({ name, resourceClass, args, options }: Declaration): Promise<pulumi.CustomResource> => {
    const needed = new Map([...made].filter(([other]) => options.dependsOn?.includes(other)));
    const given = typeof args === "function" ? await argsFrom(args as ArgsFunction, needed) : args;
    return new resourceClass(name, given, { ...options, dependsOn: [...needed.values()] });
  };
  for (const declaration of declarations) made.set(declaration.name, make(declaration));
  await Promise.all(made.values());
}

/** Calls `args` with plain values, and ties each argument to the resources whose outputs it holds, as an Output would. */
async function argsFrom(args: ArgsFunction, needed: Map<string, Promise<pulumi.CustomResource>>): Promise<object> {
  const sources = new Map<string, { urn: pulumi.Output<string>; values: ValueMap }>();
  for (const [name, making] of needed) {
    const resource = await making;
    const outputs = Object.entries(resource).filter(([, value]) => pulumi.Output.isInstance(value));
    const values = await pulumi.runtime.serializeProperties(name, Object.fromEntries(outputs));
    sources.set(name, { urn: resource.urn, values });
  }
  const given = args((name, key) => {
    const source = sources.get(name);
    if (!source) throw new Error(`List ${name} in dependsOn to use its outputs.`);
    return mapSecrets(source.values[key] ?? null, (inner) => pulumi.secret(inClear(inner)));
  });

  const markOf = (name: string): string => `${UNKNOWN}(${name})`;
  const marked = attempt(() => args(markOf)) as Record<string, unknown>;
  const tied = Object.entries(given).map(([key, value]) => {
    const urns = [...sources].flatMap(([name, { urn }]) => (holds(marked[key], markOf(name)) ? [urn] : []));
    return [key, urns.length > 0 ? pulumi.all(urns).apply(() => value) : value];
  });
  return Object.fromEntries(tied);
}

/** A function that takes an output apart fails on a mark. Its arguments are then tied to nothing. */
function attempt(work: () => object): object {
  try {
    return work();
  } catch {
    return {};
  }
}

function holds(value: unknown, mark: string): boolean {
  if (typeof value === "string") return value.includes(mark);
  if (typeof value !== "object" || value === null || pulumi.Output.isInstance(value)) return false;
  return Object.values(value).some((inner) => holds(inner, mark));
}
