import {
  boolean,
  type ChangeContext,
  child,
  choice,
  type Effect,
  hasUnknown,
  identifier,
  integer,
  members,
  object,
  type Value,
  type ValueMap,
  type Values,
  valueAt,
} from "../../../kit";
import { asNumber } from "../client/xml";
import { xmlName } from "./kinds";
import { whileOffIf } from "./restarts";

/** The server's number for each kind of bus. */
export const BUS_TYPES = { ide: 1, buslogic: 2, parallel: 3, sas: 4, paravirtual: 5, sata: 6, nvme: 7 } as const;

const whileOffForIde = whileOffIf(
  ({ args, path, from }) => (child(from, "busType") ?? child(valueAt(args, path.slice(0, 2)), "busType")) === "ide",
);

const whileOffForAttachedIde = whileOffIf(({ args, path, from, memo: { ide } }) => {
  const name = child(from, "name") ?? child(valueAt(args, path.slice(0, 2)), "name");
  return Array.isArray(ide) && ide.includes(String(name));
});

const grows = (change: ChangeContext): Effect =>
  Number(change.to) < Number(change.from)
    ? { refuse: "A disk cannot shrink. Declare its live size or more." }
    : whileOffForIde(change);

const fixed = { onChange: { refuse: "This is fixed when the disk is made. Declare the live value, or none." } };

export const diskFields = {
  busType: choice(Object.keys(BUS_TYPES) as (keyof typeof BUS_TYPES)[], {
    required: true,
    doc: "Changing an IDE disk restarts the VM.",
  }),
  busNumber: integer({ wire: asNumber("BusNumber", 0), required: true, min: 0, doc: "The controller." }),
  unitNumber: integer({ wire: asNumber("UnitNumber", 0), required: true, min: 0, doc: "The place on the controller." }),
  sizeInMb: integer({ wire: asNumber("SizeMb", 0), required: true, min: 1, onChange: grows, doc: "It can only grow." }),
  iops: integer({ min: 0, doc: "Reserved operations per second." }),
  storageProfile: xmlName({ blankIsUnset: true, public: true, doc: "The VM's by default." }),
  thinProvisioned: boolean({ ...fixed, doc: "True for a new disk." }),
  diskId: identifier({ wire: "DiskId", ...fixed, public: true, doc: "The server's number for the disk." }),
};

export type Disk = Values<typeof diskFields>;

export const placeOf = ({ busType, busNumber, unitNumber }: Disk): string =>
  `${busType} bus ${busNumber}, unit ${unitNumber}`;

const byPlace = { by: ["busType", "busNumber", "unitNumber"], releases: true, onChange: whileOffForIde };

/** Where it is not known which disks the VM was made with, the first on each kind of bus may be the one that it boots from. */
function isDataDisk(member: Value, { desired, live }: Record<"desired" | "live", ValueMap>): boolean {
  const disk = member as Disk;
  const { overrideTemplateDisks: overridden = [] } = desired;
  if (hasUnknown(overridden) || (overridden as Disk[]).some((other) => placeOf(other) === placeOf(disk))) return false;
  const given = live.templateDiskIds;
  return Array.isArray(given) ? !given.includes(disk.diskId ?? "") : disk.busNumber !== 0 || disk.unitNumber !== 0;
}

const attachmentFields = {
  name: xmlName({ required: true, doc: "The disk's name in the VDC." }),
  busNumber: integer({ min: 0, doc: "The controller. A change detaches the disk and attaches it again." }),
  unitNumber: integer({ min: 0, doc: "The place on the controller." }),
  sizeInMb: integer({
    onChange: { refuse: "An independent disk is not resized through a VM. Declare its live size, or none." },
    doc: "The disk's size.",
  }),
};

export type Attachment = Values<typeof attachmentFields>;

export const storageFields = {
  overrideTemplateDisks: members(object(diskFields), {
    ...byPlace,
    doc: "Changes disks that came with the template. Removing an entry leaves the disk as it is.",
  }),
  internalDisks: members(object(diskFields), {
    ...byPlace,
    deletable: isDataDisk,
    doc: "The same, but adds a disk that is missing. `exclusive` deletes the other data disks, with consent. As an output, every internal disk.",
  }),
  disks: members(object(attachmentFields), {
    by: ["name"],
    onChange: whileOffForAttachedIde,
    doc: "Independent disks to attach. Removing an entry detaches the disk, and never deletes it. Detaching an IDE disk restarts the VM.",
  }),
};

export const INTERNAL_DISKS = ["overrideTemplateDisks", "internalDisks"] as const;

export const internalDisksIn = (args: { overrideTemplateDisks?: Disk[]; internalDisks?: Disk[] }): Disk[] =>
  INTERNAL_DISKS.flatMap((field) => args[field] ?? []);
