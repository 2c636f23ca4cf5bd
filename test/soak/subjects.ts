import { awx, cloudavenue, oci, vcd, vra } from "../../index";
import { startAwx, startCloudAvenue, startOci, startVcd, startVra, VCD_IDS } from "../../testing";
import { furnish } from "../providers/awx/contents";
import { baseOn } from "../providers/oci/stack";
import { base as baseVm, pool } from "../providers/vcd/stack";
import { base as baseDeployment } from "../providers/vra/stack";
import { create, read } from "../simulators/support";

export const SYSTEMS = {
  awx: {
    start: startAwx,
    async furnish(sim) {
      await furnish(sim);
      await create(sim, "groups/", { name: "theirs", inventory: 1 });
      await create(sim, "hosts/", { name: "their-host", inventory: 1 });
    },
  },
  vcd: { start: startVcd },
  cloudavenue: { start: startCloudAvenue },
  vra: {
    start: startVra,
    furnish: (sim) =>
      sim.vra.addItem({
        name: "soak-vm",
        projects: ["Garden"],
        versions: ["1"],
        inputs: { cores: { type: "integer" }, password: { type: "string" } },
      }),
  },
  oci: { start: startOci },
};

/** Every secret argument starts with this. */
export const SECRET = "s3cret";
export const markOf = (edition) => `edition ${edition}`;

const inAwx = (name, collection, more) => ({
  noun: `awx.${name}`,
  system: "awx",
  resource: awx[name],
  args: (edition, secret) => ({ name: `soaked-${name}`, description: markOf(edition), ...more(edition, secret) }),
  objects: async (sim) =>
    (await read(sim, `${collection}/?name__startswith=soaked`)).results.map(({ id, description }) => ({
      id: String(id),
      mark: description,
    })),
});
const marked = (objects) => objects.map(({ id, description }) => ({ id, mark: description }));

/**
 * `args` gives the program at each edition, and no two editions are alike. `objects` asks the server, past the
 * provider, for the id and the mark of each object that the program may have made.
 */
export const SUBJECTS = [
  inAwx("Inventory", "inventories", (edition, password) => ({
    organization: "Default",
    variables: { edition, password },
    labels: ["soak", `label-${edition}`],
    instanceGroups: edition % 2 ? ["default", "controlplane"] : ["controlplane", "default"],
  })),
  inAwx("Host", "hosts", (edition, password) => ({
    inventory: "prod",
    variables: { edition, password },
    groups: edition % 2 ? [] : ["theirs"],
  })),
  inAwx("Group", "groups", (edition, password) => ({
    inventory: "prod",
    variables: { edition, password },
    hosts: edition % 2 ? [] : ["their-host"],
  })),
  inAwx("InventorySource", "inventory_sources", (edition, password) => ({
    inventory: "prod",
    source: "scm",
    sourceProject: "first",
    sourceVars: { edition, password },
    credential: edition % 2 ? "second" : "first",
  })),
  {
    noun: "vcd.Vm",
    system: "vcd",
    resource: vcd.Vm,
    args: (edition, password) => ({
      ...baseVm,
      description: markOf(edition),
      cpus: 1 + edition,
      networks: [pool("lan")],
      guestProperties: { password },
    }),
    objects: (sim) => marked(sim.vcd.vms()),
  },
  {
    noun: "cloudavenue.Vm",
    system: "cloudavenue",
    resource: cloudavenue.Vm,
    args: (edition, password) => ({
      name: "web1",
      vappName: "shop",
      description: markOf(edition),
      deployOs: { vappTemplateId: VCD_IDS.linuxBase },
      settings: { guestProperties: { password } },
    }),
    objects: (sim) => marked(sim.vcd.vms()),
  },
  {
    noun: "vra.Deployment",
    system: "vra",
    resource: vra.Deployment,
    args: (edition, password) => ({
      ...baseDeployment,
      catalogItem: "soak-vm",
      description: markOf(edition),
      inputs: { cores: 1 + edition, password },
    }),
    objects: (sim) => marked(sim.vra.deployments()),
  },
  {
    noun: "oci.Instance",
    system: "oci",
    resource: oci.Instance,
    args: (edition, password, sim) => ({
      ...baseOn(sim),
      shapeConfig: { ocpus: 1 + edition },
      freeformTags: { mark: markOf(edition) },
      metadata: { password },
    }),
    objects: (sim) => sim.oci.instances().map(({ id, freeformTags }) => ({ id, mark: freeformTags.mark })),
  },
];
