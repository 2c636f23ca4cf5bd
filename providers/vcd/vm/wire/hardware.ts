import { toWire, type Value, type ValueMap, type Values } from "../../../../kit";
import {
  childOf,
  element,
  elementNames,
  inOrder,
  referenceTo,
  section,
  textOf,
  valuesIn,
  type Xml,
} from "../../client/xml";
import type { VmArgs } from "../fields";
import { bootFields, capabilityFields, policyFields, specFields } from "../hardware-fields";

export type Spec = Values<typeof specFields> & { readonly cpuType?: "VM32" | "VM64" };
export type PolicyField = keyof typeof policyFields;

/** By argument: the href of the policy to assign, or `null` for none. */
export type PolicyChanges = Partial<Record<PolicyField, string | null>>;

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

export function bootOptions(vm: Xml, changes: object): Xml {
  const order = [...elementNames(bootFields), "NetworkBootProtocol"];
  return element("BootOptions", {}, inOrder(order, childOf(vm, "BootOptions"), toWire(bootFields, changes)));
}

export function capabilities(vm: Xml, changes: object): Xml {
  const values = toWire(capabilityFields, { ...readHardware(vm), ...changes });
  return element("VmCapabilities", {}, inOrder(Object.keys(values), undefined, values));
}

export const POLICIES = Object.keys(policyFields) as PolicyField[];

const elementOf = (field: PolicyField): string => String(policyFields[field].options.wire);

/** The VM's reference to its policy. */
export const policyOf = (vm: Xml | undefined, field: PolicyField): Xml | undefined =>
  childOf(vm, "ComputePolicy", elementOf(field));

/** A policy that is left out would be unassigned, so both are always named. */
export function computePolicy(vm: Xml | undefined, changes: PolicyChanges = {}): Xml | undefined {
  const children = POLICIES.map((field) => {
    const { [field]: href = policyOf(vm, field)?.attrs.href } = changes;
    return referenceTo(elementOf(field), href);
  });
  return children.some(Boolean) ? element("ComputePolicy", {}, children) : undefined;
}
