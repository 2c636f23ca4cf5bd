import type { Condition, Row } from "../rows";
import { issue, page, token } from "./names";

const record = [token("DnsRecord"), token("Record")];
const gatewayRule = [token("ZeroTrustGatewayPolicy"), token("TeamsRule")];
const namesHost: Condition = { path: "type", is: ["CNAME", "MX", "NS", "PTR"] };
/** The provider was written anew, and lost the comparisons that it had. */
const rewrite = { pulumi: "6.0.0", terraform: "5.0.0" };

export const values: readonly Row[] = [
  // A lone dot is the null MX target, which is kept.
  {
    cause: "address-form",
    type: record,
    path: "content",
    form: "noFinalDot",
    when: [namesHost, { isNot: ["."] }],
    since: rewrite,
    source: issue(7286),
  },
  { cause: "address-form", type: record, path: "name", form: "noFinalDot", since: rewrite, source: issue(154) },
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
  { cause: "set-as-list", type: token("OriginCaCertificate"), path: "hostnames", form: "sorted", source: issue(6239) },
  {
    cause: "text-framing",
    type: gatewayRule,
    path: ["traffic", "identity", "devicePosture"],
    // Inside quotes, spaces are part of the value, so only those before the first quote are judged.
    when: [{ matches: /[\r\n]|^ | $|^[^"]*( {2}|\{ | \})/ }],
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
];
