import { DECIMAL, scaled, withPoint } from "./decimal";

const SECOND = 1_000_000_000n;
const MINUTE = 60n * SECOND;
const HOUR = 60n * MINUTE;
const DAY = 24n * HOUR;
const UNITS: Record<string, bigint> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
  d: DAY,
};

const GO_TERM = new RegExp(`(${DECIMAL})(ns|[uµμ]s|ms|s|m|h)`, "gy");
const TERM_OR_DAYS = new RegExp(`(${DECIMAL})(ns|[uµμ]s|ms|s|m|h|d)`, "gy");
const BARE = new RegExp(`^${DECIMAL}$`);
const term = (letter: string): string => `(?:(${DECIMAL})${letter})?`;
// Years and months have no fixed length.
const ISO = new RegExp(`^P(?!$)${term("W")}${term("D")}(?:T(?!$)${term("H")}${term("M")}${term("S")})?$`);
const ISO_UNITS = [7n * DAY, DAY, HOUR, MINUTE, SECOND];

function sumOfTerms(text: string, pattern: RegExp): bigint | undefined {
  const terms = [...text.matchAll(pattern)];
  if (terms.length === 0 || terms.map(([whole]) => whole).join("") !== text) return undefined;
  return terms.reduce((total, [, amount = "", unit = ""]) => total + scaled(amount, UNITS[unit] ?? 0n), 0n);
}

/** Milliseconds in a duration as Pulumi's `customTimeouts` takes it, such as `1h30m`. */
export function durationMs(text: string): number | undefined {
  const nanoseconds = sumOfTerms(text, GO_TERM);
  return nanoseconds === undefined ? undefined : Number(nanoseconds) / 1e6;
}

function magnitude(text: string): bigint | undefined {
  if (BARE.test(text)) return scaled(text, SECOND);
  const iso = ISO.exec(text);
  if (!iso) return sumOfTerms(text, TERM_OR_DAYS);
  return ISO_UNITS.reduce((total, unit, index) => total + scaled(iso[index + 1] ?? "0", unit), 0n);
}

/** Nanoseconds in a duration in Go's style (with `d` for days too), in ISO 8601, or as bare seconds. */
export function durationNanoseconds(text: string): bigint | undefined {
  const size = magnitude(text.replace(/^[-+]/, ""));
  return size !== undefined && text.startsWith("-") ? -size : size;
}

/** Such as `3600` or `0.5`. */
export function formatSeconds(nanoseconds: bigint): string {
  return nanoseconds < 0n ? `-${formatSeconds(-nanoseconds)}` : withPoint(nanoseconds, 9);
}

/** As Go prints a duration, such as `1h0m0s` or `1.5ms`. */
export function formatGoDuration(nanoseconds: bigint): string {
  if (nanoseconds < 0n) return `-${formatGoDuration(-nanoseconds)}`;
  if (nanoseconds === 0n) return "0s";
  if (nanoseconds < 1000n) return `${nanoseconds}ns`;
  if (nanoseconds < 1_000_000n) return `${withPoint(nanoseconds, 3)}µs`;
  if (nanoseconds < SECOND) return `${withPoint(nanoseconds, 6)}ms`;
  const hours = nanoseconds >= HOUR ? `${nanoseconds / HOUR}h` : "";
  const minutes = nanoseconds >= MINUTE ? `${(nanoseconds % HOUR) / MINUTE}m` : "";
  return `${hours}${minutes}${formatSeconds(nanoseconds % MINUTE)}s`;
}
