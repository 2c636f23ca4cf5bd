import { mapOf } from "../../core/values/map-of";
import { isMap, type Value, type ValueMap } from "../../core/values/value";

export const listOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);

export const mapsIn = (value: Value | undefined): ValueMap[] => listOf(value).filter(isMap);

export const isBlank = (value: Value | undefined): value is undefined | null | "" =>
  value === undefined ||
  value === null ||
  value === "" ||
  (typeof value === "object" && Object.keys(value).length === 0);

/** The same for `memory_in_gbs`, `memoryInGbs` and `memoryInGBs`. */
export const fold = (name: string): string => name.replaceAll("_", "").toLowerCase();

export function drop(map: Value | undefined, ...keys: string[]): void {
  if (isMap(map)) for (const key of keys) delete map[key];
}

export function dropKeys(map: Value | undefined, test: (key: string) => boolean): void {
  for (const key of Object.keys(mapOf(map)).filter(test)) drop(map, key);
}

/** A copy in which `replace` has had its say on each value, outermost first. */
export function rewrite(value: Value, replace: (value: Value) => Value | undefined): Value {
  const replaced = replace(value);
  if (replaced !== undefined) return replaced;
  if (Array.isArray(value)) return value.map((item) => rewrite(item, replace));
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, rewrite(inner, replace)]));
}

/** Text for one line of a comment or a terminal: nothing in it ends the line, or hides or reorders text. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
