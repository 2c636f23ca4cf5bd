import { demand, HalfApplied } from "../errors";
import { byReference, VCD_IDS } from "../ids";
import type { Allocation, Policy, Vm } from "../model";
import type { Server } from "../server";
import type { Xml } from "../xml";
import { writeDisks } from "./disks";
import { demandOff } from "./power";

export const HARDWARE_VERSIONS = Array.from({ length: 12 }, (_, n) => `vmx-${10 + n}`);

export type Size = Pick<Vm, "cpus" | "cpuCores" | "memory">;

/** What a sizing policy fixes wins over what was asked for. */
function underPolicy(server: Server, vm: Vm, size: Size): Size {
  const policy = byReference(server.policies, vm.sizingPolicyId);
  return {
    cpus: policy?.cpuCount ?? size.cpus,
    cpuCores: policy?.coresPerSocket ?? size.cpuCores,
    memory: policy?.memory ?? size.memory,
  };
}

export function isCompliant(server: Server, vm: Vm): boolean {
  const { cpus, cpuCores, memory } = underPolicy(server, vm, vm);
  return cpus === vm.cpus && cpuCores === vm.cpuCores && memory === vm.memory;
}

function needsPowerOff(vm: Vm, size: Size): string | undefined {
  if (size.cpuCores !== vm.cpuCores) return "The number of cores per socket";
  if (size.cpus < vm.cpus || (size.cpus > vm.cpus && !vm.cpuHotAdd)) return "The number of CPUs";
  if (size.memory < vm.memory || (size.memory > vm.memory && !vm.memoryHotAdd)) return "The memory size";
  return undefined;
}

export function resize(server: Server, vm: Vm, asked: Partial<Size>): void {
  const size = underPolicy(server, vm, {
    cpus: asked.cpus ?? vm.cpus,
    cpuCores: asked.cpuCores ?? vm.cpuCores,
    memory: asked.memory ?? vm.memory,
  });
  demand(
    size.cpus > 0 && size.cpuCores > 0 && size.cpus % size.cpuCores === 0,
    "The number of CPUs must be a multiple of the cores per socket.",
  );
  demand(size.memory > 0 && size.memory % 4 === 0, "The memory size must be a multiple of 4 MB.");
  const obstacle = needsPowerOff(vm, size);
  if (obstacle) demandOff(vm, obstacle);
  Object.assign(vm, size);
}

export function writePolicies(server: Server, vm: Vm, section: Xml | undefined): void {
  if (!section) {
    if (!isCompliant(server, vm)) vm.sizingPolicyId = VCD_IDS.defaultSizing;
    return;
  }
  const read = (name: string, sizing: boolean): Policy | undefined => {
    const href = section.href(name);
    const policy = byReference(server.policies, href);
    demand(!href || policy?.isSizingOnly === sizing, `${href} is not a ${name} of this VDC.`);
    return policy;
  };
  vm.sizingPolicyId = read("VmSizingPolicy", true)?.id;
  vm.placementPolicyId = read("VmPlacementPolicy", false)?.id;
  demand(vm.sizingPolicyId || vm.placementPolicyId, "A VM needs a sizing policy or a placement policy.");
  const obstacle = vm.deployed && needsPowerOff(vm, underPolicy(server, vm, vm));
  if (obstacle) throw new HalfApplied(`${obstacle} cannot be changed in the current state (Powered on).`);
}

