import { domainToASCII, domainToUnicode } from "node:url";
import { canonicalAddress, parseBlock } from "../values/address";
import { invalid } from "./data";
import { foldCase } from "./text";

export function canonicalIp(text: string): string {
  const address = text.length <= 100 ? canonicalAddress(text) : undefined;
  return address ?? invalid("must be an IPv4 or IPv6 address, with no spaces and no leading zeros in IPv4");
}

export function canonicalCidr(text: string): string {
  const block = parseBlock(text) ?? invalid("must be an address or a block such as 192.0.2.0/24, with no spaces");
  return `${block.address}/${block.prefix ?? block.width}`;
}

const MAC = /^(?:[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2}){4,18}|[\da-f]{4}(?:\.[\da-f]{4}){2,9}|[\da-f]{12,16})$/i;

export function canonicalMac(text: string): string {
  const digits = MAC.test(text) ? text.replace(/[:.-]/g, "").toLowerCase() : "";
  return [12, 16, 40].includes(digits.length) ? digits : invalid("must be a MAC address such as 00:00:5e:00:53:01");
}

const NOT_A_NAME = "must be a DNS name such as www.example.com, with no spaces and no empty label";

function canonicalLabel(given: string): string {
  // Some servers return `*` as `\052`.
  const label = foldCase(given === "\\052" ? "*" : given);
  const ascii = /\P{ASCII}/u.test(label) ? domainToASCII(label) : label;
  // IDNA also maps look-alikes and drops invisible characters; only a conversion that loses nothing counts.
  if (ascii !== label && domainToUnicode(ascii) !== label) return invalid(NOT_A_NAME);
  return /^[\w*/@-]{1,63}$/.test(ascii) ? ascii : invalid(NOT_A_NAME);
}

export function canonicalDnsName(text: string): string {
  if (text === ".") return text;
  const name = text.replace(/\.$/, "");
  if (name.length > 253) return invalid("must have at most 253 characters");
  return name.split(".").map(canonicalLabel).join(".");
}
