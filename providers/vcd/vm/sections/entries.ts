import { own, same, type Value } from "../../../../kit";

export type Entries<T> = Readonly<Record<string, T>>;

/** By key: the new value of each entry that differs, or `undefined` for one that is to go. */
export function entryChanges<T extends Value>(before: Entries<T> = {}, after = before): Map<string, T | undefined> {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !same(own(before, key), own(after, key)));
  return new Map(keys.map((key) => [key, own(after, key)]));
}
