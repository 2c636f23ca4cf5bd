import { canonicalAs, tidied } from "../kinds/catalogue";
import { millisecondsOf } from "../kinds/scalars";
import { foldCase } from "../kinds/text";
import type { Declared } from "./field";
import { identifier, type TextOptions } from "./scalars";

type Text<O> = Declared<string, string, O>;

/** An identifier in which letter case means nothing. */
export function caseless<const O extends TextOptions = TextOptions>(options?: O): Text<O> {
  return identifier({ canonical: foldCase, ...options } as O);
}

/** An IPv4 or IPv6 address, compared by value. */
export function ipAddress<const O extends TextOptions = TextOptions>(options?: O): Text<O> {
  return identifier({
    public: true,
    canonical: (value: string) => canonicalAs("ip", value) ?? value,
    problem: (value: string) => (canonicalAs("ip", value) ? undefined : "must be an IPv4 or IPv6 address"),
    ...options,
  } as O);
}

/** A date with its time zone, compared as a moment. */
export function instant<const O extends TextOptions & { precisionMs?: number }>(
  options: O,
): Declared<string | Date, string, O> {
  const { precisionMs = 1 } = options;
  const moment = (value: string): number | undefined => millisecondsOf(tidied("timestamp", value));
  return identifier({
    public: true,
    ...options,
    canonical: (value: string) => {
      const milliseconds = moment(value);
      return milliseconds === undefined ? value : String(Math.floor(milliseconds / precisionMs));
    },
    problem: (value: string) =>
      moment(value) !== undefined ? undefined : "must be a date with a time and a zone, such as 2030-06-01T12:00:00Z",
  } as O) as Declared<string | Date, string, O>;
}
