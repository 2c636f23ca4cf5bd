import { BlockList, isIP } from "node:net";
import { SteadyError } from "../errors";
import { parseBlock } from "../values/address";

export type Environment = Readonly<Record<string, string | undefined>>;

/** As in Go, and so in Pulumi and Terraform: a proxy's loopback is not ours. */
const NEVER_PROXIED = ["localhost", "127.0.0.0/8", "::1"];

/** The proxy that `env` names for `target`. axios would choose by `process.env` alone, and would proxy loopback. */
export function proxyFor(target: URL, env: Environment): URL | undefined {
  const read = (name: string): string => env[name.toLowerCase()]?.trim() || env[name]?.trim() || "";
  const name = [target.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY", "ALL_PROXY"].find(read);
  if (!name) return undefined;
  const exempt = [...NEVER_PROXIED, ...(read("NO_PROXY").match(/[^\s,]+/g) ?? [])];
  if (exempt.some((entry) => covers(entry.toLowerCase(), target))) return undefined;

  const proxy = URL.parse(read(name).includes("://") ? read(name) : `http://${read(name)}`);
  if (!proxy || !["http:", "https:"].includes(proxy.protocol)) {
    throw new SteadyError(`${name} must be an http:// or https:// URL. To use no proxy, add the server to NO_PROXY.`);
  }
  return proxy;
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** The host name, or the address without the brackets of IPv6. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

/** An entry is `*`, a domain with its subdomains, an address or a CIDR block, with or without a port. */
function covers(entry: string, target: URL): boolean {
  if (entry === "*") return true;
  const [, pattern = entry, port] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (port && Number(port) !== portOf(target)) return false;
  const host = hostOf(target);
  if (isIP(host)) return inBlock(host, pattern);
  const bare = (domain: string): string => domain.replace(/^\*?\.|\.$/g, "");
  return `.${bare(host)}`.endsWith(`.${bare(pattern)}`);
}

function inBlock(address: string, text: string): boolean {
  const block = parseBlock(text);
  if (!block) return false;
  const list = new BlockList();
  list.addSubnet(block.address, block.prefix ?? block.width, block.width === 32 ? "ipv4" : "ipv6");
  return list.check(address, isIP(address) === 4 ? "ipv4" : "ipv6");
}
