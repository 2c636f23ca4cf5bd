import type { Row } from "../rows";
import { page } from "./pages";

const RRSET = "oci:Dns/rrset:Rrset";
const domain = { path: "domain", caseless: true };
const sameRecords = [
  ["zoneNameOrId", "zoneNameOrId"],
  [domain, domain],
  ["rtype", "rtype"],
] as const;
const view = { path: "viewId", otherwise: "" };

const SECURITY_LIST = "oci:Core/securityList:SecurityList";

/** The options of a security rule, each with the protocol numbers that it serves. */
const OPTIONS = { tcpOptions: ["6"], udpOptions: ["17"], icmpOptions: ["1", "58"] };

const securityRuleRows = Object.entries(OPTIONS).flatMap(([options, protocols]): Row[] => {
  const row = {
    cause: "ignored-field",
    when: [{ empty: false }, { path: "./protocol", isNot: protocols }],
    why: "These options are not valid for the rule's protocol, so the server cannot keep them.",
    fix: `Set protocol to ${protocols.join(" or ")}, or remove the options.`,
    source: page(SECURITY_LIST),
  } as const;
  return [
    {
      ...row,
      type: [SECURITY_LIST, "oci:Core/defaultSecurityList:DefaultSecurityList"],
      path: [`ingressSecurityRules[*].${options}`, `egressSecurityRules[*].${options}`],
    },
    { ...row, type: "oci:Core/networkSecurityGroupSecurityRule:NetworkSecurityGroupSecurityRule", path: options },
  ];
});

export const networkRows: readonly Row[] = [
  ...securityRuleRows,
  {
    cause: "double-owner",
    type: "oci:Core/subnet:Subnet",
    path: "routeTableId",
    with: {
      type: "oci:Core/routeTableAttachment:RouteTableAttachment",
      on: [[{ self: true }, "subnetId"]],
      unlessSame: ["routeTableId", "routeTableId"],
    },
    source: page("oci:Core/routeTableAttachment:RouteTableAttachment"),
  },
  {
    cause: "double-owner",
    type: RRSET,
    path: "items",
    with: { type: RRSET, on: [...sameRecords, [view, view]], unlessSame: ["items", "items"] },
    certain: true,
    source: page(RRSET),
  },
  {
    cause: "inline-and-standalone",
    type: RRSET,
    path: "items",
    with: { type: "oci:Dns/record:Record", on: sameRecords },
    source: page(RRSET),
  },
];
