import { demand, forbidden, found } from "../errors";
import { byReference } from "../ids";
import type { Disk, Vm } from "../model";
import type { Server } from "../server";
import type { Xml } from "../xml";
import { demandOff } from "./power";

const IDE = 1;
const SCSI = { kind: "scsi", firstId: 2000, buses: 4, units: 16 };
const BUSES: Record<number, typeof SCSI> = {
  1: { kind: "ide", firstId: 3000, buses: 2, units: 2 },
  2: SCSI,
  3: SCSI,
  4: SCSI,
  5: SCSI,
  6: { kind: "sata", firstId: 16000, buses: 4, units: 30 },
  7: { kind: "nvme", firstId: 32000, buses: 4, units: 15 },
};

type Place = Pick<Disk, "adapterType" | "busNumber" | "unitNumber">;

const slotOf = (disk: Place): string => `${BUSES[disk.adapterType]?.kind} ${disk.busNumber}:${disk.unitNumber}`;

/** Checks that the place exists, and returns the id that vSphere gives a disk there. */
function idAt(place: Place): string {
  const { adapterType, busNumber, unitNumber } = place;
  const bus = BUSES[adapterType];
  demand(bus, `Invalid disk adapter type ${adapterType}.`);
  const exists = busNumber >= 0 && busNumber < bus.buses && unitNumber >= 0 && unitNumber < bus.units;
  demand(exists && !(bus === SCSI && unitNumber === 7), `A disk cannot be placed at ${slotOf(place)}.`);
  return String(bus.firstId + busNumber * bus.units + unitNumber);
}

function setDisks(vm: Vm, disks: Disk[]): void {
  demand(new Set(disks.map(slotOf)).size === disks.length, "Two disks have the same bus and unit number.");
  const ide = (list: Disk[]): string =>
    list
      .filter((disk) => disk.adapterType === IDE)
      .map((disk) => `${slotOf(disk)} ${disk.sizeMb}`)
      .sort()
      .join();
  if (ide(disks) !== ide(vm.disks)) demandOff(vm, "An IDE disk");
  vm.disks = disks;
}

/** The section is the whole list: a disk that is left out, or sent without its id, is deleted. */
export function writeDisks(server: Server, vm: Vm, section: Xml): void {
  const disks = section.all("DiskSettings").map((xml) => readDisk(server, vm, xml));
  const dropped = vm.disks.find((disk) => disk.independent && !disks.includes(disk));
  demand(!dropped, "An independent disk must be detached, and cannot be removed by reconfiguring the VM.");
  setDisks(vm, disks);
}

function readDisk(server: Server, vm: Vm, xml: Xml): Disk {
  const diskId = xml.text("DiskId");
  const old = vm.disks.find((disk) => disk.diskId === diskId);
  demand(old || !diskId, `The VM has no disk with id ${diskId}.`);
  if (old?.independent) return old;
  const number = (name: string): number => xml.integer(name) ?? 0;
  const place = {
    adapterType: number("AdapterType"),
    busNumber: number("BusNumber"),
    unitNumber: number("UnitNumber"),
  };
  const newId = idAt(place);
  const sizeMb = number("SizeMb");
  demand(sizeMb > 0, "The size of a disk must be positive.");
  if (old) {
    demand(sizeMb >= old.sizeMb, `Disk ${diskId} cannot be made smaller.`);
    demand(sizeMb === old.sizeMb || vm.consolidated, "The disks of a fast-provisioned VM cannot be resized.");
    if (slotOf(old) !== slotOf(place) || old.adapterType !== place.adapterType) demandOff(vm, "The place of a disk");
  }
  const iops = xml.child("IopsAllocation")?.integer("Reservation") ?? xml.integer("iops");
  if (iops && server.has("no-iops-right")) throw forbidden("Disk IOPS");
  const href = xml.href("StorageProfile");
  const storageProfile = href && xml.flag("overrideVmDefault") ? server.storageProfileName(href) : undefined;
  const thin = old?.thin ?? xml.flag("ThinProvisioned") ?? true;
  const keptIops = server.has("no-iops-right") ? old?.iops : iops;
  return { diskId: old?.diskId ?? newId, sizeMb, ...place, thin, storageProfile, iops: keptIops ?? 0 };
}

export function attachDisk(server: Server, vm: Vm, params: Xml): void {
  const {
    id,
    name,
    sizeMb,
    adapterType,
    sharingType = "None",
  } = found(byReference(server.disks, params.href("Disk")), "disk");
  const rivals = server.holdersOf(id).filter((holder) => sharingType === "None" || holder.id === vm.id);
  demand(rivals.length === 0, `Disk "${name}" is already attached.`);
  const place = {
    adapterType,
    busNumber: params.integer("BusNumber") ?? 0,
    unitNumber: params.integer("UnitNumber") ?? 0,
  };
  if (!params.child("UnitNumber")) while (vm.disks.some((disk) => slotOf(disk) === slotOf(place))) place.unitNumber++;
  setDisks(vm, [...vm.disks, { diskId: idAt(place), sizeMb, ...place, thin: true, iops: 0, independent: id }]);
}

export function detachDisk(server: Server, vm: Vm, params: Xml): void {
  const { id, name } = found(byReference(server.disks, params.href("Disk")), "disk");
  const rest = vm.disks.filter((disk) => disk.independent !== id);
  demand(rest.length < vm.disks.length, `Disk "${name}" is not attached to this VM.`);
  setDisks(vm, rest);
}
