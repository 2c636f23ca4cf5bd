import * as ipaddr from "ipaddr.js";
import { demand, found } from "./errors";
import { byReference, derivedId, newId } from "./ids";
import { type Network, shown, type Vapp } from "./model";
import type { Server } from "./server";
import type { Job } from "./tasks";
import { checkName } from "./vm/reconfigure";
import type { Xml } from "./xml";

/** The id that a network has within its vApp. */
export const attachmentIdOf = (vapp: Vapp, { id, kind, attachmentId }: Network): string =>
  attachmentId ?? (kind === "org" ? derivedId("network", vapp.id + id) : id);

/** The networks of every vApp that the user sees. */
export const attachments = (server: Server): { id: string; network: Network; vapp: Vapp }[] =>
  shown(server.vapps).flatMap((vapp) =>
    vapp.networks.map((network) => ({ id: attachmentIdOf(vapp, network), network, vapp })),
  );

export function demandStopped(server: Server, vapp: Vapp): void {
  demand(
    !server.isDeployed(vapp),
    `The requested operation could not be executed on vApp "${vapp.name}". Stop the vApp and try again.`,
  );
}

function demandRemovable(server: Server, vapp: Vapp, kept: Network[]): void {
  const isKept = (name: string): boolean => kept.some((network) => network.name === name);
  for (const { network } of server.childrenOf(vapp.id).flatMap(({ nics }) => nics))
    demand(network === "none" || isKept(network), `Network "${network}" is in use by a VM.`);
  // Before 10.4.1, a running vApp could lose a network.
  if (server.versions.includes("37.1") && !vapp.networks.every(({ name }) => isKept(name))) demandStopped(server, vapp);
}

export function removeNetwork(server: Server, vapp: Vapp, { name }: Network): Job {
  return {
    operation: "vappNetworks",
    owner: vapp,
    locks: [vapp.id],
    plan() {
      const networks = vapp.networks.filter((network) => network.name !== name);
      demandRemovable(server, vapp, networks);
      return () => Object.assign(vapp, { networks });
    },
  };
}

export function writeNetworks(server: Server, vapp: Vapp, section: Xml): Job {
  return {
    operation: "vappNetworks",
    owner: vapp,
    locks: [vapp.id],
    plan() {
      const networks = readNetworks(server, vapp, section);
      return () => Object.assign(vapp, { networks });
    },
  };
}

export function readNetworks(server: Server, vapp: Vapp, section: Xml): Network[] {
  const networks: Network[] = [];
  for (const config of section.all("NetworkConfig").filter((xml) => xml.attribute("networkName") !== "none")) {
    const name = checkName(networks, config.attribute("networkName"));
    const settings = config.child("Configuration");
    const old = vapp.networks.find((network) => network.name === name);
    const hasOwnAddresses = settings?.child("IpScopes")?.child("IpScope")?.flag("IsInherited") === false;
    const isFenced = settings?.text("FenceMode") === "natRouted" && !hasOwnAddresses;
    if (settings && (isFenced || settings.text("FenceMode") === "bridged")) {
      networks.push({
        ...found(byReference(server.networks, settings.href("ParentNetwork")), "ParentNetwork"),
        name,
        attachmentId: old ? attachmentIdOf(vapp, old) : newId("network"),
        isFenced,
        retainsAddresses: settings.flag("RetainNetInfoAcrossDeployments") ?? false,
      });
    } else {
      const subnets = settings?.child("IpScopes")?.all("IpScope").map(subnetOf) ?? [];
      demand(subnets.length > 0, `Network "${name}" needs an IP scope.`);
      networks.push({
        id: old?.id ?? newId("network"),
        name,
        kind: "isolated",
        subnets,
      });
    }
  }
  demandRemovable(server, vapp, networks);
  return networks;
}

function subnetOf(scope: Xml): string {
  const mask = scope.text("Netmask") ?? "";
  const length =
    scope.integer("SubnetPrefixLength") ??
    (ipaddr.IPv4.isValid(mask) ? ipaddr.IPv4.parse(mask).prefixLengthFromSubnetMask() : "");
  const subnet = `${scope.text("Gateway")}/${length}`;
  demand(ipaddr.isValidCIDR(subnet), `Invalid network parameter: ${subnet} is not a subnet.`);
  return subnet;
}
