import { IPv4 } from "ipaddr.js";
import { ANY, COUNT, FLAG, type Kind, listOf, mapOf, type SeedEntry, TEXT, textLike } from "../harness/seed-entry";
import type { OciControls } from "../oci/control-types";

const OCID = textLike("an id that begins with ocid1.", (id) => /^ocid1\.\S+$/.test(id));
const BLOCK = textLike("an IPv4 block such as 10.0.1.0/24", (block) => IPv4.isValidCIDRFourPartDecimal(block));
const TIME = textLike("a date such as 2025-06-30", (time) => /^\d{4}-/.test(time) && !Number.isNaN(Date.parse(time)));
const ARCHITECTURE = textLike("x86 or arm", (word) => /^(x86|arm)$/.test(word)) as Kind<"x86" | "arm">;

export function seedOci(seed: SeedEntry, { oci }: { oci: OciControls }, env: Record<string, string>): void {
  const [domain, ...others] = seed.get("availabilityDomains", listOf(TEXT)) ?? [];
  if (domain) {
    oci.setAvailabilityDomains([domain, ...others]);
    env.OCI_AVAILABILITY_DOMAIN = domain;
  }
  for (const [namespace, keys] of Object.entries(seed.get("tagNamespaces", mapOf(listOf(TEXT))) ?? {}))
    oci.defineTags(namespace, keys);

  const eachWithId = (list: string, add: (id: string, entry: SeedEntry) => void): void =>
    seed.each(list, (entry) => add(entry.require("id", OCID), entry), "id");
  eachWithId("compartments", (id, entry) => {
    oci.addCompartment(id);
    const defaults = entry.get("tagDefaults", mapOf(mapOf(TEXT)));
    if (defaults) oci.setTagDefaults(defaults, id);
  });
  eachWithId("subnets", (id, entry) =>
    oci.addSubnet(id, {
      cidrBlock: "10.0.0.0/16",
      isPublic: true,
      ...entry.pick({ cidrBlock: BLOCK, isPublic: FLAG }),
    }),
  );
  eachWithId("securityGroups", (id) => oci.addSecurityGroup(id));
  eachWithId("images", (id, entry) =>
    oci.addImage(id, {
      operatingSystem: "Custom",
      operatingSystemVersion: "Custom",
      ...entry.pick({ operatingSystem: TEXT, operatingSystemVersion: TEXT, timeCreated: TIME, sizeInGBs: COUNT }),
      ...entry.pick({ architecture: ARCHITECTURE, compartmentId: OCID, definedTags: mapOf(mapOf(TEXT)) }),
    }),
  );
  seed.each("shapes", (entry) =>
    oci.addShape(entry.require("name", TEXT), {
      memoryPerOcpu: 16,
      ...entry.pick({ ocpus: COUNT, memoryPerOcpu: COUNT, isArm: FLAG }),
    }),
  );
  const launch = { availabilityDomain: TEXT, compartmentId: OCID, displayName: TEXT, shape: TEXT, faultDomain: TEXT };
  const blocks = "shapeConfig sourceDetails createVnicDetails metadata extendedMetadata freeformTags definedTags".split(
    " ",
  );
  const kinds = { ...launch, ...Object.fromEntries(blocks.map((name) => [name, mapOf(ANY)])) };
  seed.each("instances", (entry) => void oci.addInstance(entry.pick(kinds)), "displayName");
}
