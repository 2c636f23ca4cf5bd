import { isDeepStrictEqual } from "node:util";
import { ApiError } from "./errors";
import type { Vm } from "./model";
import type { Operation } from "./tasks";

const VAPP_USER = [
  "Organization vDC Compute Policy: View",
  "Organization vDC Named Disk: View Properties",
  "vApp Template / Media: View",
  "vApp Template: Checkout",
  "vApp: Copy",
  "vApp: Delete",
  "vApp: Edit Properties",
  "vApp: Edit VM Network",
  "vApp: Edit VM Properties",
  "vApp: Manage VM Password Settings",
  "vApp: Power Operations",
] as const;

const VAPP_AUTHOR = [
  ...VAPP_USER,
  "Catalog: View Private and Shared Catalogs",
  "Organization vDC Disk: View IOPS",
  "Organization vDC Named Disk: Create",
  "Organization vDC Named Disk: Delete",
  "Organization vDC Named Disk: Edit Properties",
  "vApp: Create / Reconfigure",
  "vApp: Edit VM CPU",
  "vApp: Edit VM Compute Policy",
  "vApp: Edit VM Hard Disk",
  "vApp: Edit VM Memory",
  "vApp: VM Boot Options",
] as const;

/** What lets a user see every vApp, and find that out. */
export const ADMINISTRATOR_VIEW = ["General: Administrator View", "Right: View"] as const;

const ORGANIZATION_ADMINISTRATOR = [
  ...VAPP_AUTHOR,
  ...ADMINISTRATOR_VIEW,
  "Catalog: View Published Catalogs",
  "Organization vDC Disk: Edit IOPS",
  "Organization vDC Shared Named Disk: Create",
  "Security Tag Edit",
  "vApp: Allow All Extra Config",
  "vApp: VM Migrate, Force Undeploy, Relocate, Consolidate",
] as const;

export type Right = (typeof ORGANIZATION_ADMINISTRATOR)[number];

/** The predefined roles, with those of their rights that bear on VMs, vApps and disks. */
export const ROLES = {
  "Organization Administrator": ORGANIZATION_ADMINISTRATOR,
  "vApp Author": VAPP_AUTHOR,
  "vApp User": VAPP_USER,
  "Console Access Only": ["vApp: Manage VM Password Settings"],
} as const satisfies Record<string, readonly Right[]>;

export type Role = keyof typeof ROLES;

/** Enough to make a VM from a template, set its size, disks, NICs and guest, and delete it. */
export const LEAST_RIGHTS: readonly Right[] = [
  "Catalog: View Private and Shared Catalogs",
  "Catalog: View Published Catalogs",
  "vApp Template / Media: View",
  "vApp Template: Checkout",
  "vApp: Create / Reconfigure",
  "vApp: Delete",
  "vApp: Edit VM CPU",
  "vApp: Edit VM Hard Disk",
  "vApp: Edit VM Memory",
  "vApp: Edit VM Network",
  "vApp: Edit VM Properties",
  "vApp: Manage VM Password Settings",
  "vApp: Power Operations",
];

/** Whether the user of a request has a right. */
export type May = (right: Right) => boolean;

/** The server names a right by a code of its own, and not as a role lists it. */
export function demandRight(may: May, right: Right | undefined): void {
  if (right === undefined || may(right)) return;
  const code = right.toUpperCase().replace(/[^A-Z]+/g, "_");
  throw new ApiError(
    403,
    "ACCESS_TO_RESOURCE_IS_FORBIDDEN",
    `Either you need some or all of the following rights [${code}] to perform this operation or the target entity is invalid.`,
  );
}

/** The right that a request needs, whatever it changes. */
export const RIGHT_TO_START: Partial<Record<Operation, Right>> = {
  deleteVapp: "vApp: Delete",
  vappNetworks: "vApp: Edit Properties",
  vappLease: "vApp: Edit Properties",
  createDisk: "Organization vDC Named Disk: Create",
  updateDisk: "Organization vDC Named Disk: Edit Properties",
  deleteDisk: "Organization vDC Named Disk: Delete",
  nics: "vApp: Edit VM Network",
  customization: "vApp: Edit VM Properties",
  capabilities: "vApp: Edit VM Properties",
  nestedHypervisor: "vApp: Edit VM CPU",
  guestProperties: "vApp: Edit VM Properties",
  metadata: "vApp: Edit VM Properties",
  media: "vApp: Edit VM Properties",
  attachDisk: "vApp: Edit VM Hard Disk",
  detachDisk: "vApp: Edit VM Hard Disk",
  consolidate: "vApp: VM Migrate, Force Undeploy, Relocate, Consolidate",
  powerOn: "vApp: Power Operations",
  powerOff: "vApp: Power Operations",
  reboot: "vApp: Power Operations",
  undeploy: "vApp: Power Operations",
};

/** The parts of a VM that change only with a right, whichever request changes them. */
const GUARDED: [Right, (vm: Vm) => unknown][] = [
  ["vApp: Edit VM Compute Policy", (vm) => [vm.sizingPolicyId, vm.placementPolicyId]],
  ["vApp: Edit VM CPU", (vm) => [vm.cpus, vm.cpuCores, vm.cpuAllocation]],
  ["vApp: Edit VM Memory", (vm) => [vm.memory, vm.memoryAllocation]],
  ["vApp: Edit VM Hard Disk", (vm) => vm.disks.map((disk) => [disk.diskId, disk.sizeMb, disk.storageProfile])],
  ["Organization vDC Disk: Edit IOPS", (vm) => vm.disks.flatMap(({ iops }) => iops || [])],
  ["vApp: Edit VM Network", (vm) => vm.nics],
  [
    "vApp: Edit VM Properties",
    (vm) => [vm.name, vm.description, vm.osType, vm.firmware, vm.hardwareVersion, vm.storageProfile],
  ],
  ["vApp: VM Boot Options", (vm) => vm.bootOptions],
  ["vApp: Allow All Extra Config", (vm) => vm.extraConfig],
  [
    "vApp: Manage VM Password Settings",
    ({ customization: { AdminPasswordEnabled, AdminPasswordAuto, AdminPassword } }) => [
      AdminPasswordEnabled,
      AdminPasswordAuto,
      AdminPassword,
    ],
  ],
];

/** A write leaves the IOPS alone if its user cannot have read them. */
export function demandRightsToChange(may: May, before: Vm, draft: Vm): void {
  for (const disk of may("Organization vDC Disk: View IOPS") ? [] : draft.disks)
    disk.iops ||= before.disks.find(({ diskId }) => diskId === disk.diskId)?.iops ?? 0;
  for (const [right, partOf] of GUARDED) if (!isDeepStrictEqual(partOf(before), partOf(draft))) demandRight(may, right);
}

const RIGHT_TO_SEE = new Map<string, Right>([
  ["IopsAllocation", "Organization vDC Disk: View IOPS"],
  ["iops", "Organization vDC Disk: View IOPS"],
  ["AdminPassword", "vApp: Manage VM Password Settings"],
  ["DomainUserPassword", "vApp: Manage VM Password Settings"],
  ["vmw:ExtraConfig", "vApp: Allow All Extra Config"],
]);

/** Replies leave out, without a word, the elements that their user may not see. */
export function maySee(may: May, element: string): boolean {
  const right = RIGHT_TO_SEE.get(element);
  return right === undefined || may(right);
}

/** Whether the user is shown this catalog and what is in it. */
export const maySeeCatalog = (may: May, isOwn: boolean): boolean =>
  may(isOwn ? "Catalog: View Private and Shared Catalogs" : "Catalog: View Published Catalogs");
