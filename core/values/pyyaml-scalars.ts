import { exactFloat, exactNumber } from "./exact";
import type { Value } from "./value";

export const CORE_TAG = "tag:yaml.org,2002:";

/** Says why a scalar has no value, and what to do. */
export type Refuse = (reason: string) => never;

const WORDS = new Map<string, string>(
  Object.entries({ null: ["null", "~", ""], bool: ["yes", "no", "true", "false", "on", "off"] }).flatMap(
    ([type, words]) =>
      words.flatMap((word) =>
        [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)].map((form) => [form, type] as const),
      ),
  ),
);

const INTEGER = /^[-+]?(?:0[0-7_]*|[1-9][\d_]*|0b[01_]+|0x[\da-fA-F_]+)$/;
const FLOAT = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$|^[-+]?\.(?:inf|Inf|INF)$|^\.(?:nan|NaN|NAN)$/;
const BASE_60 = /^[-+]?(\d[\d_]*):([\d:]+)(\.[\d_]*)?$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
const DATE_AND_TIME = /^\d{4}-\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?$/;

/** Changing base takes more than linear time, so it has the bound that Python sets on it. */
const MAX_CONVERTED_DIGITS = 4300;

/** The type that PyYAML gives to a scalar with no quotes and no tag. */
export function plainType(text: string): string {
  if (!/^[-+.\d]/.test(text)) return WORDS.get(text) ?? (text === "<<" ? "merge" : text === "=" ? "value" : "str");
  if (INTEGER.test(text)) return "int";
  if (FLOAT.test(text)) return "float";
  const [, head, groups, fraction] = BASE_60.exec(text) ?? [];
  if (groups?.split(":").every((group) => /^[0-5]?\d$/.test(group))) {
    if (fraction !== undefined) return "float";
    if (!head?.startsWith("0")) return "int";
  }
  return DATE.test(text) || DATE_AND_TIME.test(text) ? "timestamp" : "str";
}

function unsigned(text: string): string {
  return text.replace(/^[-+]/, "").replaceAll("_", "");
}

function integer(text: string, refuse: Refuse): Value {
  const sign = text.startsWith("-") ? "-" : "";
  const digits = unsigned(text);
  if (/^(?:0|[1-9]\d*)$/.test(digits)) return exactNumber(sign + digits);
  if (digits.length > MAX_CONVERTED_DIGITS) refuse("a number is too long; write it in decimal, or quote it");
  if (plainType(text) !== "int" || /^0[bx]$/.test(digits)) refuse("an integer is malformed; correct it, or quote it");
  const groups = digits.replace(/^0(?=\d)/, "0o").split(":");
  return exactNumber(sign + groups.reduce((sum, group) => sum * 60n + BigInt(group), 0n));
}

function float(text: string, refuse: Refuse): Value {
  const sign = text.startsWith("-") ? -1 : 1;
  const digits = unsigned(text).toLowerCase();
  if (digits === ".inf") return exactFloat(sign * Number.POSITIVE_INFINITY);
  if (digits === ".nan") return exactFloat(Number.NaN);
  // From the right, as PyYAML adds them: another order would round differently.
  let sum = 0;
  let weight = 1n;
  for (const group of digits.split(":").reverse()) {
    if (!/^(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/.test(group) || Number(weight) === Number.POSITIVE_INFINITY) {
      refuse("a float is malformed; correct it, or quote it");
    }
    sum += Number(group) * Number(weight);
    weight *= 60n;
  }
  return exactFloat(sign * sum);
}

export const UNKNOWN_TAG = "a tag such as !!binary or !!set has no JSON form; remove the tag";

/** The value of a scalar of one of YAML's own types, if JSON can express it. */
export function scalarValue(type: string, text: string, refuse: Refuse): Value {
  switch (type) {
    case "str":
      return text;
    case "null":
      return WORDS.get(text) === "null" ? null : refuse("a value tagged as null is not null; remove the tag");
    case "bool":
      if (WORDS.get(text.toLowerCase()) !== "bool") refuse("a boolean is malformed; write true or false");
      return /^(?:yes|true|on)$/i.test(text);
    case "int":
      return integer(text, refuse);
    case "float":
      return float(text, refuse);
    case "timestamp":
      return refuse("a date or time has no JSON form; quote the date");
    case "merge":
    case "value":
      return refuse("a lone merge sign or equals sign is not a value; quote it");
    case "!vault":
      return { __ansible_vault: text };
    default:
      return refuse(UNKNOWN_TAG);
  }
}
