import { Instance } from "../../../providers/oci";
import { conformanceChecks, OCI_IDS as IDS, startOci } from "../../../testing";
import { baseOn, image, vnic, writes } from "./stack";

const setting = (field) => (sim, id, value) => sim.oci.edit(id, { [field]: value });
const adding = (field) => (sim, id, entries) =>
  sim.oci.edit(id, { [field]: { ...sim.oci.instance(id)[field], ...entries } });

/** An instance from the simulator's store, in the shape of the arguments. */
function stored(sim, id) {
  const instance = sim.oci.instances().find((one) => one.id === id);
  if (!instance) return undefined;
  const { availabilityDomain, compartmentId, displayName, shape, freeformTags, metadata, ipxeScript } = instance;
  const { shapeConfig, definedTags, vnic, bootVolume } = instance;
  const tags = Object.entries(definedTags).flatMap(([namespace, values]) =>
    Object.entries(values).map(([key, value]) => [`${namespace}.${key}`, value]),
  );
  return {
    ...{ availabilityDomain, compartmentId, displayName, shape, freeformTags, metadata, ipxeScript },
    state: instance.lifecycleState,
    shapeConfig: { ocpus: shapeConfig.ocpus, memoryInGbs: shapeConfig.memoryInGBs },
    definedTags: Object.fromEntries(tags),
    createVnicDetails: { subnetId: vnic.subnetId, nsgIds: vnic.nsgIds, assignPublicIp: vnic.publicIp !== null },
    sourceDetails: {
      sourceType: instance.sourceDetails.sourceType,
      sourceId: instance.imageId,
      bootVolumeVpusPerGb: bootVolume.vpusPerGB,
    },
  };
}

const samples = {
  state: { values: ["RUNNING", "STOPPED"], spellings: ["running"] },
  shapeConfig: {
    values: [
      { ocpus: 1, memoryInGbs: 8 },
      { ocpus: 2, memoryInGbs: 12 },
    ],
    spellings: [{ ocpus: "1.0", memoryInGBs: 8 }],
  },
  freeformTags: { values: [{ tier: "bronze-tier" }, { zone: "second-zone" }], foreign: { theirs: "kept" } },
  definedTags: {
    values: [{ "Ops.Team": "billing" }, { "Finance.Budget": "budget-17" }],
    spellings: [{ "ops.TEAM": "billing" }],
  },
  metadata: { values: [{ role: "first-role" }, { site: "second-site" }], foreign: { theirs: "kept" } },
  createVnicDetails: [
    vnic({ nsgIds: [IDS.webNsg], assignPublicIp: true }).createVnicDetails,
    vnic({ nsgIds: [IDS.sshNsg], assignPublicIp: false }).createVnicDetails,
  ],
  sourceDetails: [10, 20].map((bootVolumeVpusPerGb) => image({ bootVolumeVpusPerGb }).sourceDetails),
  ipxeScript: ["#!ipxe one", "#!ipxe two"],
};

/** What the system's page asks for on account of each sample, beyond the least. */
const PERMISSIONS = {
  definedTags: ["TAG_NAMESPACE_USE"],
  createVnicDetails: [
    "VNIC_UPDATE",
    "VNIC_ASSOCIATE_NETWORK_SECURITY_GROUP",
    "NETWORK_SECURITY_GROUP_UPDATE_MEMBERS",
    "PRIVATE_IP_ASSIGN_PUBLIC_IP",
    "PRIVATE_IP_UNASSIGN_PUBLIC_IP",
  ],
  sourceDetails: ["VOLUME_INSPECT", "VOLUME_ATTACHMENT_INSPECT", "VOLUME_UPDATE"],
};

const subject = (dialect, fields, seeds = []) => ({
  resource: Instance,
  args: baseOn,
  seeds,
  samples: Object.fromEntries(fields.map((field) => [field, samples[field]])),
  async start() {
    const sim = await startOci({ manual: true, dialect: `least-rights,${dialect}` });
    sim.oci.grant(...fields.flatMap((field) => PERMISSIONS[field] ?? []));
    return sim;
  },
  exact: true,
  read: stored,
  edit: {
    state: setting("lifecycleState"),
    freeformTags: setting("freeformTags"),
    metadata: setting("metadata"),
    shapeConfig: (sim, id, { ocpus, memoryInGbs }) =>
      adding("shapeConfig")(sim, id, { ocpus, memoryInGBs: memoryInGbs }),
    definedTags(sim, id, tags) {
      const [[name, value]] = Object.entries(tags);
      const [namespace, key] = name.split(".");
      sim.oci.edit(id, { definedTags: { [namespace]: { [key]: value } } });
    },
    sourceDetails: (sim, id, { bootVolumeVpusPerGb }) =>
      sim.oci.edit(id, { bootVolume: { vpusPerGB: bootVolumeVpusPerGb } }),
  },
  add: { freeformTags: adding("freeformTags"), metadata: adding("metadata") },
  delete: (sim, id) => sim.oci.terminate(id),
  count: (sim) => sim.oci.instances().length,
  writes: (sim) => writes(sim).length,
});

const isSweep = ({ title }) => /faults in/.test(title);

/** Between them they have every dialect. */
const SERVERS = {
  "OCI with its oddities": subject(
    "tag-defaults-return,plugins-filled,lagging-lists,late-vnic,unshared-tags,bare-work-requests",
    ["definedTags", "createVnicDetails", "ipxeScript"],
  ),
  "an appliance that leaves fields out": subject(
    "appliance,retry-tokens-ignored,terminated-purged,metadata-trimmed",
    ["metadata", "shapeConfig"],
    [1],
  ),
  "an appliance that answers null": subject("appliance-null,short-pages,slow,hydrating", [
    "freeformTags",
    "state",
    "sourceDetails",
  ]),
};

for (const [server, given] of Object.entries(SERVERS)) {
  describe(`conformance of oci.Instance on ${server}`, () => {
    for (const check of conformanceChecks(given)) if (!isSweep(check)) it(check.title, check.run);
  });
}

describe("conformance of oci.Instance under faults", () => {
  for (const check of conformanceChecks(subject("retry-tokens-ignored", ["freeformTags"])).filter(isSweep))
    it(check.title, check.run).timeout(60_000);
});
