import { endOfString, parsePlainJson } from "../../core/values/json";
import { checkNesting } from "../../core/values/limits";
import { isMap, type Value } from "../../core/values/value";
import { dataKey, invalid } from "./data";
import { exactDecimal } from "./scalars";

/** Starts the string that stands for a number. A real string that starts with it gains a second one. */
const MARK = "#";

/** Turns numbers into marked strings, which `JSON.parse` cannot round, and counts the keys. */
function marked(text: string): { json: string; keys: number } {
  const token = /["[\]{}:]|-?\d[\d.eE+-]*/g;
  let json = "";
  let copied = 0;
  let depth = 0;
  let keys = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const { 0: found, index } = match;
    if (found === "[" || found === "{") checkNesting(++depth);
    else if (found === "]" || found === "}") depth--;
    else if (found === ":") keys++;
    else if (found === '"') {
      token.lastIndex = endOfString(text, index);
      if (!text.startsWith(MARK, index + 1) && !text.startsWith("\\u0023", index + 1)) continue;
      json += text.slice(copied, index + 1) + MARK;
      copied = index + 1;
    } else {
      json += `${text.slice(copied, index)}"${MARK}${exactDecimal(found) ?? found}"`;
      copied = token.lastIndex;
    }
  }
  return { json: json + text.slice(copied), keys };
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
