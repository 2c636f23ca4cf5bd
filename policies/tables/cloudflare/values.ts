import type { Condition, Row } from "../rows";
import { issue, page, token } from "./names";

const record = [token("DnsRecord"), token("Record")];
const gatewayRule = [token("ZeroTrustGatewayPolicy"), token("TeamsRule")];
const namesHost: Condition = { path: "type", is: ["CNAME", "MX", "NS", "PTR"] };

export const values: readonly Row[] = [
  // A lone dot is the null MX target, which is kept.
  {
    cause: "address-form",
    type: record,
    path: "content",
    form: "noFinalDot",
    when: [namesHost, { isNot: ["."] }],
    certain: true,
    source: issue(7286),
  },
  { cause: "address-form", type: record, path: "name", form: "noFinalDot", certain: true, source: issue(154) },
  {
    cause: "address-form",
    type: record,
    path: "content",
    form: "shortAddress",
    when: [{ path: "type", is: ["AAAA"] }],
    source: issue(3354),
  },
  {
    cause: "address-form",
    type: token("AccessRule"),
    path: "configuration.value",
    when: [{ path: "configuration.target", is: ["ip6", "ip_range"] }, { matches: /::/ }],
    why: "Cloudflare returns an IPv6 address with every group written out.",
    fix: "Write all eight groups, with four digits each.",
    source: issue(7037),
  },
  {
    cause: "empty-value",
    type: token("NotificationPolicy"),
    path: "description",
    when: [{ empty: true }],
    why: "An empty description is read back as absent.",
    fix: "Leave it out.",
    source: issue(5656),
  },
  {
    cause: "reference-alias",
    type: token("ApiShieldOperation"),
    path: "endpoint",
    when: [{ matches: /\{(?!var\d+\})\w+\}/ }],
    why: "Cloudflare renames path parameters to {var1}, {var2} and so on.",
    fix: "Name the parameters that way, from left to right.",
    source: page("ApiShieldOperation"),
  },
  { cause: "letter-case", type: record, path: "name", form: "lowerCase", source: issue(39) },
  {
    cause: "letter-case",
    type: record,
    path: "content",
    form: "lowerCase",
    when: [namesHost],
    source: "https://github.com/pulumi/pulumi-cloudflare/issues/335",
  },
  { cause: "address-form", type: token("ListItem"), path: "ip", form: "noHostPrefix", source: issue(6242) },
  { cause: "address-form", type: token("List"), path: "items[*].ip", form: "noHostPrefix", source: issue(3025) },
  { cause: "set-as-list", type: token("OriginCaCertificate"), path: "hostnames", form: "sorted", source: issue(6239) },
  {
    cause: "set-as-list",
    type: token("TurnstileWidget"),
    path: "domains",
    form: "sorted",
    source: "https://github.com/cloudflare/terraform-provider-cloudflare/pull/7325",
  },
  {
    cause: "text-framing",
    type: gatewayRule,
    path: ["traffic", "identity", "devicePosture"],
    // Inside quotes, spaces are part of the value, so only those before the first quote are judged.
    when: [{ matches: /[\r\n]|^ | $|^[^"]*( {2}|\{ | \})/ }],
    certain: true,
    why: "Cloudflare stores the expression on one line, with its own spacing.",
    fix: "Write it as the API returns it: one line, single spaces.",
    source: issue(5839),
  },
  {
    cause: "unit-form",
    type: gatewayRule,
    path: "ruleSettings.checkSession.duration",
    form: "goDuration",
    source: issue(5839),
  },
  {
    cause: "server-default",
    type: record,
    path: "ttl",
    when: [{ above: 1 }, { path: "proxied", is: [true] }],
    why: "Cloudflare controls the TTL of a proxied record, so this value cannot take effect.",
    fix: "Set it to 1, which means automatic.",
    source: "https://github.com/cloudflare/terraform-provider-cloudflare/pull/5139",
  },
];
