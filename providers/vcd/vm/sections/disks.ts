import { SteadyError } from "../../../../kit";
import { isSameId } from "../../client/ids";
import { findDisk, findStorageProfile } from "../../client/lookups";
import { unlessForbidden } from "../../client/replies";
import { needing } from "../../client/rights";
import {
  childOf,
  childrenOf,
  element,
  flagOf,
  inOrder,
  leaf,
  numberOf,
  referenceTo,
  valuesIn,
  type Xml,
} from "../../client/xml";
import { type Attachment, BUS_TYPES, type Disk, diskFields, INTERNAL_DISKS, placeOf } from "../disk-fields";
import type { VmArgs } from "../fields";
import { afterFailure, type Job, type Machine } from "../machine";
import type { DiskTerms, Place, PresentAttachment, VmRead } from "../types";

const IOPS_ORDER = ["Reservation", "Limit", "SharesLevel", "Shares"];

const settingsOf = (vm: Xml | undefined): Xml[] => childrenOf(vm, "VmSpecSection", "DiskSection", "DiskSettings");
const isIndependent = (settings: Xml): boolean => Boolean(childOf(settings, "Disk")?.attrs.href);

function diskOf(settings: Xml): Disk {
  const adapter = numberOf(settings, "AdapterType");
  const [busType] = Object.entries(BUS_TYPES).find(([, code]) => code === adapter) ?? [];
  return {
    ...valuesIn(diskFields, settings),
    busType: (busType ?? String(adapter)) as Disk["busType"],
    iops: numberOf(settings, "IopsAllocation", "Reservation") ?? numberOf(settings, "iops"),
    storageProfile: childOf(settings, "StorageProfile")?.attrs.name,
    thinProvisioned: flagOf(settings, "ThinProvisioned"),
  };
}

export const readDisks = (vm: Xml | undefined): Disk[] =>
  settingsOf(vm).flatMap((settings) => (isIndependent(settings) ? [] : diskOf(settings)));

export function readAttachments(vm: Xml): PresentAttachment[] {
  return settingsOf(vm)
    .filter(isIndependent)
    .map((settings) => {
      const { busType, busNumber, unitNumber, sizeInMb } = diskOf(settings);
      const { name = "", href = "" } = childOf(settings, "Disk")?.attrs ?? {};
      return { name, href, busNumber, unitNumber, sizeInMb, isIde: busType === "ide" };
    });
}

function diskSettings(live: Xml | undefined, desired: Disk | undefined, terms: DiskTerms): Xml {
  const { profileHref, hasIopsAllocation } = terms;
  const profile = desired?.storageProfile;
  const iops = desired?.iops === (live && diskOf(live).iops) ? undefined : desired?.iops;
  const values = {
    DiskId: undefined,
    SizeMb: desired?.sizeInMb,
    UnitNumber: desired?.unitNumber,
    BusNumber: desired?.busNumber,
    AdapterType: live || !desired ? undefined : BUS_TYPES[desired.busType],
    ThinProvisioned: live ? undefined : (desired?.thinProvisioned ?? true),
    Disk: undefined,
    StorageProfile: profile === undefined ? undefined : referenceTo("StorageProfile", profileHref(profile)),
    overrideVmDefault: profile === undefined ? (live ? undefined : false) : true,
    iops: hasIopsAllocation ? undefined : iops,
    IopsAllocation:
      iops === undefined || !hasIopsAllocation
        ? undefined
        : element("IopsAllocation", {}, inOrder(IOPS_ORDER, childOf(live, "IopsAllocation"), { Reservation: iops })),
  };
  return element("DiskSettings", {}, inOrder(Object.keys(values), live, values));
}

/** Every disk that the VM is to keep, since one that is left out is deleted, and then the new ones. */
export function diskSection(
  vm: Xml | undefined,
  desired: readonly Disk[],
  terms: DiskTerms,
  dropped: readonly Disk[] = [],
): Xml {
  const stays = (live: Xml): boolean =>
    isIndependent(live) || !dropped.some((disk) => placeOf(disk) === placeOf(diskOf(live)));
  const unplaced = new Map(desired.map((disk) => [placeOf(disk), disk]));
  const present = settingsOf(vm)
    .filter(stays)
    .map((live) => {
      const place = placeOf(diskOf(live));
      const disk = isIndependent(live) ? undefined : unplaced.get(place);
      if (disk) unplaced.delete(place);
      return diskSettings(live, disk, terms);
    });
  const added = [...unplaced.values()].map((disk) => diskSettings(undefined, disk, terms));
  return element("DiskSection", {}, [...present, ...added]);
}

