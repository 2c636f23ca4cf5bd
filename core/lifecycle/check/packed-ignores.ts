// The engine applies `ignoreChanges` to the inputs, but cannot see into one that is packed.
import { isPacked } from "../../dynamic-host/packing";
import type { Request } from "../../dynamic-host/request";
import { sparing } from "../../schema/compare";
import { below, overlaps, type Path } from "../../values/path";
import { isMap, type Value, type ValueMap } from "../../values/value";
import type { Inputs } from "../inputs";
import type { Session } from "../session";

const holdsPacked = (value: Value | undefined): boolean =>
  isPacked(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsPacked));

/** The arguments of an existing resource that hold an ignored place which the engine could not reach. */
export function hiddenFromEngine({ ignoreChanges = [] }: Request, olds: ValueMap, news: ValueMap): string[] {
  const names = new Set(ignoreChanges.flatMap(([name, inner]) => (inner === undefined ? [] : String(name))));
  return [...names].filter((name) => isMap(olds[name]) && [olds[name], news[name]].some(holdsPacked));
}

/** The arguments, with the stored value in each ignored place of those that are named. */
export function withIgnored(given: ValueMap, stored: Inputs, request: Request, names: readonly string[]): ValueMap {
  const entries = names.flatMap((name) => {
    const value = sparing(given[name], stored.args[name], below(request.ignoreChanges ?? [], name));
    return value === undefined ? [] : [[name, value]];
  });
  return { ...given, ...Object.fromEntries(entries) };
}

/** Those into which a secret may have been copied. Only the state says which of the stored values are secret. */
export async function withCopiedSecrets(
  session: Session,
  request: Request,
  stored: Inputs,
  names: readonly string[],
): Promise<Path[]> {
  if (names.length === 0) return [];
  const state = (await session.stack(request))?.withKey(stored.key ?? "")?.state;
  const secrets = state ? [...state.secrets, ...(state.unchecked ?? []), ...(state.echoes ?? [])] : [[]];
  const ignored = (request.ignoreChanges ?? []).filter((pattern) => secrets.some((path) => overlaps(pattern, path)));
  return names.filter((name) => ignored.some(([first]) => first === name)).map((name) => [name]);
}
