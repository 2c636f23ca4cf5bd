import { loadJson, PythonError, type PyValue, pythonStrip, typeName } from "./variables-python";
import { loadYaml } from "./variables-yaml";

export { dumpCompact, dumpPython, type PyValue, pythonStrip } from "./variables-python";

export type ParsedVariables =
  { ok: true; value: Map<string, PyValue> } | { ok: false; status: 400 | 500; message: string };

function attempt(load: () => PyValue): Map<string, PyValue> | PythonError {
  try {
    const value = load();
    if (value instanceof Map) return value;
    return new PythonError("syntax", `Input type \`${typeName(value)}\` is not a dictionary`);
  } catch (error) {
    if (error instanceof PythonError) return error;
    if (error instanceof RangeError) return new PythonError("crash", "maximum recursion depth exceeded");
    throw error;
  }
}

/** What the server makes of a `variables` string. A refusal's message quotes the offending line, as the server's does. */
export function parseVariables(given: string): ParsedVariables {
  const text = pythonStrip(given);
  if (text === '""') return { ok: true, value: new Map() };
  const json = attempt(() => loadJson(text));
  if (json instanceof Map) return { ok: true, value: json };
  const yaml = json.kind === "crash" ? json : attempt(() => loadYaml(text) ?? new Map());
  if (yaml instanceof Map) return { ok: true, value: yaml };
  if (yaml.kind === "crash") return { ok: false, status: 500, message: "A server error has occurred." };
  const message =
    yaml.kind === "syntax"
      ? `Cannot parse as JSON (error: ${json.message}) or YAML (error: ${yaml.message}).`
      : `Variables not compatible with JSON standard (error: ${yaml.message})`;
  return { ok: false, status: 400, message };
}
