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
    canonical: (value: string) => canonicalAddress(value) ?? value,
    problem: (value: string) => (canonicalAddress(value) ? undefined : "must be an IPv4 or IPv6 address"),
    ...options,
  } as O);
}
