import { canonicalAddress } from "../values/address";
import type { Declared } from "./field";
import { identifier, type TextOptions } from "./scalars";

type Text<O> = Declared<string, string, O>;

/** An identifier in which letter case means nothing. */
export function caseless<const O extends TextOptions = TextOptions>(options?: O): Text<O> {
  return identifier({ canonical: (value: string) => value.toLowerCase(), ...options } as O);
}

/** An IPv4 or IPv6 address, compared by value. */
export function ipAddress<const O extends TextOptions = TextOptions>(options?: O): Text<O> {
  return identifier({
    public: true,
    canonical: (value: string) => canonicalAddress(value) ?? value,
    problem: (value: string) => (canonicalAddress(value) ? undefined : "must be an IPv4 or IPv6 address"),
    ...options,
  } as O);
}

const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i;

/** A date with its time zone, compared as a moment. */
export function instant<const O extends TextOptions & { precisionMs?: number }>(
  options: O,
): Declared<string | Date, string, O> {
  const { precisionMs = 1 } = options;
  // `Date.parse` would take 30 February for a day in March.
  const isDay = (day: string): boolean => new Date(day).toJSON()?.startsWith(day) === true;
  const isValid = (value: string): boolean =>
    INSTANT.test(value) && isDay(value.slice(0, 10)) && !Number.isNaN(Date.parse(value));
  return identifier({
    public: true,
    ...options,
    canonical: (value: string) => (isValid(value) ? String(Math.floor(Date.parse(value) / precisionMs)) : value),
    problem: (value: string) =>
      isValid(value) ? undefined : "must be a date with a time and a zone, such as 2030-06-01T12:00:00Z",
  } as O) as Declared<string | Date, string, O>;
}
