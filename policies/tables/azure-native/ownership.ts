import { byName } from "../azure-links";
import { soleWriter } from "../ownership";
import type { Row } from "../rows";
import { docs, native, report } from "./tokens";

/** The parent's `path` holds the whole of what `child` writes. Both name the parent in `link`. */
function inline(parent: string, path: string, child: string, link: string): Row {
  const other = { type: native(child), on: byName(link, link) };
  return { cause: "inline-and-standalone", type: native(parent), path, with: other, source: docs(parent) };
}

const reported = (row: Row, id: number): Row => ({ ...row, certain: true, source: report(id) });

/** Two resources of a type that each replace one settings object of a web app. */
function single(name: string): Row {
  return soleWriter(native(name), "properties", ["name", "resourceGroupName"], docs(name));
}

export const ownership: readonly Row[] = [
  reported(
    inline("network.NetworkSecurityGroup", "securityRules", "network.SecurityRule", "networkSecurityGroupName"),
    3359,
  ),
  reported(inline("network.VirtualNetwork", "subnets", "network.Subnet", "virtualNetworkName"), 611),
  inline("network.VirtualNetwork", "virtualNetworkPeerings", "network.VirtualNetworkPeering", "virtualNetworkName"),
  { ...inline("network.RouteTable", "routes", "network.Route", "routeTableName"), certain: true },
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
  { ...inline("keyvault.Vault", "properties.accessPolicies", "keyvault.AccessPolicy", "vaultName"), certain: true },
  inline(
    "compute.VirtualMachineScaleSet",
    "virtualMachineProfile.extensionProfile.extensions",
    "compute.VirtualMachineScaleSetExtension",
    "vmScaleSetName",
  ),
  inline("web.WebApp", "siteConfig.appSettings", "web.WebAppApplicationSettings", "name"),
  inline("web.WebApp", "siteConfig.connectionStrings", "web.WebAppConnectionStrings", "name"),
  single("web.WebAppApplicationSettings"),
  single("web.WebAppConnectionStrings"),
  single("web.WebAppAzureStorageAccounts"),
];
