import { InvalidValue } from "../../core/errors";
import { isExactNumber, unescapeKey } from "../../core/values/exact";
import { parseJson, stringifyJson } from "../../core/values/json";
import { isMap, type Value } from "../../core/values/value";

/** The object or array that JSON text holds; nothing for any other text. */
export function parsedDocument(text: string): Value | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof InvalidValue) return undefined;
    throw error;
  }
}

/** Compact JSON with its keys in order. Sorting an object is not enough, since it lists keys such as `10` first. */
export function sortedJson(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(",")}]`;
  if (!isMap(value) || isExactNumber(value)) return stringifyJson(value);
  const members = Object.entries(value)
    .map(([key, item]) => [unescapeKey(key), item] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${sortedJson(item)}`).join(",")}}`;
}
