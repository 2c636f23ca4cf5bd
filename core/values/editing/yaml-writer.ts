// The library's writer leaves `yes`, `1:30` and `1e-7` bare, and PyYAML misreads each.
import { isExactNumber, unescapeKey } from "../exact";
import { entriesInOrder } from "../key-order";
import { plainType } from "../pyyaml-scalars";
import type { Value } from "../value";

const PLAIN = /^(?![yYnN]$|[eE]\d)[A-Za-z_/][\w./@ -]*(?<! )$/;
const ESCAPED = /[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;
const NON_FINITE: Readonly<Record<string, string>> = { Infinity: ".inf", "-Infinity": "-.inf", NaN: ".nan" };

function yamlText(text: string): string {
  if (PLAIN.test(text) && plainType(text) === "str") return text;
  return JSON.stringify(text).replace(ESCAPED, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export const yamlKey = (key: string): string => yamlText(unescapeKey(key));

/** PyYAML takes a number with an exponent for text unless it has a point. */
const yamlNumber = (json: string): string => NON_FINITE[json] ?? json.replace(/^(-?\d+)e/, "$1.0e");

/** The value on one line. */
export function flowYaml(value: Value): string {
  if (typeof value === "string") return yamlText(value);
  if (typeof value === "number") return yamlNumber(String(value));
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(flowYaml).join(", ")}]`;
  if (isExactNumber(value)) return yamlNumber(value.$number);
  const entries = entriesInOrder(value).map(([key, inner]) => `${yamlKey(key)}: ${flowYaml(inner)}`);
  return `{${entries.join(", ")}}`;
}

/** The lines of a list or map that has something in it. Nothing for any other value. */
export function blockYaml(value: Value): string[] | undefined {
  if (typeof value !== "object" || value === null || isExactNumber(value)) return undefined;
  const lines = Array.isArray(value)
    ? value.flatMap((item) => (blockYaml(item) ?? [flowYaml(item)]).map((line, at) => (at === 0 ? "- " : "  ") + line))
    : entriesInOrder(value).flatMap(([key, inner]) => blockEntry(key, inner));
  return lines.length === 0 ? undefined : lines;
}

export function blockEntry(key: string, value: Value): string[] {
  const lines = blockYaml(value)?.map((line) => `  ${line}`);
  return lines ? [`${yamlKey(key)}:`, ...lines] : [`${yamlKey(key)}: ${flowYaml(value)}`];
}
