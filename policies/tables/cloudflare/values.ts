import type { Condition, Row } from "../rows";
import { issue, page, token } from "./names";

const record = [token("DnsRecord"), token("Record")];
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
];
