import { byName } from "../azure-links";
import { soleWriter } from "../ownership";
import type { Row } from "../rows";
import { docs, native, report } from "./tokens";

/** The parent's `path` holds the whole of what `child` writes. Both name the parent in `link`. */
function inline(parent: string, path: string, child: string, link: string): Row {
  const other = { type: native(child), on: byName(link, link) };
  return { cause: "inline-and-standalone", type: native(parent), path, with: other, source: docs(parent) };
}

const certain = (row: Row): Row => ({ ...row, certain: true });
const settings = "web.WebAppApplicationSettings";
const replacesSettings = report(1876);

export const ownership: readonly Row[] = [
  certain(inline("network.NetworkSecurityGroup", "securityRules", "network.SecurityRule", "networkSecurityGroupName")),
  certain(inline("network.VirtualNetwork", "subnets", "network.Subnet", "virtualNetworkName")),
  inline("network.VirtualNetwork", "virtualNetworkPeerings", "network.VirtualNetworkPeering", "virtualNetworkName"),
  certain(inline("network.RouteTable", "routes", "network.Route", "routeTableName")),
  inline("network.RouteFilter", "rules", "network.RouteFilterRule", "routeFilterName"),
  inline("network.LoadBalancer", "inboundNatRules", "network.InboundNatRule", "loadBalancerName"),
  inline("network.LoadBalancer", "backendAddressPools", "network.LoadBalancerBackendAddressPool", "loadBalancerName"),
  inline("network.ExpressRouteCircuit", "peerings", "network.ExpressRouteCircuitPeering", "circuitName"),
  inline("network.ExpressRouteCircuit", "authorizations", "network.ExpressRouteCircuitAuthorization", "circuitName"),
  inline("network.VpnGateway", "connections", "network.VpnConnection", "gatewayName"),
  inline("network.VpnGateway", "natRules", "network.NatRule", "gatewayName"),
  inline(
    "network.VirtualNetworkGateway",
    "natRules",
    "network.VirtualNetworkGatewayNatRule",
    "virtualNetworkGatewayName",
  ),
  inline("trafficmanager.Profile", "endpoints", "trafficmanager.Endpoint", "profileName"),
  certain(inline("keyvault.Vault", "properties.accessPolicies", "keyvault.AccessPolicy", "vaultName")),
  { ...inline("web.WebApp", "siteConfig.appSettings", settings, "name"), source: replacesSettings },
  {
    ...soleWriter(native(settings), "properties", ["name", "resourceGroupName"], replacesSettings),
    certain: undefined,
  },
];
