import { InvalidValue } from "../errors";
import { escapeKey, exactNumber, isExactNumber, NUMBER_PATTERN, unescapeKey } from "./exact";
import { checkNesting, checkTextSize } from "./limits";
import { lineAt } from "./lines";
import type { Value } from "./value";

const TOKEN = new RegExp(`["[\\]{}]|${NUMBER_PATTERN.source}`, "g");
const COLON = /[ \t\r\n]*:/y;
const STARTS_WITH_DOLLAR = /"(?:\$|\\u0024)/y;

/** The offset after the string that opens at `start`. A pattern for this would run out of stack on long strings. */
export function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/**
 * Respells the numbers and keys that `JSON.parse` would get wrong as their canonical forms, and checks the nesting.
 * Lines stay where they were, and text that is not JSON stays so.
 */
function respell(text: string): string {
  let result = "";
  let copied = 0;
  let depth = 0;
  const replace = (start: number, end: number, value: Value): void => {
    result += `${text.slice(copied, start)} ${JSON.stringify(value)} `;
    copied = end;
  };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: token, index: start } = match;
    if (token === "[" || token === "{") checkNesting(++depth);
    else if (token === "]" || token === "}") depth--;
    else if (token === '"') {
      const end = endOfString(text, start);
      TOKEN.lastIndex = end;
      if (matchesAt(STARTS_WITH_DOLLAR, text, start) && matchesAt(COLON, text, end)) {
        replace(start, end, escapeKey(decodeString(text, start, end)));
      }
    } else {
      const value = exactNumber(token);
      if (typeof value !== "number" || token === "-0") replace(start, TOKEN.lastIndex, value);
    }
  }
  return result + text.slice(copied);
}

function notJson(line: number | undefined): InvalidValue {
  const place = line === undefined ? "" : `line ${line}: `;
  return new InvalidValue(`${place}the text is not valid JSON; check its quotes, commas and brackets`);
}

function decodeString(text: string, start: number, end: number): string {
  try {
    return JSON.parse(text.slice(start, end));
  } catch {
    throw notJson(lineAt(text, start));
  }
}

/** Reads JSON as Python does: integers are exact, the last duplicate key wins, and NaN and Infinity are numbers. */
export function parseJson(text: string): Value {
  checkTextSize(text);
  return parsePlainJson(respell(text));
}

/** `JSON.parse`, with a refusal that holds none of the text. */
export function parsePlainJson(text: string): Value {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote the text.
    const position = / at position (\d+)(?: \(line.*\))?$/.exec(String(error))?.[1];
    throw notJson(position === undefined ? undefined : lineAt(text, Number(position)));
  }
}

/** Writes a canonical value as compact JSON, which `parseJson` reads back as the same value. */
export function stringifyJson(value: Value): string {
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  if (Array.isArray(value)) return `[${value.map(stringifyJson).join(",")}]`;
  if (isExactNumber(value)) return value.$number;
  const members = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(unescapeKey(key))}:${stringifyJson(item)}`,
  );
  return `{${members.join(",")}}`;
}
