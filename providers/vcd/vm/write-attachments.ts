import { isSameId } from "../client/ids";
import { findDisk } from "../client/lookups";
import { element, leaf, referenceTo, type Xml } from "../client/xml";
import type { Attachment } from "./disk-fields";
import type { Job } from "./job";
import { afterFailure, type Machine } from "./machine";
import { type PresentAttachment, readAttachments } from "./wire/disks";

export function moveDisk(machine: Machine, action: "attach" | "detach", href: string, at?: Attachment): Promise<void> {
  const children = [referenceTo("Disk", href), leaf("BusNumber", at?.busNumber), leaf("UnitNumber", at?.unitNumber)];
  const body = element("DiskAttachOrDetachParams", {}, children);
  const isDone = (vm: Xml): boolean =>
    readAttachments(vm).some((disk) => isSameId(disk.href, href)) === (action === "attach");
  return machine.reach(isDone, machine.write("POST", `/disk/action/${action}`, "diskAttachOrDetachParams", body));
}

type Place = Pick<Attachment, "busNumber" | "unitNumber">;

const isAt = (disk: Place, { busNumber = 0, unitNumber }: Place): boolean =>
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
