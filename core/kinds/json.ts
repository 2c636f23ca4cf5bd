import { decodeString, isKey, parsePlainJson, rewriteJson } from "../values/json";
import { isMap, type Value } from "../values/value";
import { dataKey, invalid } from "./data";
import { exactDecimal } from "./scalars";

/** Starts the string that stands for a number. A real string that starts with it gains a second one. */
const MARK = "#";

/** Turns numbers into marked strings, which `JSON.parse` cannot round, and counts the keys. */
function marked(text: string): { json: string; keys: number } {
  let keys = 0;
  const json = rewriteJson(text, {
    number: (token) => MARK + (exactDecimal(token) ?? token),
    string(start, end) {
      if (isKey(text, end)) keys++;
      const isMarked = text.startsWith(MARK, start + 1) || text.startsWith("\\u0023", start + 1);
      return isMarked ? MARK + decodeString(text, start, end) : undefined;
    },
  });
  return { json, keys };
}

function countKeys(value: Value): number {
  if (typeof value !== "object" || value === null) return 0;
  const items = Object.values(value);
  return items.reduce<number>((sum, item) => sum + countKeys(item), isMap(value) ? items.length : 0);
}

/** Reads strict JSON, with each number as a marked string of its exact value. */
export function readJson(text: string): Value {
  if (text.startsWith("\ufeff")) return invalid("starts with a byte order mark, which JSON forbids; remove it");
  const { json, keys } = marked(text);
  // Marking would make a string of a malformed number.
  parsePlainJson(text);
  const value = parsePlainJson(json);
  return countKeys(value) === keys ? value : invalid("repeats a key in one object; keep one");
}

/** The same for a scalar from `readJson` whether or not it was in quotes. */
export function unquoted(value: Value): Value {
  if (typeof value === "boolean") return String(value);
  if (typeof value !== "string" || !/^(?:-?[1-9]\d*|0|-?(?:0|[1-9]\d*)\.\d*[1-9])$/.test(value)) return value;
  return MARK + exactDecimal(value);
}

export function canonicalJson(text: string): string {
  return dataKey(readJson(text));
}
