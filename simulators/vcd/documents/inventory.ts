import { byReference, VCD_IDS } from "../ids";
import { type Catalog, type CatalogEntry, shown } from "../model";
import type { Server } from "../server";
import { HARDWARE_VERSIONS } from "../vm/spec";
import { element, leaves, Xml } from "../xml";
import { hrefOf, identity, link, links, mediaType, reference } from "./references";

export const queryLink = (server: Server, type: string): Xml =>
  link("down", `${server.base}/api/query?type=${type}&format=records`, "query.records", type);

export function orgDocument(server: Server): Xml {
  return element(
    "Org",
    identity(server, server.org),
    link("down", `${server.base}/api/vdcs/query?format=records`, "query.records"),
    queryLink(server, "catalog"),
    server.catalogs.map(({ id, name }) => link("down", hrefOf(server, id), "catalog", name)),
    leaves({ Description: "", FullName: server.org.name }),
  );
}

export function vdcDocument(server: Server): Xml {
  const href = hrefOf(server, server.vdc.id);
  const capacity = (tag: string, Units: string): Xml =>
    element(tag, {}, leaves({ Units, Allocated: 0, Limit: 0, Reserved: 0, Used: 0 }));
  const hardware = HARDWARE_VERSIONS.map(
    (name) =>
      new Xml(
        "SupportedHardwareVersion",
        { name, href: `${href}/hwv/${name}`, type: mediaType("virtualHardwareVersion") },
        [],
        name,
      ),
  );
  return element(
    "Vdc",
    { ...identity(server, server.vdc), status: 1 },
    links("up", hrefOf(server, server.org.id), "org"),
    links("add", `${href}/action/composeVApp`, "composeVAppParams"),
    links("add", `${href}/action/instantiateVmTemplate`, "instantiateVmTemplateParams"),
    links("add", `${href}/action/createVm`, "CreateVmParams"),
    links("add", `${href}/disk`, "diskCreateParams"),
    leaves({ AllocationModel: "Flex" }),
    element("ComputeCapacity", {}, capacity("Cpu", "MHz"), capacity("Memory", "MB")),
    element(
      "ResourceEntities",
      {},
      [...server.disks, ...server.media, ...server.templates, ...shown(server.vapps)].map((entity) =>
        reference(server, "ResourceEntity", entity),
      ),
    ),
    element(
      "AvailableNetworks",
      {},
      server.networks.map((network) => reference(server, "Network", network)),
    ),
    element("Capabilities", {}, element("SupportedHardwareVersions", {}, hardware)),
    leaves({ NicQuota: 0, NetworkQuota: 100, VmQuota: 0, IsEnabled: true }),
    element(
      "VdcStorageProfiles",
      {},
      server.storageProfiles.map((profile) => reference(server, "VdcStorageProfile", profile)),
    ),
    reference(server, "DefaultComputePolicy", byReference(server.policies, VCD_IDS.defaultSizing)),
  );
}

export const catalogEntries = (server: Server): CatalogEntry[] => [...server.templates, ...server.media];

export function catalogDocument(server: Server, catalog: Catalog): Xml {
  const entries = catalogEntries(server).filter((entry) => entry.catalog.id === catalog.id);
  return element(
    "Catalog",
    identity(server, catalog),
    catalog.org === server.org.name && link("up", hrefOf(server, server.org.id), "org"),
    element(
      "CatalogItems",
      {},
      entries.map(({ itemId, name }) => reference(server, "CatalogItem", { id: itemId, name })),
    ),
    leaves({ IsPublished: catalog.org !== server.org.name }),
  );
}

export const catalogItemDocument = (server: Server, entry: CatalogEntry): Xml =>
  element(
    "CatalogItem",
    identity(server, { id: entry.itemId, name: entry.name }),
    link("up", hrefOf(server, entry.catalog.id), "catalog"),
    reference(server, "Entity", entry),
  );
