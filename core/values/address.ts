import { lazy } from "../lazy";

const ipaddr = lazy(() => require("ipaddr.js") as typeof import("ipaddr.js"));

/** One spelling for an IP address; nothing for other text. A short or octal IPv4 form is ambiguous, and so is not one. */
export function canonicalAddress(text: string): string | undefined {
  const { IPv4, IPv6 } = ipaddr();
  if (IPv4.isValidFourPartDecimal(text)) return text;
  return IPv6.isValid(text) ? IPv6.parse(text).toRFC5952String() : undefined;
}
