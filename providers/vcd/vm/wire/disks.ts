import { childOf, childrenOf, element, textOf, type Xml } from "../../client/xml";
import { type Attachment, BUS_TYPES, type Disk, placeOf } from "../disk-fields";
import { flagOf, inOrder, numberOf, referenceTo } from "./section";

const IOPS_ORDER = ["Reservation", "Limit", "SharesLevel", "Shares"];

/** How one server wants a disk written. */
export interface DiskTerms {
  profileHref(name: string): string;
  /** From API 37.0 a disk has an `IopsAllocation`, and before that a plain `iops`. */
  readonly hasIopsAllocation: boolean;
}

const settingsOf = (vm: Xml | undefined): Xml[] => childrenOf(vm, "VmSpecSection", "DiskSection", "DiskSettings");
const isIndependent = (settings: Xml): boolean => Boolean(childOf(settings, "Disk")?.attrs.href);

function diskOf(settings: Xml): Disk {
  const adapter = numberOf(settings, "AdapterType");
  return {
    busType: (Object.entries(BUS_TYPES).find(([, code]) => code === adapter)?.[0] ??
      String(adapter)) as Disk["busType"],
    busNumber: numberOf(settings, "BusNumber") ?? 0,
    unitNumber: numberOf(settings, "UnitNumber") ?? 0,
    sizeInMb: numberOf(settings, "SizeMb") ?? 0,
    iops: numberOf(settings, "IopsAllocation", "Reservation") ?? numberOf(settings, "iops"),
    storageProfile: childOf(settings, "StorageProfile")?.attrs.name,
    thinProvisioned: flagOf(settings, "ThinProvisioned"),
    diskId: textOf(settings, "DiskId"),
  };
}

export function readDisks(vm: Xml): Disk[] {
  return settingsOf(vm)
    .filter((settings) => !isIndependent(settings))
    .map(diskOf);
}

export type PresentAttachment = Attachment & { readonly href: string; readonly isIde: boolean };

export function readAttachments(vm: Xml): PresentAttachment[] {
  return settingsOf(vm)
    .filter(isIndependent)
    .map((settings) => {
      const { busType, busNumber, unitNumber, sizeInMb } = diskOf(settings);
      const { name = "", href = "" } = childOf(settings, "Disk")?.attrs ?? {};
      return { name, href, busNumber, unitNumber, sizeInMb, isIde: busType === "ide" };
    });
}

function diskSettings(
  live: Xml | undefined,
  wanted: Disk | undefined,
  { profileHref, hasIopsAllocation }: DiskTerms,
): Xml {
  const now = live && diskOf(live);
  const profile = wanted?.storageProfile;
  const iops = wanted?.iops === now?.iops ? undefined : wanted?.iops;
  const values = {
    DiskId: undefined,
    SizeMb: wanted?.sizeInMb,
    UnitNumber: wanted?.unitNumber,
    BusNumber: wanted?.busNumber,
    AdapterType: live || !wanted ? undefined : BUS_TYPES[wanted.busType],
    ThinProvisioned: live ? undefined : (wanted?.thinProvisioned ?? true),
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

/** Every disk that the VM has, since one that is left out is deleted, and then the new ones. */
export function diskSection(vm: Xml | undefined, wanted: readonly Disk[], terms: DiskTerms): Xml {
  const unplaced = new Map(wanted.map((disk) => [placeOf(disk), disk]));
  const present = settingsOf(vm).map((live) => {
    const place = placeOf(diskOf(live));
    const disk = isIndependent(live) ? undefined : unplaced.get(place);
    if (disk) unplaced.delete(place);
    return diskSettings(live, disk, terms);
  });
  const added = [...unplaced.values()].map((disk) => diskSettings(undefined, disk, terms));
  return element("DiskSection", {}, [...present, ...added]);
}
