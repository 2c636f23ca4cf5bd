import { InvalidValue } from "../errors";
import { isExactNumber } from "./exact";
import { parseJson } from "./json";
import { checkTextSize, LimitExceeded } from "./limits";
import { lineAt } from "./lines";
import { pythonStrip } from "./python-text";
import { parsePyYaml } from "./pyyaml";
import { namingSlips } from "./slips";
import { isMap, type Value, type ValueMap } from "./value";

/** The server's own case for "no variables", and the usual spellings that need no YAML parser. */
const EMPTY = new Set(['""', "", "---"]);

function asMapping(value: Value, line: number): ValueMap {
  if (isMap(value) && !isExactNumber(value)) return value;
  const found = Array.isArray(value) ? "a list" : "a single value";
  throw new InvalidValue(
    `line ${line}: variables must be a mapping, not ${found}; write each as a name, ": " and a value`,
  );
}

/** Nothing unless the server reads this trimmed text as JSON. */
export function jsonObject(text: string): Value | undefined {
  if (!/^\{[ \t\r\n]*["}]/.test(text)) return undefined;
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof InvalidValue && !(error instanceof LimitExceeded)) return undefined;
    throw error;
  }
}

/**
 * Reads `variables` or `source_vars` as AWX does: trimmed, then as a JSON object, or else as PyYAML reads it.
 * A refusal's reason never holds any of the text.
 */
export function parseVariables(text: string): ValueMap {
  checkTextSize(text);
  const trimmed = pythonStrip(text);
  if (EMPTY.has(trimmed)) return {};
  const line = lineAt(text, text.indexOf(trimmed.charAt(0)));
  return namingSlips(text, () => asMapping(jsonObject(trimmed) ?? parsePyYaml(trimmed, line) ?? {}, line));
}

/** Reads the body of `variable_data`, which is the server's own reading of the text. */
export function parseVariableData(jsonText: string): ValueMap {
  return asMapping(parseJson(jsonText), 1);
}
