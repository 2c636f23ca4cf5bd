import { bridged, referencePage } from "../naming";
import type { Row } from "../rows";

const page = (name: string): string => referencePage("vcd", name);
const token = (name: string): string => bridged("vcd", name);

/** A resource that writes the whole rule list of whatever `keys` name. */
function wholeList(name: string, ...keys: [string, ...string[]]): Row {
  return {
    cause: "double-owner",
    type: token(name),
    path: keys[0],
    with: { type: token(name), on: keys.map((key) => [key, key] as const), unlessSame: ["rules", "rules"] },
    certain: true,
    source: page(name),
  };
}

export const networkRows: readonly Row[] = [
  wholeList("NsxtFirewall", "edgeGatewayId"),
  wholeList("NsxtDistributedFirewall", "vdcGroupId"),
  wholeList("NsxvDistributedFirewall", "vdcId"),
  wholeList("VappFirewallRules", "networkId", "vappId"),
  {
    cause: "inline-and-standalone",
    type: token("NsxtDistributedFirewall"),
    path: "rules",
    with: { type: token("NsxtDistributedFirewallRule"), on: [["vdcGroupId", "vdcGroupId"]] },
    certain: true,
    source: page("NsxtDistributedFirewallRule"),
  },
];
