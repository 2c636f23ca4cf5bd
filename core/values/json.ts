import { InvalidValue } from "../errors";
import { escapeKey, exactNumber, isExactNumber, NUMBER_PATTERN, unescapeKey } from "./exact";
import { entriesInOrder, pinnedKey, unpinKeys } from "./key-order";
import { checkNesting, checkTextSize } from "./limits";
import { lineAt } from "./lines";
import type { Value } from "./value";

const TOKEN = new RegExp(`["[\\]{}]|${NUMBER_PATTERN.source}`, "g");
const COLON = /[ \t\r\n]*:/y;
/** The start of a key that may have to be escaped or pinned. */
const UNUSUAL_START = /"[$\\\d]/y;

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

/** The value that takes a token's place, or nothing to leave it. */
export interface Rewriter {
  number(token: string): Value | undefined;
  /** @param start the offset of the opening quote */
  string(start: number, end: number): Value | undefined;
}

/**
 * Rewrites the numbers and strings that `JSON.parse` would get wrong, and checks the nesting. Lines stay where they
 * were.
 */
export function rewriteJson(text: string, rewriter: Rewriter): string {
  let result = "";
  let copied = 0;
  let depth = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: token, index: start } = match;
    if (token === "[" || token === "{") checkNesting(++depth);
    else if (token === "]" || token === "}") depth--;
    else {
      const end = token === '"' ? endOfString(text, start) : TOKEN.lastIndex;
      const value = token === '"' ? rewriter.string(start, end) : rewriter.number(token);
      TOKEN.lastIndex = end;
      if (value === undefined) continue;
      result += `${text.slice(copied, start)} ${JSON.stringify(value)} `;
      copied = end;
    }
  }
  return result + text.slice(copied);
}

/** Whether the string that ends at this offset is a key. */
export const isKey = (text: string, end: number): boolean => matchesAt(COLON, text, end);

function notJson(line: number | undefined): InvalidValue {
  const place = line === undefined ? "" : `line ${line}: `;
  return new InvalidValue(`${place}the text is not valid JSON; check its quotes, commas and brackets`);
}

export function decodeString(text: string, start: number, end: number): string {
  try {
    return JSON.parse(text.slice(start, end));
  } catch {
    throw notJson(lineAt(text, start));
  }
}

/** Reads JSON as Python does: integers are exact, the last duplicate key wins, and NaN and Infinity are numbers. */
export function parseJson(text: string): Value {
  checkTextSize(text);
  let hasPins = false;
  const rewritten = rewriteJson(text, {
    number(token) {
      const value = exactNumber(token);
      return typeof value !== "number" || token === "-0" ? value : undefined;
    },
    string(start, end) {
      if (!matchesAt(UNUSUAL_START, text, start) || !isKey(text, end)) return undefined;
      const key = pinnedKey(escapeKey(decodeString(text, start, end)));
      hasPins ||= key.startsWith("\0");
      return key;
    },
  });
  const value = parsePlainJson(rewritten);
  return hasPins ? unpinKeys(value) : value;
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
  const members = entriesInOrder(value).map(
    ([key, item]) => `${JSON.stringify(unescapeKey(key))}:${stringifyJson(item)}`,
  );
  return `{${members.join(",")}}`;
}
