import type { ScalarTag } from "yaml";
import { PythonError, type PyValue } from "./variables-python";

export const PREFIX = "tag:yaml.org,2002:";

/** What `<<` and `=` resolve to. Each has a meaning as a key only. */
export const MERGE = Symbol("merge");
export const EQUALS = Symbol("value");

/** A scalar that cannot be saved resolves to the error that it will cause. */
export type Resolved = PyValue | PythonError | symbol;

export function notSerializable(type: string): PythonError {
  return new PythonError("not serializable", `Object of type ${type} is not JSON serializable`);
}

const crash = (): PythonError => new PythonError("crash", "invalid literal");

function toBool(text: string): Resolved {
  if (/^(yes|true|on)$/i.test(text)) return true;
  return /^(no|false|off)$/i.test(text) ? false : crash();
}

function toInt(text: string): Resolved {
  const digits = text.replaceAll("_", "").replace(/^[-+]/, "");
  const sign = text.startsWith("-") ? -1n : 1n;
  if (/^0[0-7]+$/.test(digits)) return sign * BigInt(`0o${digits}`);
  if (/^(0|0b[01]+|0o[0-7]+|0x[\da-fA-F]+)$/.test(digits)) return sign * BigInt(digits);
  if (!/^[1-9]\d*(:\d+)*$/.test(digits)) return crash();
  return sign * digits.split(":").reduce((sum, group) => sum * 60n + BigInt(group), 0n);
}

function toFloat(text: string): Resolved {
  const digits = text.replaceAll("_", "").replace(/^[-+]/, "").toLowerCase();
  const sign = text.startsWith("-") ? -1 : 1;
  if (/^\.?inf$/.test(digits)) return sign * Number.POSITIVE_INFINITY;
  if (/^\.?nan$/.test(digits)) return Number.NaN;
  const groups = digits.split(":").reverse();
  if (!groups.every((group) => /^(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(group))) return crash();
  return sign * groups.reduce((sum, group, place) => sum + Number(group) * 60 ** place, 0);
}

function toTimestamp(text: string): Resolved {
  const [year = 0, month = 0, day = 0, hour, minute = 0, second = 0] = (text.match(/\d+/g) ?? []).map(Number);
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  const exists = year > 0 && date.getUTCMonth() === month - 1 && (hour ?? 0) < 24 && minute < 60 && second < 60;
  return exists ? notSerializable(hour === undefined ? "date" : "datetime") : crash();
}

const TYPES: [name: string, test: RegExp | undefined, resolve: (text: string) => Resolved][] = [
  ["null", /^(~|null|Null|NULL|)$/, () => null],
  ["bool", /^([Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF)$/, toBool],
  ["int", /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/, toInt],
  [
    "float",
    /^(([-+]?\d[\d_]*\.|\.\d)[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/,
    toFloat,
  ],
  [
    "timestamp",
    /^\d{4}-(\d\d-\d\d|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?)$/,
    toTimestamp,
  ],
  ["merge", /^<<$/, () => MERGE],
  ["value", /^=$/, () => EQUALS],
  ["binary", undefined, () => notSerializable("bytes")],
];

/** PyYAML's scalar types. Each is listed twice: by its pattern for plain scalars, and by name for an explicit tag. */
export const SCALAR_TAGS: ScalarTag[] = TYPES.flatMap(([name, test, resolve]) => [
  ...(test ? [{ tag: PREFIX + name, default: true, test, resolve }] : []),
  { tag: PREFIX + name, resolve },
]);

/** The value of text that has the non-specific tag `!`, which PyYAML types as if it were plain. */
export function resolvePlain(text: string): Resolved {
  const type = TYPES.find(([, test]) => test?.test(text));
  return type ? type[2](text) : text;
}
