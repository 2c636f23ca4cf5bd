import { isValidCIDR, parseCIDR } from "ipaddr.js";
import { COUNT, FLAG, listOf, mapOf, type SeedEntry, TEXT, textLike } from "../harness/seed-entry";
import type { NewVm, VcdControls } from "../vcd/controls";

const BLOCK = textLike(
  "a block of /24 or wider, such as 10.0.1.0/24",
  (block) => isValidCIDR(block) && parseCIDR(block)[1] <= (block.includes(":") ? 120 : 24),
);
const urn = (kind: string) =>
  textLike(`an id such as urn:vcloud:${kind}:<uuid>`, (id) =>
    new RegExp(`^urn:vcloud:${kind}:[\\da-f]{8}(-[\\da-f]{4}){3}-[\\da-f]{12}$`).test(id),
  );
const SIZE = { cpus: COUNT, memory: COUNT, osType: TEXT };

function vmOf(entry: SeedEntry): NewVm {
  const nics: NonNullable<NewVm["nics"]> = [];
  const addNic = (nic: SeedEntry): void => {
    const ip = nic.get("ip", TEXT);
    nics.push({ network: nic.require("name", TEXT), ...(ip && { ip, mode: "MANUAL" }) });
  };
  entry.each("networks", addNic);
  const metadata = Object.entries(entry.get("metadata", mapOf(TEXT)) ?? {}).map(([key, value]) => ({
    ...{ key, value },
    ...{ type: "MetadataStringValue", domain: "GENERAL", visibility: "READWRITE" },
  }));
  const settings = entry.pick({ template: TEXT, description: TEXT, powerOn: FLAG, ...SIZE });
  return { name: entry.require("name", TEXT), vapp: entry.get("vapp", TEXT) ?? null, nics, metadata, ...settings };
}

/** @param prefix of the vendor's variables */
export function seedVcd(seed: SeedEntry, vcd: VcdControls, env: Record<string, string>, prefix: string): void {
  const { org, vdc } = seed.pick({ org: TEXT, vdc: TEXT });
  if (org) vcd.renameOrg(org);
  if (vdc) vcd.renameVdc(vdc);
  Object.assign(env, org && { [`${prefix}_ORG`]: org }, vdc && { [`${prefix}_VDC`]: vdc });

  const nameOf = (entry: SeedEntry): string => entry.require("name", TEXT);
  seed.each("storageProfiles", (entry) => vcd.addStorageProfile(nameOf(entry)));
  seed.each("networks", (entry) => vcd.addNetwork(nameOf(entry), entry.get("subnets", listOf(BLOCK))));
  const policyId = urn("vdcComputePolicy");
  seed.each("sizingPolicies", (entry) =>
    vcd.addComputePolicy({
      name: nameOf(entry),
      isSizingOnly: true,
      ...entry.pick({ id: policyId, cpuCount: COUNT, memory: COUNT }),
    }),
  );
  seed.each("placementPolicies", (entry) =>
    vcd.addComputePolicy({ name: nameOf(entry), isSizingOnly: false, ...entry.pick({ id: policyId }) }),
  );
  seed.each("catalogs", (catalog) => {
    const name = nameOf(catalog);
    catalog.each("templates", (entry) =>
      vcd.addTemplate(name, {
        name: nameOf(entry),
        ...entry.pick({ id: urn("vapptemplate"), vms: listOf(TEXT), diskSizeInMb: COUNT, ...SIZE }),
      }),
    );
    catalog.each("media", (entry) => vcd.addMedia(name, nameOf(entry), entry.get("id", urn("media"))));
  });
  seed.each("disks", (entry) => void vcd.addDisk(nameOf(entry)));
  seed.each("vapps", (entry) => void vcd.addVapp(nameOf(entry), entry.get("networks", listOf(TEXT))));
  seed.each("vms", (entry) => void vcd.addVm(vmOf(entry)));
}
