import { isExactNumber } from "../values/exact";
import { CORE_TAG, plainType, scalarValue } from "../values/pyyaml-scalars";
import { utcTimestamp } from "../values/timestamp";
import { invalid } from "./data";
import { canonicalBase64 } from "./encoded";
import { canonicalTimestamp, exactDecimal } from "./scalars";

export type Version = "1.1" | "1.2";

const CORE_TYPES = Object.entries({
  null: /^(?:~|null|Null|NULL|)$/,
  bool: /^(?:true|True|TRUE|false|False|FALSE)$/,
  int: /^(?:[-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/,
  float: /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/,
});

/** The tag of a scalar that has no quotes and no tag of its own. */
export function impliedTag(text: string, version: Version): string {
  const type = version === "1.1" ? plainType(text) : CORE_TYPES.find(([, pattern]) => pattern.test(text))?.[0];
  return CORE_TAG + (type ?? "str");
}

function integer(text: string, version: Version): string | undefined {
  if (version === "1.2" && !/^0[ox]/.test(text)) return /^[-+]?\d+$/.test(text) ? exactDecimal(text) : undefined;
  const value = scalarValue("int", version === "1.2" ? text.replace(/^0o/, "0") : text, invalid);
  return exactDecimal(isExactNumber(value) ? value.$number : String(value));
}

function float(text: string, version: Version): string | undefined {
  if (/^[-+]?\.(?:inf|nan)$/i.test(text)) return text.toLowerCase().replace("+", "");
  if (version === "1.2") return exactDecimal(text);
  const [, sign, base60, fraction] = /^([-+]?)([\d_]+:[\d:]+)(\.[\d_]*)$/.exec(text) ?? [];
  if (base60 === undefined) return exactDecimal(text.replaceAll("_", ""));
  const whole = scalarValue("int", base60, invalid);
  return exactDecimal(`${sign}${isExactNumber(whole) ? whole.$number : whole}${fraction?.replaceAll("_", "")}`);
}

function timestamp(text: string): string {
  const rfc3339 = text.replace(/ (?=Z$|[-+]\d\d:\d\d$)/, "");
  return utcTimestamp(rfc3339) ? canonicalTimestamp(rfc3339) : text;
}

function content(type: string, text: string, version: Version): string | undefined {
  if (type === "null" || type === "bool") return String(scalarValue(type, text, invalid));
  if (type === "int") return integer(text, version);
  if (type === "float") return float(text, version);
  if (type === "binary") return canonicalBase64(text);
  return JSON.stringify(type === "timestamp" ? timestamp(text) : text);
}

/** A scalar as its tag and its exact value. Under a tag that is not YAML's own, the text counts as it is. */
export function canonicalScalar(tag: string, text: string, version: Version): string {
  if (!tag.startsWith(CORE_TAG)) return JSON.stringify(tag) + JSON.stringify(text);
  const type = tag.slice(CORE_TAG.length);
  const value = content(type, text, version) ?? invalid("has a malformed number; correct it, or quote it");
  return type === "str" ? value : `<${encodeURIComponent(type)}>${value}`;
}
