import type { Right } from "../client/rights";
import type { Xml } from "../client/xml";
import type { Job } from "./job";
import type { Machine } from "./machine";
import { rightsToReconfigure } from "./rights";
import { diskSection } from "./wire/disks";
import { bootOptions, capabilities, type Reconfiguration, readCapabilities, reconfiguration } from "./wire/settings";
import { SPEC_FIELDS, specSection } from "./wire/spec";
import { writeNics } from "./write-nics";

function reconfigure(machine: Machine, changesTo: (vm: Xml) => Reconfiguration, rights?: Right[]): Promise<void> {
  const body = machine.mergedIntoVm((vm) => reconfiguration(vm, changesTo(vm)));
  return machine.write("POST", "/action/reconfigureVm", "vm", body, rights);
}

/** The firmware needs a write of its own: before secure boot is turned on, and after it is turned off. */
async function writeFirmware({ machine, changed: { firmware } }: Job, to: "efi" | "bios"): Promise<void> {
  if (firmware === to) await reconfigure(machine, (vm) => ({ spec: specSection(vm, { firmware }) }));
}

async function writeMain({ machine, changed, references }: Job): Promise<void> {
  const { name, description, overrideTemplateDisks, internalDisks } = changed;
  const { storageProfile, policies } = references;
  const hasDisks = overrideTemplateDisks !== undefined || internalDisks !== undefined;
  const hasSpec = hasDisks || SPEC_FIELDS.some((field) => changed[field] !== undefined);
  const others = [name, description, storageProfile, changed.bootOptions, ...Object.values(policies)];
  if (!hasSpec && others.every((value) => value === undefined)) return;

  const disks = [...(overrideTemplateDisks ?? []), ...(internalDisks ?? [])];
  await reconfigure(
    machine,
    (vm) => {
      const section = hasDisks ? diskSection(vm, disks, references.diskTerms) : undefined;
      return {
        name,
        description,
        storageProfile,
        policies,
        spec: hasSpec ? specSection(vm, { ...changed, firmware: undefined }, section) : undefined,
        boot: changed.bootOptions && bootOptions(vm, changed.bootOptions),
      };
    },
    rightsToReconfigure(changed),
  );
}

async function writeSwitches({ machine, changed }: Job): Promise<void> {
  if (changed.cpuHotAddEnabled !== undefined || changed.memoryHotAddEnabled !== undefined) {
    const body = machine.mergedIntoVm((vm) => capabilities({ ...readCapabilities(vm), ...changed }));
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
