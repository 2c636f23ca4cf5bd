import { toWire } from "../../../kit";
import type { Right } from "../client/rights";
import { element, leaf, referenceTo, textOf, type Xml } from "../client/xml";
import { internalDisksIn } from "./disk-fields";
import type { VmArgs } from "./fields";
import { specFields } from "./hardware-fields";
import type { Job } from "./job";
import type { Machine } from "./machine";
import type { References } from "./references";
import { rightsToReconfigure } from "./rights";
import { diskSection } from "./wire/disks";
import { bootOptions, capabilities, computePolicy, specSection } from "./wire/hardware";
import { writeNics } from "./write-nics";

interface Reconfiguration extends Partial<References>, Pick<Partial<VmArgs>, "name" | "description" | "bootOptions"> {
  spec?(vm: Xml): Xml;
}

/** The name, the description and the policies are always sent: the server would reset each one that is left out. */
function reconfigure(machine: Machine, changes: Reconfiguration, rights?: Right[]): Promise<void> {
  const body = machine.mergedIntoVm((vm) =>
    element("Vm", { name: changes.name ?? vm.attrs.name }, [
      leaf("Description", changes.description ?? textOf(vm, "Description")),
      changes.spec?.(vm),
      referenceTo("StorageProfile", changes.storageProfile),
      computePolicy(vm, changes.policies),
      changes.bootOptions && bootOptions(vm, changes.bootOptions),
    ]),
  );
  return machine.write("POST", "/action/reconfigureVm", "vm", body, rights);
}

/** The firmware needs a write of its own: before secure boot is turned on, and after it is turned off. */
async function writeFirmware({ machine, changed: { firmware } }: Job, to: "efi" | "bios"): Promise<void> {
  if (firmware === to) await reconfigure(machine, { spec: (vm) => specSection(vm, { firmware }) });
}

async function writeMain({ machine, changed: { firmware, ...changed }, references }: Job): Promise<void> {
  const disks = internalDisksIn(changed);
  const hasSpec = disks.length > 0 || Object.keys(toWire(specFields, changed)).length > 0;
  const others = [changed.name, changed.description, changed.storageProfile, changed.bootOptions];
  if (!hasSpec && [...others, ...Object.values(references.policies)].every((value) => value === undefined)) return;
  const spec = (vm: Xml): Xml =>
    specSection(vm, changed, disks.length > 0 ? diskSection(vm, disks, references.diskTerms) : undefined);
  await reconfigure(machine, { ...changed, ...references, ...(hasSpec && { spec }) }, rightsToReconfigure(changed));
}

async function writeSwitches({ machine, changed }: Job): Promise<void> {
  if (changed.cpuHotAddEnabled !== undefined || changed.memoryHotAddEnabled !== undefined) {
    const body = machine.mergedIntoVm((vm) => capabilities(vm, changed));
    await machine.write("PUT", "/vmCapabilities", "vmCapabilitiesSection", body);
  }
  const isNested = changed.exposeHardwareVirtualization;
  if (isNested === undefined) return;
  const writing = machine.write("POST", `/action/${isNested ? "enable" : "disable"}NestedHypervisor`);
  await machine.reach(({ attrs }) => attrs.nestedHypervisorEnabled === String(isNested), writing);
}

export async function writeHardware(job: Job): Promise<void> {
  await writeFirmware(job, "efi");
  await writeMain(job);
  await writeFirmware(job, "bios");
  await writeSwitches(job);
  await writeNics(job);
}
