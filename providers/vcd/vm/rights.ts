import type { Right } from "../client/rights";
import { internalDisksIn } from "./disk-fields";
import type { VmArgs } from "./fields";

const BY_PATH: readonly (readonly [RegExp, ...Right[]])[] = [
  [/^$/, "delete"],
  [/^\/metadata/, "properties"],
  [/power|deploy/, "power"],
  [/networkConnection/, "network"],
  [/^\/disk/, "disks"],
  [/consolidate/, "consolidate"],
  [/NestedHypervisor/, "cpu"],
  [/guestCustomization/, "properties", "passwords"],
  [/virtualHardware/, "extraConfig"],
  [/securityTags/, "tags"],
];

/** The rights that a write to this path below a VM needs. */
export function rightsFor(path: string): Right[] {
  const [, ...rights] = BY_PATH.find(([pattern]) => pattern.test(path)) ?? [path, "properties"];
  return rights;
}

const BY_FIELD: readonly (readonly [RegExp, Right])[] = [
  [/^(name|description|osType|hardwareVersion|storageProfile)$/, "properties"],
  [/^cpu(?!HotAdd)/, "cpu"],
  [/^memory(?!HotAdd)/, "memory"],
  [/Disks$/, "disks"],
  [/PolicyId$/, "policy"],
  [/^bootOptions$/, "bootOptions"],
];

/** The rights that it takes to reconfigure a VM with these changes. */
export function rightsToReconfigure(changed: Partial<VmArgs>): Right[] {
  const fields = Object.entries(changed).flatMap(([field, value]) => (value === undefined ? [] : field));
  const rights = BY_FIELD.flatMap(([pattern, right]) => (fields.some((field) => pattern.test(field)) ? right : []));
  const setsIops = internalDisksIn(changed).some((disk) => disk.iops);
  return setsIops ? [...rights, "iops"] : rights;
}
