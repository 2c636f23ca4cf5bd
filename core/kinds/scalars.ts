import { durationNanoseconds } from "../values/duration";
import { isExactNumber } from "../values/exact";
import { checkTextSize } from "../values/limits";
import { parseQuantity } from "../values/quantity";
import { utcTimestamp } from "../values/timestamp";
import { attempt, invalid } from "./data";

const NUMBER = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,15}))?$/i;

/** A loop, since `/0+$/` takes quadratic time. */
function withoutFinalZeros(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end);
}

/** A decimal of any length as its significant digits and a power of ten. */
export function exactDecimal(text: string): string | undefined {
  const [, sign, whole, fraction = "", exponent = "0"] = NUMBER.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = withoutFinalZeros(whole + fraction);
  if (digits === "") return "0";
  return `${sign === "-" ? "-" : ""}${digits.replace(/^0+/, "")}e${Number(exponent) + whole.length - digits.length}`;
}

function numeral(value: unknown): string {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (isExactNumber(value)) return value.$number;
  if (typeof value !== "string") return invalid("must be text or a number");
  checkTextSize(value);
  return value;
}

export function canonicalNumber(value: unknown): string {
  const text = numeral(value);
  if (/^[-+]?0\d/.test(text)) return invalid("must have no leading zero, which may mean octal");
  return exactDecimal(text) ?? invalid("must be a decimal number with no spaces or separators, such as 1.5");
}

/** In a program, leading zeros are padding: `010` is ten. */
export function tidyNumber(text: string): string {
  return text.replace(/^([-+]?)0+(?=\d)/, "$1");
}

/** The nearest double to a value of the kind `number`. Nothing for any other value. */
export function numberOf(value: unknown): number | undefined {
  return attempt(canonicalNumber, value) === undefined ? undefined : Number(numeral(value));
}

export function canonicalBoolean(value: unknown): string {
  const word = typeof value === "string" || typeof value === "boolean" ? String(value) : "";
  return /^(?:true|false)$/i.test(word) ? word.toLowerCase() : invalid("must be true or false");
}

export function canonicalDuration(value: unknown): string {
  const nanoseconds = durationNanoseconds(numeral(value));
  return String(nanoseconds ?? invalid("must be a duration such as 1h30m, PT90M or 5400, without months or years"));
}

export function canonicalQuantity(value: unknown): string {
  const text = numeral(value).replace(/(?<=\d) ?([KMGTPE]i|[kKMGTPE]?)B$/, (_, unit) => (unit === "K" ? "k" : unit));
  return String(parseQuantity(text)?.nanos ?? invalid("must be a quantity such as 500m, 2Gi or 1.5GiB"));
}

export function canonicalTimestamp(text: string): string {
  const utc = utcTimestamp(text) ?? invalid("must be a real date with a time and a zone, such as 2030-06-01T12:00:00Z");
  return `${utc.slice(0, 19)}.${withoutFinalZeros(utc.slice(20, -1))}`;
}

const ISO_8601 = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(?:Z|([-+]\d\d):?(\d\d))$/i;

/** Unlike RFC 3339, ISO 8601 can do without the seconds and the offset's colon, and ends a day at 24:00. */
export function tidyTimestamp(text: string): string {
  const [, day, time, seconds = ":00", hours, minutes] = ISO_8601.exec(text) ?? [];
  if (day === undefined || utcTimestamp(text)) return text;
  const zone = hours ? `${hours}:${minutes}` : "Z";
  const dayStart = time === "24:00" && !/[1-9]/.test(seconds) && utcTimestamp(`${day}T00:00:00${zone}`);
  return dayStart ? new Date(Date.parse(dayStart) + 24 * 3_600_000).toISOString() : `${day}T${time}${seconds}${zone}`;
}

/** Milliseconds since 1970 at a value of the kind `timestamp`. Nothing for any other text. */
export function millisecondsOf(text: string): number | undefined {
  const utc = utcTimestamp(text);
  return utc === undefined ? undefined : Date.parse(utc);
}