/** A disk whose name this user may not read stays nameless, unless the program has a part in the disks. */
export function namedAttachments({ client, args, previous }: VmRead, vm: Xml): Promise<PresentAttachment[]> {
  const nameAt = async (href: string): Promise<string> => {
    const reading = client.lookups.once(["disk", href], () => needing(["viewDisks"], client.get(href)));
    return (await (args.disks || previous?.applied.disks ? reading : unlessForbidden(reading)))?.attrs.name ?? "";
  };
  return Promise.all(
    readAttachments(vm).map(async (disk) => ({ ...disk, name: disk.name || (await nameAt(disk.href)) })),
  );
}

export function assertDisks({ vdc, vm }: Place, args: Partial<VmArgs>): void {
  const present = new Map(readDisks(vm).map((disk) => [placeOf(disk), disk]));
  for (const field of INTERNAL_DISKS) {
    for (const disk of args[field] ?? []) {
      const now = present.get(placeOf(disk));
      if (disk.storageProfile && disk.storageProfile !== now?.storageProfile)
        findStorageProfile(vdc, disk.storageProfile);
      if (now && now.sizeInMb > disk.sizeInMb)
        throw new SteadyError(`${field}: the disk at ${placeOf(disk)} has ${now.sizeInMb} MB, and cannot shrink.`);
      if (now || present.size === 0 || field === "internalDisks") continue;
      throw new SteadyError(
        `${field}: there is no disk at ${placeOf(disk)}, only at ${[...present.keys()].join("; ")}. internalDisks adds one.`,
      );
    }
  }
}

export function moveDisk(machine: Machine, action: "attach" | "detach", href: string, at?: Position): Promise<void> {
  const children = [referenceTo("Disk", href), leaf("BusNumber", at?.busNumber), leaf("UnitNumber", at?.unitNumber)];
  const body = element("DiskAttachOrDetachParams", {}, children);
  const isDone = (vm: Xml): boolean =>
    readAttachments(vm).some((disk) => isSameId(disk.href, href)) === (action === "attach");
  return machine.reach(isDone, machine.write("POST", `/disk/action/${action}`, "diskAttachOrDetachParams", body));
}

type Position = Pick<Attachment, "busNumber" | "unitNumber">;

const isAt = (disk: Position, { busNumber = 0, unitNumber }: Position): boolean =>
  disk.busNumber === busNumber && disk.unitNumber === unitNumber;

/** Attaches and detaches independent disks around `writeRest`. One goes last, unless it is in the way of something. */
export async function withAttachments(job: Job, writeRest: () => Promise<void>): Promise<void> {
  const { machine, raw, changed, context } = job;
  const { attachments: present } = raw;
  const desired: readonly Attachment[] = changed.disks ?? present;
  const isSame = (a: Attachment, b: Attachment): boolean => a.name === b.name && isAt(a, b);
  const coming = desired.filter((disk) => !present.some((old) => isSame(old, disk)));
  const going = present.filter((old) => !desired.some((disk) => isSame(old, disk)));
  const isInTheWay = (old: Attachment): boolean =>
    changed.storageProfile !== undefined ||
    coming.some(({ name }) => name === old.name) ||
    [...coming, ...(changed.internalDisks ?? [])].some((disk) => isAt(old, disk));

  const detached = new Map<string, PresentAttachment>();
  try {
    for (const old of going.filter(isInTheWay)) {
      await moveDisk(machine, "detach", old.href);
      detached.set(old.name, old);
    }
    await writeRest();
    for (const disk of coming) {
      await moveDisk(machine, "attach", (await findDisk(context.client, job.vdc, disk.name)).href, disk);
      detached.delete(disk.name);
    }
  } catch (error) {
    for (const old of detached.values()) {
      await afterFailure(() => moveDisk(machine, "attach", old.href, old)).catch(({ message }: Error) =>
        context.warn(`A disk was detached for this update, and could not be attached again: ${message}`),
      );
    }
    throw error;
  }
  for (const old of going) if (!isInTheWay(old)) await moveDisk(machine, "detach", old.href);
}
