import { isForbidden } from "./replies";

/** As a role lists them. The server's own refusals give a code in their place, or nothing. */
export const RIGHTS = {
  allVapps: "General: Administrator View",
  bootOptions: "vApp: VM Boot Options",
  catalogs: "Catalog: View Private and Shared Catalogs",
  checkout: "vApp Template: Checkout",
  consolidate: "vApp: VM Migrate, Force Undeploy, Relocate, Consolidate",
  copy: "vApp: Copy",
  cpu: "vApp: Edit VM CPU",
  create: "vApp: Create / Reconfigure",
  createDisks: "Organization vDC Named Disk: Create",
  createSharedDisks: "Organization vDC Shared Named Disk: Create",
  delete: "vApp: Delete",
  deleteDisks: "Organization vDC Named Disk: Delete",
  disks: "vApp: Edit VM Hard Disk",
  editDisks: "Organization vDC Named Disk: Edit Properties",
  editVapp: "vApp: Edit Properties",
  extraConfig: "vApp: Allow All Extra Config",
  iops: "Organization vDC Disk: Edit IOPS",
  memory: "vApp: Edit VM Memory",
  network: "vApp: Edit VM Network",
  passwords: "vApp: Manage VM Password Settings",
  policy: "vApp: Edit VM Compute Policy",
  power: "vApp: Power Operations",
  properties: "vApp: Edit VM Properties",
  publishedCatalogs: "Catalog: View Published Catalogs",
  tags: "Security Tag Edit",
  templates: "vApp Template / Media: View",
  viewDisks: "Organization vDC Named Disk: View Properties",
  viewIops: "Organization vDC Disk: View IOPS",
  viewPolicies: "Organization vDC Compute Policy: View",
  viewRights: "Right: View",
} as const;

export type Right = keyof typeof RIGHTS;

/** Such as `the right "vApp: Delete"`. */
export function theRights(...rights: readonly Right[]): string {
  const names = [...new Set(rights)].map((right) => `"${RIGHTS[right]}"`);
  return `the ${names.length === 1 ? "right" : "rights"} ${new Intl.ListFormat("en-GB").format(names)}`;
}

/** If the server refuses access, the error says which rights the request needs. */
export function needing<T>(rights: readonly Right[], request: Promise<T>): Promise<T> {
  return request.catch((error: unknown) => {
    if (isForbidden(error) && rights.length > 0) (error as Error).message += `\nThis needs ${theRights(...rights)}.`;
    throw error;
  });
}
