import { findDisk, findStorageProfile } from "../client/lookups";
import { element, leaf } from "../client/xml";
import { entryChanges } from "./changes";
import type { Attachment } from "./disk-fields";
import type { Machine } from "./machine";
import { assignSlots } from "./nic-slots";
import type { Job } from "./update";
import { diskSection, type PresentAttachment } from "./wire/disks";
import { networkSection, pinningPoolAddresses, readNics } from "./wire/nics";
import { referenceTo } from "./wire/section";
import { bootOptions, capabilities, type Reconfiguration, reconfiguration } from "./wire/settings";
import { SPEC_FIELDS, specSection } from "./wire/spec";

async function reconfigure(machine: Machine, changes: Reconfiguration): Promise<void> {
  await machine.write("POST", "/action/reconfigureVm", "vm", reconfiguration(await machine.current(), changes));
}

/** The firmware needs a write of its own: before secure boot is turned on, and after it is turned off. */
async function writeFirmware({ machine, changed: { firmware } }: Job, to: "efi" | "bios"): Promise<void> {
  if (firmware === to) await reconfigure(machine, { spec: specSection(await machine.current(), { firmware }) });
}

async function writeMain({ machine, changed, references, raw }: Job): Promise<void> {
  const { name, description, overrideTemplateDisks, internalDisks } = changed;
  const { storageProfile, policies } = references;
  const hasDisks = overrideTemplateDisks !== undefined || internalDisks !== undefined;
  const hasSpec = hasDisks || SPEC_FIELDS.some((field) => changed[field] !== undefined);
  const others = [name, description, storageProfile, changed.bootOptions, ...Object.values(policies)];
  if (!hasSpec && others.every((value) => value === undefined)) return;

  const vm = await machine.current();
  const disks = [...(overrideTemplateDisks ?? []), ...(internalDisks ?? [])];
  const section = hasDisks ? diskSection(vm, disks, (profile) => findStorageProfile(raw.vdc, profile)) : undefined;
  await reconfigure(machine, {
    name,
    description,
    storageProfile,
    policies,
    spec: hasSpec ? specSection(vm, { ...changed, firmware: undefined }, section) : undefined,
    boot: changed.bootOptions && bootOptions(vm, changed.bootOptions),
  });
}

async function writeSwitches({ machine, changed, live }: Job): Promise<void> {
  if (changed.cpuHotAddEnabled !== undefined || changed.memoryHotAddEnabled !== undefined)
    await machine.write("PUT", "/vmCapabilities", "vmCapabilitiesSection", capabilities({ ...live, ...changed }));
  const isNested = changed.exposeHardwareVirtualization;
  if (isNested !== undefined) await machine.write("POST", `/action/${isNested ? "enable" : "disable"}NestedHypervisor`);
}

async function writeNics({ machine, changed: { networks }, raw }: Job): Promise<void> {
  if (!networks) return;
  const present = readNics(raw.vm);
  const { slots, removed } = assignSlots(present, networks);
  const put = (some: typeof slots): Promise<void> =>
    machine.write("PUT", "/networkConnectionSection/", "networkConnectionSection", networkSection(some));
  // An index cannot take an adapter of another type until it has been empty.
  const emptied = removed.filter(({ index }) => slots.some((slot) => slot.index === index));
  const staying = present.filter((nic) => !emptied.includes(nic));
  const asItIs = (nic: (typeof present)[number]): (typeof slots)[number] => ({
    index: nic.index,
    wanted: { name: nic.name },
    former: nic,
  });
  if (emptied.length > 0) await put(staying.map(asItIs));
  const pinned = slots.map((slot) => {
    const { former, index } = slot;
    return former && (former.index !== index || emptied.includes(former)) ? pinningPoolAddresses(slot) : slot;
  });
  if (pinned.some((slot, at) => slot !== slots[at])) await put(pinned);
  await put(slots);
}

const byName = <T extends Attachment>(disks: readonly T[]): Map<string, T> =>
  new Map(disks.map((disk) => [disk.name, disk]));

function attachmentChanges(
  present: readonly PresentAttachment[],
  wanted: readonly Attachment[] | undefined,
): { detach: PresentAttachment[]; attach: Attachment[] } {
  const hasMoved = (a: Attachment, b: Attachment): boolean =>
    a.busNumber !== b.busNumber || a.unitNumber !== b.unitNumber;
  const changes = entryChanges<Attachment>(byName(present), byName(wanted ?? present), hasMoved);
  return {
    detach: present.filter(({ name }) => changes.has(name)),
    attach: [...changes.values()].flatMap((disk) => disk ?? []),
  };
}

export function moveDisk(machine: Machine, action: "attach" | "detach", href: string, at?: Attachment): Promise<void> {
  const children = [referenceTo("Disk", href), leaf("BusNumber", at?.busNumber), leaf("UnitNumber", at?.unitNumber)];
  const body = element("DiskAttachOrDetachParams", {}, children);
  return machine.write("POST", `/disk/action/${action}`, "diskAttachOrDetachParams", body);
}

export async function writeHardware(job: Job): Promise<void> {
  const { machine, raw, changed, context } = job;
  const { attach, detach } = attachmentChanges(raw.attachments, changed.disks);
  for (const { href } of detach) await moveDisk(machine, "detach", href);
  await writeFirmware(job, "efi");
  await writeMain(job);
  await writeFirmware(job, "bios");
  await writeSwitches(job);
  await writeNics(job);
  for (const disk of attach)
    await moveDisk(machine, "attach", await findDisk(context.client, raw.vdc, disk.name), disk);
}
