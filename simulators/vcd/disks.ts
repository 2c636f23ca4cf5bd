// Independent disks.
import { demand } from "./errors";
import { newId } from "./ids";
import type { IndependentDisk } from "./model";
import type { Server } from "./server";
import type { Job } from "./tasks";
import { checkName } from "./vm/reconfigure";
import type { Xml } from "./xml";

/** By a VM's number for the adapter: an independent disk's `busType` and `busSubType`. */
export const BUSES: Record<number, [type: string, subType: string]> = {
  1: ["5", "ide"],
  2: ["6", "buslogic"],
  3: ["6", "lsilogic"],
  4: ["6", "lsilogicsas"],
  5: ["6", "VirtualSCSI"],
  6: ["20", "vmware.sata.ahci"],
  7: ["20", "vmware.nvme.controller"],
};

function adapterOf(xml: Xml): number {
  const [type, subType] = [xml.attribute("busType"), xml.attribute("busSubType")];
  if (type === undefined && subType === undefined) return 3;
  const [code] =
    Object.entries(BUSES).find(([, bus]) => bus[0] === type && bus[1].toLowerCase() === subType?.toLowerCase()) ?? [];
  demand(code, `Invalid combination of bus type ${type} and bus sub type ${subType}.`);
  return Number(code);
}

/** Two disks may have one name. A description that is left out is erased. */
function settingsIn(server: Server, xml: Xml, old?: IndependentDisk): Omit<IndependentDisk, "id" | "adapterType"> {
  const sizeMb = Number(xml.attribute("sizeMb"));
  demand(Number.isInteger(sizeMb) && sizeMb > 0, "The size of a disk must be positive.");
  const href = xml.href("StorageProfile");
  return {
    name: checkName([], xml.attribute("name")),
    sizeMb,
    description: xml.text("Description") ?? "",
    storageProfile: href ? server.storageProfileName(href) : old?.storageProfile,
  };
}

export const profileOf = (server: Server, disk: Pick<IndependentDisk, "storageProfile">): string =>
  disk.storageProfile ?? server.storageProfiles[0]?.name ?? "";

export function createDisk(server: Server, xml: Xml): { disk: IndependentDisk; job: Job } {
  const sharingType = xml.attribute("sharingType") ?? "None";
  demand(["None", "DiskSharing", "ControllerSharing"].includes(sharingType), `Invalid sharing type ${sharingType}.`);
  const disk = {
    id: newId("disk"),
    ...settingsIn(server, xml),
    adapterType: adapterOf(xml),
    sharingType,
    unbuilt: true,
  };
  const plan = () => () => Object.assign(disk, { unbuilt: false });
  return { disk, job: { operation: "createDisk", owner: disk, locks: [disk.id], plan } };
}

function demandDetached(server: Server, { id, name }: IndependentDisk): void {
  demand(server.holdersOf(id).length === 0, `Disk "${name}" is attached to a VM. Detach it and try again.`);
}

export function updateDisk(server: Server, disk: IndependentDisk, xml: Xml): Job {
  return {
    operation: "updateDisk",
    owner: disk,
    locks: [disk.id],
    plan() {
      const next = settingsIn(server, xml, disk);
      demand(next.sizeMb >= disk.sizeMb, `Disk "${disk.name}" cannot be made smaller.`);
      if (next.sizeMb > disk.sizeMb || profileOf(server, next) !== profileOf(server, disk))
        demandDetached(server, disk);
      return () => Object.assign(disk, next);
    },
  };
}

export function deleteDisk(server: Server, disk: IndependentDisk): Job {
  return {
    operation: "deleteDisk",
    owner: disk,
    locks: [disk.id],
    plan() {
      demandDetached(server, disk);
      return () => removeDisk(server, disk);
    },
  };
}

export function removeDisk({ disks }: Server, disk: IndependentDisk): void {
  if (disks.includes(disk)) disks.splice(disks.indexOf(disk), 1);
}
