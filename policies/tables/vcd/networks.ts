import { bridged } from "../naming";
import type { Row } from "../rows";
import { file, page } from "./sources";

const token = (name: string): string => bridged("vcd", name);

/** A resource that writes the whole rule list of whatever `keys` name. */
function wholeList(name: string, source: string, ...keys: [string, ...string[]]): Row {
  return {
    cause: "double-owner",
    type: token(name),
    path: keys[0],
    with: { type: token(name), on: keys.map((key) => [key, key] as const), unlessSame: ["rules", "rules"] },
    certain: true,
    source,
  };
}

export const networkRows: readonly Row[] = [
  wholeList("NsxtFirewall", file("vcd/resource_vcd_nsxt_firewall.go"), "edgeGatewayId"),
  wholeList("NsxtDistributedFirewall", file("vcd/resource_vcd_nsxt_distributed_firewall.go"), "vdcGroupId"),
  wholeList("NsxvDistributedFirewall", file("vcd/resource_vcd_nsxv_distributed_firewall.go"), "vdcId"),
  wholeList("VappFirewallRules", page("vapp_firewall_rules"), "networkId", "vappId"),
  {
    cause: "inline-and-standalone",
    type: token("NsxtDistributedFirewall"),
    path: "rules",
    with: { type: token("NsxtDistributedFirewallRule"), on: [["vdcGroupId", "vdcGroupId"]] },
    certain: true,
    source: page("nsxt_distributed_firewall_rule"),
  },
];
