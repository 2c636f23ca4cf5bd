import * as cloudavenue from "../../../providers/cloudavenue";
import * as vcd from "../../../providers/vcd";
import { ADMINISTRATOR_VIEW } from "../../../simulators/vcd/rights";
import { conformanceChecks, startCloudAvenue, startVcd } from "../../../testing";
import { writes } from "./stack";

const DISK_RIGHTS = ["Create", "Delete", "Edit Properties", "View Properties"].map(
  (right) => `Organization vDC Named Disk: ${right}`,
);

const entriesOf = (map) =>
  Object.entries(map).map(([key, value]) => ({
    key,
    value,
    type: "MetadataStringValue",
    domain: "GENERAL",
    visibility: "READWRITE",
  }));
const mapOf = (entries = []) => Object.fromEntries(entries.map(({ key, value }) => [key, value]));
const propertiesOf = (map) => [
  {
    info: "",
    properties: Object.entries(map).map(([key, value]) => ({ key, value, type: "string", userConfigurable: true })),
  },
];

const name = ["alpha", "beta"];
const description = ["first words", "second\nline"];
const keys = { values: [{ role: "frontend" }, { zone: "northern" }], foreign: { theirs: "kept" } };

const editors = (control) => ({
  name: (sim, id, name) => sim.vcd[control](id, (one) => Object.assign(one, { name })),
  description: (sim, id, description) => sim.vcd[control](id, (one) => Object.assign(one, { description })),
  metadata: (sim, id, map) => sim.vcd[control](id, (one) => Object.assign(one, { metadata: entriesOf(map) })),
});
const addMetadata = (control) => (sim, id, more) =>
  sim.vcd[control](id, (one) => Object.assign(one, { metadata: entriesOf({ ...mapOf(one.metadata), ...more }) }));

const vapp = {
  rights: ["vApp: Create / Reconfigure", "vApp: Edit Properties", "vApp: Delete"],
  args: { name: "it" },
  samples: {
    name,
    description,
    metadata: keys,
    guestProperties: keys,
    lease: {
      values: [
        { runtimeLeaseInSec: 3600, storageLeaseInSec: 7200 },
        { runtimeLeaseInSec: 0, storageLeaseInSec: 86_400 },
      ],
      spellings: [{ runtimeLeaseInSec: "3600", storageLeaseInSec: "7200" }],
    },
  },
  all: (sim) => sim.vcd.vapps(),
  stored: ({ name, description, metadata, productSections = [], lease }) => ({
    name,
    description,
    metadata: mapOf(metadata),
    guestProperties: mapOf(productSections.flatMap(({ properties }) => properties)),
    lease: { runtimeLeaseInSec: lease?.runtime ?? 0, storageLeaseInSec: lease?.storage ?? 0 },
  }),
  edit: {
    ...editors("editVapp"),
    guestProperties: (sim, id, map) =>
      sim.vcd.editVapp(id, (one) => Object.assign(one, { productSections: propertiesOf(map) })),
  },
  add: { metadata: addMetadata("editVapp") },
  remove: (sim, id) => sim.vcd.deleteVapp(id),
};

const disk = {
  rights: DISK_RIGHTS,
  args: { name: "it", sizeInMb: 1024 },
  samples: {
    name,
    description,
    metadata: keys,
    sizeInMb: { values: [1024, 2048], spellings: ["1024"], oneWay: true },
    storageProfile: { values: ["silver", "gold"], public: true },
    busType: { values: ["SATA", "NVME"], spellings: ["sata"] },
  },
  all: (sim) => sim.vcd.disks(),
  stored: ({ name, description, metadata, sizeMb, storageProfile = "gold", adapterType }) => ({
    ...{ name, description, storageProfile },
    metadata: mapOf(metadata),
    sizeInMb: sizeMb,
    busType: { 3: "SCSI", 6: "SATA", 7: "NVME" }[adapterType],
  }),
  edit: editors("editDisk"),
  add: { metadata: addMetadata("editDisk") },
  remove: (sim, id) => sim.vcd.deleteDisk(id),
};

const network = (field) => ({
  rights: ["vApp: Edit Properties"],
  prepare: (sim) => sim.vcd.addVapp("bare", []),
  args: { vappName: "bare", [field]: "lan" },
  samples: { [field]: ["lan", "backup"], isFenced: [true, false], retainIpMacEnabled: [true, false] },
  all: (sim) => sim.vcd.vappNetworks(),
  stored: ({ name, isFenced, retainsAddresses }) => ({ [field]: name, isFenced, retainIpMacEnabled: retainsAddresses }),
  remove: (sim, id) =>
    sim.vcd.editVapp("bare", (one) => {
      one.networks = one.networks.filter(({ attachmentId }) => attachmentId !== id);
    }),
});

/** The user has only the rights that the manual lists. */
function describeConformance(noun, resource, start, { rights, prepare, all, stored, remove, ...subject }, only) {
  const checks = conformanceChecks({
    ...subject,
    resource,
    seeds: [1],
    exact: true,
    async start() {
      const sim = await start({ manual: true });
      sim.vcd.setRights(rights);
      prepare?.(sim);
      return sim;
    },
    read(sim, id) {
      const found = all(sim).find((one) => one.id === id);
      return found && stored(found);
    },
    delete(sim, id) {
      sim.vcd.setRights([...rights, ...ADMINISTRATOR_VIEW]);
      remove(sim, id);
    },
    count: (sim) => all(sim).length,
    writes: (sim) => writes(sim).length,
  });
  describe(`conformance of ${noun}`, () => {
    for (const check of checks) if (only.test(check.title)) it(check.title, check.run).timeout(60_000);
  });
}

/** The sweeps repeat a command for each of its requests, so they run once, with one sample. */
const NO_SWEEPS = /^(?!.*faults in)/;
const withSamples = (kind, ...fields) => ({
  ...kind,
  samples: Object.fromEntries(fields.map((field) => [field, kind.samples[field]])),
});

for (const [resource, kind, swept] of [
  [vcd.Vapp, vapp, "description"],
  [vcd.VappOrgNetwork, network("orgNetworkName"), "isFenced"],
  [vcd.IndependentDisk, disk, "description"],
]) {
  const noun = `vcd.${resource.definition.name}`;
  describeConformance(noun, resource, startVcd, kind, NO_SWEEPS);
  describeConformance(`${noun} under faults`, resource, startVcd, withSamples(kind, swept), /faults in/);
}
describeConformance("cloudavenue.Vapp", cloudavenue.Vapp, startCloudAvenue, withSamples(vapp, "lease"), NO_SWEEPS);
describeConformance(
  "cloudavenue.VappOrgNetwork",
  cloudavenue.VappOrgNetwork,
  startCloudAvenue,
  withSamples(network("networkName"), "networkName"),
  NO_SWEEPS,
);
describeConformance(
  "cloudavenue.IndependentDisk",
  cloudavenue.IndependentDisk,
  startCloudAvenue,
  withSamples(disk, "sizeInMb"),
  NO_SWEEPS,
);