export function writeSpec(server: Server, vm: Vm, section: Xml): void {
  const cpus = section.integer("NumCpus");
  const cpuCores = section.integer("NumCoresPerSocket");
  demand((cpus === undefined) === (cpuCores === undefined), "NumCpus and NumCoresPerSocket must be given together.");
  resize(server, vm, { cpus, cpuCores, memory: section.child("MemoryResourceMb")?.integer("Configured") });
  vm.cpuAllocation = readAllocation(section.child("CpuResourceMhz"), vm.cpuAllocation);
  vm.memoryAllocation = readAllocation(section.child("MemoryResourceMb"), vm.memoryAllocation);
  demand(vm.memoryAllocation.reservation <= vm.memory, "The memory reservation exceeds the memory size.");

  const osType = section.text("OsType") || vm.osType;
  const firmware = section.text("Firmware") || vm.firmware;
  const hardwareVersion = section.text("HardwareVersion") ?? "";
  demand(/^\w+Guest(64)?$/.test(osType), `Unknown operating system type "${osType}".`);
  demand(["bios", "efi"].includes(firmware), `Invalid firmware "${firmware}".`);
  demand(
    firmware === "efi" || !vm.bootOptions.EfiSecureBootEnabled,
    "Secure boot must be disabled before the firmware is changed to BIOS.",
  );
  demand(HARDWARE_VERSIONS.includes(hardwareVersion), `Unsupported hardware version "${hardwareVersion}".`);
  demand(hardwareVersion >= vm.hardwareVersion, "The hardware version cannot be downgraded.");
  if (osType !== vm.osType) demandOff(vm, "The operating system type");
  if (firmware !== vm.firmware) demandOff(vm, "The firmware");
  if (hardwareVersion !== vm.hardwareVersion) demandOff(vm, "The hardware version");
  Object.assign(vm, { osType, firmware, hardwareVersion });
  const disks = section.child("DiskSection");
  if (disks) writeDisks(server, vm, disks);
}

function readAllocation(xml: Xml | undefined, old: Allocation): Allocation {
  if (!xml) return old;
  const [reservation, limit, sharesLevel, shares] = [
    xml.integer("Reservation"),
    xml.integer("Limit"),
    xml.text("SharesLevel"),
    xml.integer("Shares"),
  ];
  if ([reservation, limit, sharesLevel, shares].every((value) => value === undefined)) return old;
  demand(
    reservation !== undefined && limit !== undefined && sharesLevel,
    `${xml.name} needs Reservation, Limit and SharesLevel together.`,
  );
  demand(
    ["LOW", "NORMAL", "HIGH", "CUSTOM"].includes(sharesLevel),
    `cvc-enumeration-valid: Value '${sharesLevel}' is not a shares level.`,
  );
  demand(sharesLevel !== "CUSTOM" || shares !== undefined, "The shares level CUSTOM needs Shares.");
  demand(
    reservation >= 0 && (limit === -1 || limit >= reservation),
    `The reservation in ${xml.name} must lie between 0 and the limit.`,
  );
  return { reservation, limit, sharesLevel, shares: sharesLevel === "CUSTOM" ? (shares ?? 0) : 0 };
}

export function writeCapabilities(vm: Vm, section: Xml): void {
  const cpuHotAdd = section.flag("CpuHotAddEnabled") ?? false;
  const memoryHotAdd = section.flag("MemoryHotAddEnabled") ?? false;
  if (cpuHotAdd !== vm.cpuHotAdd || memoryHotAdd !== vm.memoryHotAdd) demandOff(vm, "Hot add");
  Object.assign(vm, { cpuHotAdd, memoryHotAdd });
}

/** `firmware` is the one from before this request: secure boot cannot arrive together with EFI. */
export function writeBootOptions(vm: Vm, section: Xml, firmware: string): void {
  const old = vm.bootOptions;
  const next = {
    BootDelay: section.integer("BootDelay") ?? old.BootDelay,
    EnterBIOSSetup: section.flag("EnterBIOSSetup") ?? old.EnterBIOSSetup,
    BootRetryEnabled: section.flag("BootRetryEnabled") ?? old.BootRetryEnabled,
    BootRetryDelay: section.integer("BootRetryDelay") ?? old.BootRetryDelay,
    EfiSecureBootEnabled: section.flag("EfiSecureBootEnabled") ?? old.EfiSecureBootEnabled,
    NetworkBootProtocol: section.text("NetworkBootProtocol") ?? old.NetworkBootProtocol,
  };
  demand(next.BootDelay >= 0 && next.BootDelay <= 10_000, "The boot delay must be between 0 and 10000 ms.");
  demand(
    !next.EfiSecureBootEnabled || (firmware === "efi" && vm.firmware === "efi"),
    "Secure boot needs EFI firmware.",
  );
  if (next.EfiSecureBootEnabled !== old.EfiSecureBootEnabled) demandOff(vm, "Secure boot");
  vm.bootOptions = next;
}
