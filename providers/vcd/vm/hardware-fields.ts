import {
  boolean,
  type ChangeContext,
  caseless,
  choice,
  type Effect,
  integer,
  object,
  type ValueMap,
} from "../../../kit";
import { asFlag, asNumber } from "../client/xml";
import { policy, xmlName } from "./kinds";
import { growsWith, whileOff } from "./restarts";

const PRIORITIES = ["LOW", "NORMAL", "HIGH", "CUSTOM"] as const;

const unlessCustom = (priority: string) => (values: ValueMap) =>
  (values[priority] ?? "CUSTOM") === "CUSTOM" ? undefined : `The server computes shares unless ${priority} is CUSTOM.`;

const versionOf = (value: unknown): number => Number(String(value).replace(/^vmx-/i, ""));

const upgrades = (change: ChangeContext): Effect =>
  versionOf(change.to) < versionOf(change.from)
    ? { refuse: "A hardware version cannot be lowered." }
    : whileOff(change);

/** Only the update can look up whether the policy shrinks the VM, so the preview expects the worst without refusing. */
const resizes = (change: ChangeContext): Effect => (whileOff(change) === "restart" ? "restart" : "update");

const restarts = (doc: string) => ({ onChange: whileOff, doc: `${doc} A change restarts the VM.` });

const allocation = (element: string, noun: string, unit: string, dormant: ReturnType<typeof unlessCustom>) => ({
  reservation: integer({ wire: asNumber(`${element}/Reservation`), min: 0, doc: `Guaranteed ${noun}, in ${unit}.` }),
  limit: integer({ wire: asNumber(`${element}/Limit`), min: -1, doc: `Most ${noun}, in ${unit}; -1 for no limit.` }),
  priority: choice(PRIORITIES, { wire: `${element}/SharesLevel`, doc: `The claim on ${noun} when it is short.` }),
  shares: integer({ wire: asNumber(`${element}/Shares`), min: 0, dormant, doc: "With the priority CUSTOM." }),
});
const cpu = allocation("CpuResourceMhz", "CPU", "MHz", unlessCustom("cpuPriority"));
const memory = allocation("MemoryResourceMb", "memory", "MB", unlessCustom("memoryPriority"));

export const specFields = {
  cpus: integer({
    wire: asNumber("NumCpus"),
    min: 1,
    onChange: growsWith("cpuHotAddEnabled"),
    doc: "Virtual CPUs in all. They grow live with hot add; any other change restarts the VM.",
  }),
  cpuCores: integer({ wire: asNumber("NumCoresPerSocket"), min: 1, ...restarts("Cores per socket.") }),
  memory: integer({
    wire: asNumber("MemoryResourceMb/Configured"),
    min: 4,
    multipleOf: 4,
    onChange: growsWith("memoryHotAddEnabled"),
    doc: "In MB. It grows live with hot add; any other change restarts the VM.",
  }),
  cpuReservation: cpu.reservation,
  cpuLimit: cpu.limit,
  cpuPriority: cpu.priority,
  cpuShares: cpu.shares,
  memoryReservation: memory.reservation,
  memoryLimit: memory.limit,
  memoryPriority: memory.priority,
  memoryShares: memory.shares,
  osType: xmlName({ wire: "OsType", public: true, ...restarts("Such as `debian12_64Guest`.") }),
  hardwareVersion: caseless({
    wire: "HardwareVersion",
    normalize: (value) => value.trim().toLowerCase(),
    problem: (value) => (/^vmx-\d+$/.test(value) ? undefined : 'must look like "vmx-19"'),
    public: true,
    onChange: upgrades,
    doc: "Such as `vmx-19`. It can only be raised, which restarts the VM.",
  }),
  firmware: choice(["bios", "efi"], { wire: "Firmware", ...restarts("Needs API 37.1.") }),
};

export const capabilityFields = {
  memoryHotAddEnabled: boolean({ wire: asFlag("MemoryHotAddEnabled"), ...restarts("Lets memory be added live.") }),
  cpuHotAddEnabled: boolean({ wire: asFlag("CpuHotAddEnabled"), ...restarts("Lets CPUs be added live.") }),
};

/** In the order of the server's schema. */
export const bootFields = {
  bootDelay: integer({
    wire: asNumber("BootDelay", 0),
    min: 0,
    max: 10_000,
    doc: "Milliseconds before the boot starts.",
  }),
  enterBiosSetupOnNextBoot: boolean({
    wire: { name: "EnterBIOSSetup", read: () => undefined },
    role: "trigger",
    doc: "Stops the next boot in the firmware's setup.",
  }),
  bootRetryEnabled: boolean({
    wire: asFlag("BootRetryEnabled"),
    doc: "Tries again when no boot device is found. Needs API 37.1.",
  }),
  bootRetryDelay: integer({
    wire: asNumber("BootRetryDelay", 0),
    min: 0,
    doc: "Milliseconds between those tries. Needs API 37.1.",
  }),
  efiSecureBoot: boolean({ wire: asFlag("EfiSecureBootEnabled"), ...restarts("Needs EFI firmware.") }),
};

export const policyFields = {
  placementPolicyId: policy({
    wire: "VmPlacementPolicy",
    aliases: ["placementPolicy"],
    doc: 'A placement policy, or `""` for none or the VDC\'s default.',
  }),
  sizingPolicyId: policy({
    wire: "VmSizingPolicy",
    aliases: ["sizingPolicy"],
    onChange: resizes,
    doc: 'A sizing policy, or `""` for none or the VDC\'s default. The VM restarts unless it can take the new size live.',
  }),
};

export const hardwareFields = {
  ...specFields,
  ...capabilityFields,
  exposeHardwareVirtualization: boolean({ ...restarts("Lets the guest run VMs of its own.") }),
  bootOptions: object(bootFields, { doc: "How the VM boots." }),
  storageProfile: xmlName({ blankIsUnset: true, public: true, doc: "The storage profile's name." }),
  ...policyFields,
};
