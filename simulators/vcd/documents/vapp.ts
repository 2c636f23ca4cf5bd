import { byReference, uuidOf } from "../ids";
import type { Network, Vapp } from "../model";
import type { Server } from "../server";
import { attachmentIdOf } from "../vapp-networks";
import { familyOf, hostAddress, POOL } from "../vm/addresses";
import { element, leaves, type Xml } from "../xml";
import { hrefOf, identity, link, links, mediaType, reference, section } from "./references";
import { at } from "./sections";
import { tasksOf } from "./task";
import { DATE_CREATED, vmDocument } from "./vm";

function networkConfiguration(server: Server, network: Network): Xml {
  const scopes = network.subnets.map((subnet) =>
    element(
      "IpScope",
      {},
      leaves({
        IsInherited: network.kind === "org",
        Gateway: hostAddress(subnet, 1),
        SubnetPrefixLength: subnet.split("/")[1],
        IsEnabled: true,
      }),
      element(
        "IpRanges",
        {},
        element(
          "IpRange",
          {},
          leaves({ StartAddress: hostAddress(subnet, POOL.first), EndAddress: hostAddress(subnet, POOL.last) }),
        ),
      ),
    ),
  );
  return element(
    "Configuration",
    {},
    element("IpScopes", {}, scopes),
    reference(server, "ParentNetwork", byReference(server.networks, network.id)),
    leaves({
      FenceMode: network.kind !== "org" ? "isolated" : network.isFenced ? "natRouted" : "bridged",
      RetainNetInfoAcrossDeployments: network.retainsAddresses ?? false,
      DualStackNetwork: new Set(network.subnets.map(familyOf)).size > 1 || undefined,
    }),
  );
}

/** A network of the VDC, or of a vApp. */
export function networkDocument(
  server: Server,
  { id, network, vapp }: { id: string; network: Network; vapp?: Vapp },
): Xml {
  return element(
    vapp ? "VAppNetwork" : "OrgVdcNetwork",
    identity(server, { id, name: network.name }),
    vapp && link("up", hrefOf(server, vapp.id), "vApp"),
    networkConfiguration(server, network),
  );
}

/** Only this link tells a vApp network's id. VMware's SDK finds it there only after `https:`, as real servers have it. */
const repairLink = (server: Server, id: string): Xml =>
  link("repair", `${server.base.replace(/^http:/, "https:")}/api/admin/network/${uuidOf(id)}/action/reset`);

export function networkConfigSection(server: Server, vapp: Vapp): Xml {
  const used = server.childrenOf(vapp.id).flatMap(({ nics }) => nics.map(({ network }) => network));
  const networks = vapp.autoNature ? server.networks.filter(({ name }) => used.includes(name)) : vapp.networks;
  const where = { href: `${hrefOf(server, vapp.id)}/networkConfigSection/`, type: mediaType("networkConfigSection") };
  return section(
    "NetworkConfigSection",
    where,
    "The configuration parameters for logical networks",
    element("Link", { rel: "edit", ...where }),
    networks.map((network) =>
      element(
        "NetworkConfig",
        { networkName: network.name },
        repairLink(server, attachmentIdOf(vapp, network)),
        networkConfiguration(server, network),
        leaves({ IsDeployed: false }),
      ),
    ),
  );
}

export function leaseSection(server: Server, vapp: Vapp): Xml {
  const { runtime, storage } = vapp.lease ?? server.leaseLimits;
  return section(
    "LeaseSettingsSection",
    at(server, vapp, "leaseSettingsSection/", "leaseSettingsSection"),
    "Lease settings section",
    leaves({
      DeploymentLeaseInSeconds: runtime,
      StorageLeaseInSeconds: storage || (vapp.expiredAt ? 86_400 : 0),
      StorageLeaseExpiration: vapp.expiredAt,
    }),
  );
}

export function vappDocument(server: Server, vapp: Vapp): Xml {
  const href = hrefOf(server, vapp.id);
  // A VM that the user may not open is still a child of its vApp.
  const vms = server.childrenOf(vapp.id);
  return element(
    "VApp",
    { ...identity(server, vapp), status: server.statusOf(vapp), deployed: server.isDeployed(vapp) },
    links("recompose", `${href}/action/recomposeVApp`, "recomposeVAppParams"),
    link("remove", href),
    server.has("admin-links")
      ? element("Link", {
          rel: "up",
          href: `${server.base}/api/admin/vdc/${uuidOf(server.vdc.id)}`,
          type: "application/vnd.vmware.admin.vdc+xml",
        })
      : links("up", hrefOf(server, server.vdc.id), "vdc"),
    leaves({ Description: vapp.description || undefined }),
    tasksOf(server, vapp.id),
    leaseSection(server, vapp),
    networkConfigSection(server, vapp),
    leaves({ DateCreated: DATE_CREATED, autoNature: vapp.autoNature, InMaintenanceMode: false }),
    vms.length > 0 &&
      element(
        "Children",
        {},
        vms.map((vm) => vmDocument(server, vm, vm.hidden || server.has("thin-children"))),
      ),
  );
}
