// Ansible iterates over a mapping in order. An object keeps its keys in order too, except that it puts those that look
// like integers first, and ascending. So the order of such a map is recorded beside it.
import { isMap, type Value, type ValueMap } from "./value";

const recorded = new WeakMap<object, readonly string[]>();

const INTEGER_KEY = /^\d+$/;

/** The keys whose place is known, in order. */
export const placedKeys = (map: object): readonly string[] => recorded.get(map) ?? Object.keys(map);

/** All keys, in the order in which they were written. */
export function keysOf(map: object): readonly string[] {
  const [placed, all] = [recorded.get(map), Object.keys(map)];
  return placed ? [...new Set([...placed.filter((key) => Object.hasOwn(map, key)), ...all])] : all;
}

export const entriesInOrder = <T>(map: Readonly<Record<string, T>>): [string, T][] =>
  keysOf(map).map((key) => [key, map[key] as T]);

/** Records that `map` has these keys in this order, and that any other has no place of its own. */
export function withKeyOrder<T extends object>(map: T, keys: readonly string[]): T {
  const natural = Object.keys(map);
  if (natural.length !== keys.length || natural.some((key, index) => key !== keys[index])) recorded.set(map, keys);
  return map;
}

/** `Object.fromEntries`, without losing the order. */
export function mapInOrder<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  const map = Object.fromEntries(entries);
  if (!entries.some(([key]) => INTEGER_KEY.test(key))) return map;
  return withKeyOrder(map, [...new Set(entries.map(([key]) => key))]);
}

/** A key that `JSON.parse` leaves in its place: an integer gains a NUL, as does a key that starts with one. */
export const pinnedKey = (key: string): string => (INTEGER_KEY.test(key) || key.startsWith("\0") ? `\0${key}` : key);

/** Undoes `pinnedKey` throughout a value that was just parsed, and that nothing else holds. */
export function unpinKeys(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  if (!isMap(value)) return value.map(unpinKeys);
  return mapInOrder(
    Object.entries(value).map(([key, inner]) => [key.startsWith("\0") ? key.slice(1) : key, unpinKeys(inner)]),
  ) as ValueMap;
}
