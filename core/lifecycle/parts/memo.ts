// What the memo holds of a resource's parts. It is the same for every definition, so any provider can read it.
import { mapOf } from "../../values/map-of";
import { own, type ValueMap } from "../../values/value";

/** By kind: each part's name and id. */
const TRACKED = "$parts";
/** By kind: the ids of former parts that another resource has yet to take. */
export const RELEASED = "$released";
/** By kind: the digests of the names that `exclusive` leaves to the stack's other resources. */
export const LEFT_TO_OTHERS = "$others";

/** By name, the ids of the parts of this kind. */
export const trackedIn = (memo: ValueMap, kind: string): Map<string, string> =>
  new Map(Object.entries(mapOf(own(mapOf(memo[TRACKED]), kind))) as [string, string][]);

export function setTracked(memo: ValueMap, kind: string, ids: ReadonlyMap<string, string>): void {
  memo[TRACKED] = { ...mapOf(memo[TRACKED]), [kind]: Object.fromEntries(ids) };
}

export const kindsIn = (memo: ValueMap): string[] => Object.keys(mapOf(memo[TRACKED]));

export const listIn = (memo: ValueMap, key: string, kind: string): string[] =>
  (own(mapOf(memo[key]), kind) ?? []) as string[];

export function setList(memo: ValueMap, key: string, kind: string, list: Iterable<string>): void {
  const lists = Object.entries({ ...mapOf(memo[key]), [kind]: [...new Set(list)] });
  const kept = lists.filter(([, items]) => (items as string[]).length > 0);
  if (kept.length > 0) memo[key] = Object.fromEntries(kept);
  else delete memo[key];
}
