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

export const hardwareFields = {
  cpus: integer({
    min: 1,
    onChange: growsWith("cpuHotAddEnabled"),
    doc: "Virtual CPUs in all. They grow live with hot add; any other change restarts the VM.",
  }),
  cpuCores: integer({ min: 1, onChange: whileOff, doc: "Cores per socket. A change restarts the VM." }),
  memory: integer({
    min: 4,
    multipleOf: 4,
    onChange: growsWith("memoryHotAddEnabled"),
    doc: "In MB. It grows live with hot add; any other change restarts the VM.",
  }),
  cpuHotAddEnabled: boolean({ onChange: whileOff, doc: "Lets CPUs be added live. A change restarts the VM." }),
  memoryHotAddEnabled: boolean({ onChange: whileOff, doc: "Lets memory be added live. A change restarts the VM." }),
  cpuReservation: integer({ min: 0, doc: "Guaranteed CPU, in MHz." }),
  cpuLimit: integer({ min: -1, doc: "Most CPU, in MHz; -1 for no limit." }),
  cpuPriority: choice(PRIORITIES, { doc: "The claim on CPU when it is short." }),
  cpuShares: integer({ min: 0, dormant: unlessCustom("cpuPriority"), doc: "With the priority CUSTOM." }),
  memoryReservation: integer({ min: 0, doc: "Guaranteed memory, in MB." }),
  memoryLimit: integer({ min: -1, doc: "Most memory, in MB; -1 for no limit." }),
  memoryPriority: choice(PRIORITIES, { doc: "The claim on memory when it is short." }),
  memoryShares: integer({ min: 0, dormant: unlessCustom("memoryPriority"), doc: "With the priority CUSTOM." }),
  exposeHardwareVirtualization: boolean({
    onChange: whileOff,
    doc: "Lets the guest run VMs of its own. A change restarts the VM.",
  }),
  osType: xmlName({ public: true, onChange: whileOff, doc: "Such as `debian12_64Guest`. A change restarts the VM." }),
  hardwareVersion: caseless({
    normalize: (value) => value.trim().toLowerCase(),
    problem: (value) => (/^vmx-\d+$/.test(value) ? undefined : 'must look like "vmx-19"'),
    public: true,
    onChange: upgrades,
    doc: "Such as `vmx-19`. It can only be raised, which restarts the VM.",
  }),
  firmware: choice(["bios", "efi"], { onChange: whileOff, doc: "Needs API 37.1. A change restarts the VM." }),
  bootOptions: object(
    {
      bootDelay: integer({ min: 0, max: 10_000, doc: "Milliseconds before the boot starts." }),
      bootRetryEnabled: boolean({ doc: "Tries again when no boot device is found. Needs API 37.1." }),
      bootRetryDelay: integer({ min: 0, doc: "Milliseconds between those tries. Needs API 37.1." }),
      efiSecureBoot: boolean({ onChange: whileOff, doc: "Needs EFI firmware. A change restarts the VM." }),
      enterBiosSetupOnNextBoot: boolean({ role: "trigger", doc: "Stops the next boot in the firmware's setup." }),
    },
    { doc: "How the VM boots." },
  ),
  storageProfile: xmlName({ blankIsUnset: true, public: true, doc: "The storage profile's name." }),
  sizingPolicyId: policy({
    aliases: ["sizingPolicy"],
    onChange: resizes,
    doc: 'A sizing policy, or `""` for none or the VDC\'s default. The VM restarts unless it can take the new size live.',
  }),
  placementPolicyId: policy({
    aliases: ["placementPolicy"],
    doc: 'A placement policy, or `""` for none or the VDC\'s default.',
  }),
};
