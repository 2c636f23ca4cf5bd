import { isIPv6 } from "node:net";
import { lazy } from "../lazy";

const ipaddr = lazy(() => require("ipaddr.js") as typeof import("ipaddr.js"));

/** One spelling for an IP address; nothing for other text. A short or octal IPv4 form is ambiguous, and so is not one. */
export function canonicalAddress(text: string): string | undefined {
  const { IPv4, IPv6 } = ipaddr();
  if (IPv4.isValidFourPartDecimal(text)) return text;
  if (!isIPv6(text)) return undefined;
  // The library would take `::1.2.3.4` for `::ffff:1.2.3.4`, which is another address.
  const full = text.replace(/^::(?=\d+\.)/, "0:0:0:0:0:0:");
  return IPv6.isValid(full) ? IPv6.parse(full).toRFC5952String() : undefined;
}

export interface Block {
  /** In its canonical spelling, with any host bits kept. */
  readonly address: string;
  /** The bits in an address of its family. */
  readonly width: 32 | 128;
  /** Absent for a bare address. */
  readonly prefix?: number;
}

/** Reads an address with or without a prefix length. */
export function parseBlock(text: string): Block | undefined {
  const [, given = "", length] = /^([\da-f:.]{2,45})(?:\/(0|[1-9]\d{0,2}))?$/i.exec(text) ?? [];
  const address = canonicalAddress(given);
  if (address === undefined) return undefined;
  const width = address.includes(":") ? 128 : 32;
  if (length === undefined) return { address, width };
  return Number(length) <= width ? { address, width, prefix: Number(length) } : undefined;
}

/** The block's first address, which has no host bits. */
export function networkAddress({ address, width, prefix = width }: Block): string {
  const { IPv4, IPv6 } = ipaddr();
  const cidr = `${address}/${prefix}`;
  return width === 32
    ? IPv4.networkAddressFromCIDR(cidr).toString()
    : IPv6.networkAddressFromCIDR(cidr).toRFC5952String();
}
