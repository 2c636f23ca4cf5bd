import {
  childOf,
  childrenOf,
  element,
  flagOf,
  inOrder,
  numberOf,
  referenceTo,
  valuesIn,
  type Xml,
} from "../../client/xml";
import { type Attachment, BUS_TYPES, type Disk, diskFields, placeOf } from "../disk-fields";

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

/** Every disk that the VM has, since one that is left out is deleted, and then the new ones. */
export function diskSection(vm: Xml | undefined, desired: readonly Disk[], terms: DiskTerms): Xml {
  const unplaced = new Map(desired.map((disk) => [placeOf(disk), disk]));
  const present = settingsOf(vm).map((live) => {
    const place = placeOf(diskOf(live));
    const disk = isIndependent(live) ? undefined : unplaced.get(place);
    if (disk) unplaced.delete(place);
    return diskSettings(live, disk, terms);
  });
  const added = [...unplaced.values()].map((disk) => diskSettings(undefined, disk, terms));
  return element("DiskSection", {}, [...present, ...added]);
}
