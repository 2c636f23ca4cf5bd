import { InvalidValue } from "../../core/errors";
import { isExactNumber } from "../../core/values/exact";
import { parseJson } from "../../core/values/json";
import { checkTextSize, LimitExceeded } from "../../core/values/limits";
import { lineAt } from "../../core/values/lines";
import { parsePyYaml } from "../../core/values/pyyaml";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
import { pythonStrip } from "./text";

/** The server's own case for "no variables", and the usual spellings that need no YAML parser. */
const EMPTY = new Set(['""', "", "---"]);

/** What pasted text brings along. A parser trips over these lines later, or blames something else. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^ {0,3}```/m, "a Markdown fence; remove it"],
  [/(?:^ *-?|:)[\u00a0\u2007\u202f]/m, "a no-break space; type an ordinary one"],
  [/^[ \t]*\/[/*]|, ?\/\/ /m, "a // or /* comment; start a comment with #"],
];

function likelySlip(text: string): string | undefined {
  for (const [pattern, what] of SLIPS) {
    const at = text.search(pattern);
    if (at >= 0) return `The likely cause: line ${lineAt(text, at)} has ${what}`;
  }
  return undefined;
}

function asMapping(value: Value, line: number): ValueMap {
  if (isMap(value) && !isExactNumber(value)) return value;
  const found = Array.isArray(value) ? "a list" : "a single value";
  throw new InvalidValue(
    `line ${line}: variables must be a mapping, not ${found}; write each as a name, ": " and a value`,
  );
}

function jsonObject(text: string): Value | undefined {
  if (!/^\{[ \t\r\n]*["}]/.test(text)) return undefined;
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof InvalidValue && !(error instanceof LimitExceeded)) return undefined;
    throw error;
  }
}

/**
 * Reads `variables` or `source_vars` as the server does: trimmed, then as a JSON object, or else as PyYAML reads it.
 * A refusal's reason never holds any of the text.
 */
export function parseVariables(text: string): ValueMap {
  checkTextSize(text);
  const trimmed = pythonStrip(text);
  if (EMPTY.has(trimmed)) return {};
  const line = lineAt(text, text.indexOf(trimmed.charAt(0)));
  try {
    return asMapping(jsonObject(trimmed) ?? parsePyYaml(trimmed, line) ?? {}, line);
  } catch (error) {
    const slip = error instanceof InvalidValue && !(error instanceof LimitExceeded) && likelySlip(text);
    throw slip ? new InvalidValue(`${error.message}. ${slip}`, error.within) : error;
  }
}

/** Reads the body of `variable_data`, which is the server's own reading of the text. */
export function parseVariableData(jsonText: string): ValueMap {
  return asMapping(parseJson(jsonText), 1);
}
