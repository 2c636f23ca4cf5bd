import { childOf, element, textOf, type Xml } from "../../client/xml";
import type { VmArgs } from "../fields";
import { inOrder, numberOf, section } from "./section";

export const SPEC_FIELDS = [
  "osType",
  "hardwareVersion",
  "cpus",
  "cpuCores",
  "memory",
  "cpuReservation",
  "cpuLimit",
  "cpuPriority",
  "cpuShares",
  "memoryReservation",
  "memoryLimit",
  "memoryPriority",
  "memoryShares",
] as const;

export type Spec = Pick<VmArgs, (typeof SPEC_FIELDS)[number] | "firmware"> & { readonly cpuType?: "VM32" | "VM64" };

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

export function readSpec(vm: Xml): Spec {
  const spec = childOf(vm, "VmSpecSection");
  const cpu = childOf(spec, "CpuResourceMhz");
  const memory = childOf(spec, "MemoryResourceMb");
  return {
    osType: textOf(spec, "OsType"),
    firmware: textOf(spec, "Firmware") as Spec["firmware"],
    hardwareVersion: textOf(spec, "HardwareVersion"),
    cpus: numberOf(spec, "NumCpus"),
    cpuCores: numberOf(spec, "NumCoresPerSocket"),
    memory: numberOf(memory, "Configured"),
    cpuReservation: numberOf(cpu, "Reservation"),
    cpuLimit: numberOf(cpu, "Limit"),
    cpuPriority: textOf(cpu, "SharesLevel") as Spec["cpuPriority"],
    cpuShares: numberOf(cpu, "Shares"),
    memoryReservation: numberOf(memory, "Reservation"),
    memoryLimit: numberOf(memory, "Limit"),
    memoryPriority: textOf(memory, "SharesLevel") as Spec["memoryPriority"],
    memoryShares: numberOf(memory, "Shares"),
  };
}

function resource(name: string, live: Xml | undefined, kind: "cpu" | "memory", changes: Spec): Xml {
  const limits = {
    Reservation: changes[`${kind}Reservation`],
    Limit: changes[`${kind}Limit`],
    SharesLevel: changes[`${kind}Priority`],
    Shares: changes[`${kind}Shares`],
  };
  const setsLimits = Object.values(limits).some((value) => value !== undefined);
  const filled = (key: keyof typeof limits, fallback: number | string): number | string | undefined =>
    limits[key] ?? textOf(live, key) ?? (setsLimits ? fallback : undefined);
  const level = filled("SharesLevel", "NORMAL");
  return element(
    name,
    {},
    inOrder(["Configured", ...Object.keys(limits)], live, {
      Configured: (kind === "memory" ? changes.memory : undefined) ?? textOf(live, "Configured") ?? 0,
      Reservation: filled("Reservation", 0),
      Limit: filled("Limit", -1),
      SharesLevel: level,
      Shares: level === "CUSTOM" ? limits.Shares : null,
    }),
  );
}

/** @param disks left out unless disks change, since the server takes even unchanged ones for a change */
export function specSection(vm: Xml | undefined, changes: Spec, disks?: Xml): Xml {
  const live = childOf(vm, "VmSpecSection");
  const children = inOrder(ORDER, live, {
    OsType: changes.osType,
    Firmware: changes.firmware,
    NumCpus: changes.cpus,
    NumCoresPerSocket: changes.cpuCores,
    CpuResourceMhz: resource("CpuResourceMhz", childOf(live, "CpuResourceMhz"), "cpu", changes),
    MemoryResourceMb: resource("MemoryResourceMb", childOf(live, "MemoryResourceMb"), "memory", changes),
    DiskSection: disks ?? null,
    HardwareVersion: changes.hardwareVersion,
    VirtualCpuType: changes.cpuType,
  });
  return section("VmSpecSection", children, { Modified: true });
}
