import { toWire, type Value, type ValueMap, type Values } from "../../../../kit";
import type { Right } from "../../client/rights";
import {
  childOf,
  element,
  elementNames,
  inOrder,
  leaf,
  referenceTo,
  section,
  textOf,
  valuesIn,
  type Xml,
} from "../../client/xml";
import { internalDisksIn } from "../disk-fields";
import type { VmArgs } from "../fields";
import { bootFields, capabilityFields, specFields } from "../hardware-fields";
import type { Job, Machine } from "../machine";
import { rightsToReconfigure } from "../rights";
import type { References } from "../types";
import { diskSection } from "./disks";
import { writeNics } from "./nics";
import { computePolicy } from "./policies";

export type Spec = Values<typeof specFields> & { readonly cpuType?: "VM32" | "VM64" };
const ORDER = [
  "OsType",
  "Firmware",
  "NumCpus",
  "NumCoresPerSocket",
  "CpuResourceMhz",
  "MemoryResourceMb",
  "MediaSection",
  "DiskSection",
  "HardwareVersion",
  "VirtualCpuType",
  "TimeSyncWithHost",
];

const LIMITS = ["Reservation", "Limit", "SharesLevel", "Shares"];

export const readSpec = (vm: Xml): Spec => valuesIn(specFields, childOf(vm, "VmSpecSection"));

export const readHardware = (vm: Xml): Partial<VmArgs> => ({
  ...readSpec(vm),
  ...valuesIn(capabilityFields, childOf(vm, "VmCapabilities")),
  exposeHardwareVirtualization: vm.attrs.nestedHypervisorEnabled === "true",
  bootOptions: valuesIn(bootFields, childOf(vm, "BootOptions")),
  storageProfile: childOf(vm, "StorageProfile")?.attrs.name,
});

/** Once one of a resource's limits is set, all are sent. */
function resource(name: string, spec: Xml | undefined, changes: ValueMap): Xml {
  const live = childOf(spec, name);
  const given = (key: string): Value | undefined => changes[`${name}/${key}`];
  const setsLimits = LIMITS.some((key) => given(key) !== undefined);
  const filled = (key: string, usual: Value): Value | undefined =>
    given(key) ?? textOf(live, key) ?? (setsLimits ? usual : undefined);
  const values = {
    Configured: filled("Configured", 0) ?? 0,
    Reservation: filled("Reservation", 0),
    Limit: filled("Limit", -1),
    SharesLevel: filled("SharesLevel", "NORMAL"),
    Shares: filled("SharesLevel", "NORMAL") === "CUSTOM" ? given("Shares") : null,
  };
  return element(name, {}, inOrder(Object.keys(values), live, values));
}

/** @param disks left out unless disks change, since the server takes even unchanged ones for a change */
export function specSection(vm: Xml | undefined, changes: Spec, disks?: Xml): Xml {
  const live = childOf(vm, "VmSpecSection");
  const written = toWire(specFields, changes);
  const children = inOrder(ORDER, live, {
    ...written,
    CpuResourceMhz: resource("CpuResourceMhz", live, written),
    MemoryResourceMb: resource("MemoryResourceMb", live, written),
    DiskSection: disks ?? null,
    VirtualCpuType: changes.cpuType,
  });
  return section("VmSpecSection", children, { Modified: true });
}

function bootOptions(vm: Xml, changes: object): Xml {
  const order = [...elementNames(bootFields), "NetworkBootProtocol"];
  return element("BootOptions", {}, inOrder(order, childOf(vm, "BootOptions"), toWire(bootFields, changes)));
}

function capabilities(vm: Xml, changes: object): Xml {
  const values = toWire(capabilityFields, { ...readHardware(vm), ...changes });
  return element("VmCapabilities", {}, inOrder(Object.keys(values), undefined, values));
}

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

async function writeMain({ machine, changed: { firmware, ...changed }, dropped, references }: Job): Promise<void> {
  const disks = internalDisksIn(changed);
  const hasDisks = disks.length > 0 || dropped.length > 0;
  const hasSpec = hasDisks || Object.keys(toWire(specFields, changed)).length > 0;
  const others = [changed.name, changed.description, changed.storageProfile, changed.bootOptions];
  if (!hasSpec && [...others, ...Object.values(references.policies)].every((value) => value === undefined)) return;
  const spec = (vm: Xml): Xml =>
    specSection(vm, changed, hasDisks ? diskSection(vm, disks, references.diskTerms, dropped) : undefined);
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
