import { escapeKey } from "../exact";
import { decodeString, endOfString } from "../json";
import type { ValueMap } from "../value";
import type { Entry, Mapping, Outline } from "./outline";

function next(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

const [FILLED, STRUCTURE, AFTER_WORD] = [/[^\s,:]/g, /["[\]{}]/g, /[\s,}]/g];

function endOfValue(text: string, start: number): number {
  if (!'"[{'.includes(text.charAt(start))) return next(AFTER_WORD, text, start);
  let [at, depth] = [start, 0];
  do {
    at = next(STRUCTURE, text, at);
    if (text[at] === '"') at = endOfString(text, at);
    else depth += "[{".includes(text.charAt(at++)) ? 1 : -1;
  } while (depth > 0);
  return at;
}

function objectAt(text: string, brace: number): Mapping {
  const entries: Entry[] = [];
  let at = next(FILLED, text, brace + 1);
  while (text[at] === '"') {
    const afterKey = endOfString(text, at);
    const start = next(FILLED, text, afterKey);
    const end = endOfValue(text, start);
    entries.push({
      name: escapeKey(decodeString(text, at, afterKey)),
      start: at,
      end,
      afterColon: text.indexOf(":", afterKey) + 1,
      value: { start, end },
      mapping: () => (text[start] === "{" ? objectAt(text, start) : undefined),
    });
    at = next(FILLED, text, end);
  }
  return { start: brace + 1, end: at, indent: undefined, entries };
}

/** @param text a JSON object that is known to be well formed */
export function jsonOutline(text: string, value: ValueMap): Outline {
  return { syntax: "json", text, lineEnd: "\n", value, root: objectAt(text, 0), commentsIn: () => [] };
}
