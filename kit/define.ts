import type { System } from "../core/connection/system";
import { SteadyError } from "../core/errors";
import type { Api, ApiTypes, Context } from "../core/lifecycle/api";
import { type Computeds, commonFields, type Description, define, ownArgs } from "../core/lifecycle/definition";
import { resourceClass } from "../core/program/resource";
import type { ResourceClass } from "../core/program/resource-types";
import type { Fields } from "../core/schema/field";
import { isReserved } from "./reserved";

/** Names that Pulumi or the lifecycle already gives a meaning on every resource. */
const TAKEN = ["id", "urn", "revealed", "getProvider", ...Object.keys(commonFields)];

type Outline = Pick<Description<unknown, Fields, Computeds, object, unknown>, "name" | "fields" | "outputs" | "unique">;

export function problemWith(
  { name: system = "", isBuiltIn }: Partial<Pick<System, "name" | "isBuiltIn">>,
  { name, fields, outputs = {}, unique }: Outline,
): string | undefined {
  if (!/^[a-z][a-z\d-]*$/i.test(system)) return "the system's name must be a letter, then letters, digits or hyphens";
  if (!/^[a-z][a-z\d]*$/i.test(name ?? "")) return "its name must be a letter, then letters or digits";
  if (isReserved(system) && !isBuiltIn)
    return `the system name ${system} belongs to pulumi-steady's own resources, so choose another`;
  if (!fields) return "it has no `fields`";
  for (const key of [...Object.keys(fields), ...Object.keys(outputs)]) {
    if (TAKEN.includes(key) || key.startsWith("__")) return `the name ${key} is taken on every resource`;
    if (Object.hasOwn(fields, key) && Object.hasOwn(outputs, key)) return `${key} is both a field and an output`;
  }
  const bare = Object.keys(fields).find((key) => !fields[key]?.shape);
  if (bare !== undefined) return `the field ${bare} must be made by calling a field kind, such as text()`;
  const stray = [unique?.name ?? [], unique?.within ?? []].flat().find((key) => !Object.hasOwn(fields, key));
  return stray === undefined ? undefined : `\`unique\` names ${stray}, which is not a field`;
}

/** The calls as a plain object, though `api` may be an instance of a class or a module. */
function boundCalls<A extends object>(api: A): A {
  const calls: Record<string, unknown> = {};
  for (let layer: object | null = api; layer && layer !== Object.prototype; layer = Object.getPrototypeOf(layer)) {
    for (const name of Object.getOwnPropertyNames(layer)) {
      const call: unknown = Reflect.get(api, name);
      if (typeof call === "function" && name !== "constructor") calls[name] = call.bind(api);
    }
  }
  return calls as A;
}

/** Keeps `allowReplace` and its like out of the writes, so that they can send `args` as it is. */
function withOwnArgs<T extends ApiTypes>(api: Api<T>): Api<T> {
  const own = <C extends Context<T>>(context: C): C => ({ ...context, args: ownArgs(context.args) });
  return {
    ...boundCalls(api),
    create: (context) => api.create(own(context)),
    update: (context) => api.update(own(context)),
  };
}

/** A resource class. Export it from a module that package.json lists, so that the provider process finds it too. */
export function defineResource<
  Client,
  F extends Fields,
  O extends Computeds = Record<never, never>,
  Memo extends object = object,
  Raw = unknown,
  Scratch extends object = object,
>(description: Description<Client, F, O, Memo, Raw, Scratch>): ResourceClass<F, O> {
  const { system, name, api } = description;
  const lacking = (["read", "create", "update", "delete"] as const).find(
    (call) => typeof api !== "function" && typeof api?.[call] !== "function",
  );
  const problem = problemWith(system ?? {}, description) ?? (lacking && `its \`api\` has no ${lacking}`);
  if (problem) throw new SteadyError(`Cannot define ${system?.name}:${name}: ${problem}.`);
  const asksForSecrets = typeof api !== "function" && api.secretsIn !== undefined;
  return resourceClass(
    define({ asksForSecrets, ...description, api: () => withOwnArgs(typeof api === "function" ? api() : api) }),
  );
}
