import { own } from "../values/value";
import { invalid } from "./data";
import { canonicalIp } from "./network";

// Node's URL follows the browsers, and so equates more than RFC 3986 does: `\` with `/`, `0x7f.1` with `127.0.0.1`.
const PARTS = /^([a-z][a-z\d+.-]*):(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#[^#]*)?$/i;
const AUTHORITY = /^([^@[\]]*@)?(\[[^\]]*\]|[^:@[\]]*)(?::(\d*))?$/;
const FORBIDDEN = /[^\w.~:/?#[\]@!$&'()*+,;=%-]|%(?![\da-f]{2})/i;
const DEFAULT_PORTS: Record<string, string> = { http: "80", https: "443", ws: "80", wss: "443", ftp: "21" };
const NOT_A_URL = "must be an absolute URL such as https://example.com/path";

function normalEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
  });
}

function withoutDotSegments(path: string): string {
  if (!path.startsWith("/")) return path;
  const segments = path.slice(1).split("/");
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === "..") kept.pop();
    else if (segment !== ".") kept.push(segment);
  }
  if (segments.at(-1) === "." || segments.at(-1) === "..") kept.push("");
  return `/${kept.join("/")}`;
}

function normalAuthority(authority: string, defaultPort: string | undefined): string {
  const [, user = "", host = "", given = ""] = AUTHORITY.exec(authority) ?? invalid(NOT_A_URL);
  if (host === "" && defaultPort) return invalid(NOT_A_URL);
  const name = host.startsWith("[") ? `[${canonicalIp(host.slice(1, -1))}]` : host.toLowerCase();
  const port = given.replace(/^0+(?=\d)/, "");
  return `${user}${name}:${port || (defaultPort ?? "")}`;
}

/** Normalises by syntax and by scheme, as sections 6.2.2 and 6.2.3 of RFC 3986 have it. */
export function canonicalUrl(text: string): string {
  if (FORBIDDEN.test(text)) return invalid("must be a URL; percent-encode spaces, a lone % and what is not ASCII");
  if (!PARTS.test(text)) return invalid(NOT_A_URL);
  const [, given = "", authority, path = "", query, fragment] = PARTS.exec(normalEscapes(text)) ?? [];
  const scheme = given.toLowerCase();
  const defaultPort = own(DEFAULT_PORTS, scheme);
  const server = authority === undefined ? null : normalAuthority(authority, defaultPort);
  return JSON.stringify([
    scheme,
    server,
    withoutDotSegments(path || (server && defaultPort ? "/" : "")),
    query,
    fragment,
  ]);
}
