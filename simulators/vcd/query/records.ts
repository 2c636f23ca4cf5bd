import { diskAttributes } from "../documents/disk";
import { hrefOf, templateVmHref } from "../documents/references";
import { type CatalogEntry, type Named, STATUS_TEXT, shown, type Vm } from "../model";
import { type May, maySeeCatalog } from "../rights";
import type { Server } from "../server";
import { attachments } from "../vapp-networks";
import { isCompliant } from "../vm/spec";
import type { Attributes } from "../xml";

export interface QueryType {
  /** The record's element, and the type and element that system administrators use. */
  names: [record: string, adminType: string, adminRecord: string];
  /** What the user may not see is left out without a word. */
  records(server: Server, may: May): Attributes[];
}

const named = (server: Server, { id, name }: Named): Attributes => ({ href: hrefOf(server, id), id, name });

const inVdc = (server: Server, entity: Named): Attributes => ({
  ...named(server, entity),
  vdc: hrefOf(server, server.vdc.id),
  vdcName: server.vdc.name,
  org: hrefOf(server, server.org.id),
});

const inCatalog = (server: Server, entry: CatalogEntry): Attributes => ({
  ...inVdc(server, entry),
  catalogName: entry.catalog.name,
  catalog: hrefOf(server, entry.catalog.id),
  catalogItem: hrefOf(server, entry.itemId),
  status: "RESOLVED",
  isPublished: entry.catalog.org !== server.org.name,
});

const entryRecords = (server: Server, may: May, entries: readonly CatalogEntry[]): Attributes[] =>
  entries
    .filter(({ catalog }) => may("vApp Template / Media: View") && maySeeCatalog(may, catalog.org === server.org.name))
    .map((entry) => inCatalog(server, entry));

function vmRecord(server: Server, vm: Vm, parent: Named): Attributes {
  const nic = vm.nics.find(({ index }) => index === vm.primaryNic);
  return {
    ...inVdc(server, vm),
    container: hrefOf(server, parent.id),
    containerName: parent.name,
    status: STATUS_TEXT[vm.status] ?? "UNKNOWN",
    isVAppTemplate: false,
    isDeleted: false,
    isExpired: false,
    isDeployed: vm.deployed,
    isBusy: server.tasks.blocking(vm.id) !== undefined,
    isAutoNature: false,
    catalogName: undefined,
    numberOfCpus: vm.cpus,
    memoryMB: vm.memory,
    networkName: nic?.network,
    ipAddress: nic?.ip,
    hardwareVersion: vm.hardwareVersion.replace("vmx-", ""),
    storageProfileName: vm.storageProfile,
    vmSizingPolicyId: vm.sizingPolicyId,
    vmPlacementPolicyId: vm.placementPolicyId,
    isComputePolicyCompliant: isCompliant(server, vm),
    totalStorageAllocatedMb: vm.disks.reduce((sum, { sizeMb }) => sum + sizeMb, 0),
  };
}

function vmRecords(server: Server): Attributes[] {
  const { vms, vapps } = server.staleIndex ?? server;
  const live = shown(vapps).flatMap((vapp) =>
    vms
      .filter((vm) => vm.parentId === vapp.id && !vm.hidden)
      .map((vm) => ({ ...vmRecord(server, vm, vapp), isAutoNature: vapp.autoNature, isExpired: !!vapp.expiredAt })),
  );
  const inTemplates = server.templates.flatMap((template) =>
    template.vms.map((vm) => ({
      ...vmRecord(server, vm, template),
      href: templateVmHref(server, vm.id),
      isVAppTemplate: true,
      catalogName: template.catalog.name,
    })),
  );
  return [...inTemplates, ...live];
}

export const QUERY_TYPES: Record<string, QueryType> = {
  vm: { names: ["VMRecord", "adminVM", "AdminVMRecord"], records: vmRecords },
  vApp: {
    names: ["VAppRecord", "adminVApp", "AdminVAppRecord"],
    records: (server) =>
      shown((server.staleIndex ?? server).vapps).map((vapp) => ({
        ...inVdc(server, vapp),
        status: STATUS_TEXT[server.statusOf(vapp)],
        isAutoNature: vapp.autoNature,
      })),
  },
  vAppNetwork: {
    names: ["VAppNetworkRecord", "adminVAppNetwork", "AdminVAppNetworkRecord"],
    records: (server) =>
      attachments(server).map(({ id, network, vapp }) => ({
        ...named(server, { id, name: network.name }),
        vApp: hrefOf(server, vapp.id),
        vAppName: vapp.name,
        isLinked: network.kind === "org",
      })),
  },
  orgVdc: {
    names: ["OrgVdcRecord", "adminOrgVdc", "AdminVdcRecord"],
    records: (server) => [
      { ...named(server, server.vdc), orgName: server.org.name, org: hrefOf(server, server.org.id), isEnabled: true },
    ],
  },
  catalog: {
    names: ["CatalogRecord", "adminCatalog", "AdminCatalogRecord"],
    records: (server, may) =>
      server.catalogs
        .filter(({ org }) => maySeeCatalog(may, org === server.org.name))
        .map((catalog) => ({
          ...named(server, catalog),
          orgName: catalog.org,
          isShared: catalog.org !== server.org.name,
        })),
  },
  vAppTemplate: {
    names: ["VAppTemplateRecord", "adminVAppTemplate", "AdminVAppTemplateRecord"],
    records: (server, may) => entryRecords(server, may, server.templates),
  },
  media: {
    names: ["MediaRecord", "adminMedia", "AdminMediaRecord"],
    records: (server, may) => entryRecords(server, may, server.media).map((record) => ({ ...record, isIso: true })),
  },
  disk: {
    names: ["DiskRecord", "adminDisk", "AdminDiskRecord"],
    records: (server, may) =>
      (may("Organization vDC Named Disk: View Properties") ? server.disks : []).map((disk) => ({
        ...inVdc(server, disk),
        ...diskAttributes(disk),
        isAttached: server.holdersOf(disk.id).length > 0,
        isShareable: (disk.sharingType ?? "None") !== "None",
      })),
  },
  orgVdcStorageProfile: {
    names: ["OrgVdcStorageProfileRecord", "adminOrgVdcStorageProfile", "AdminOrgVdcStorageProfileRecord"],
    records: (server) =>
      server.storageProfiles.map((profile, n) => ({ ...inVdc(server, profile), isDefaultStorageProfile: n === 0 })),
  },
};
