import assert from "node:assert/strict";
import { OCI_IDS, type Simulator, VCD_IDS, type VcdSimulator } from "../simulators";
import { instanceArgs } from "./terraform/fleet";

/** The vendor's own resource, which takes the same arguments, by the names that Pulumi's bridge gives it. */
export interface Vendor {
  provider: "oci" | "vcd";
  resource: string;
}

export interface System {
  /** Where that is not the system's name. */
  simulator?: string;
  vendor?: Vendor;
  /** The largest stack that the server has room for. */
  most?: number;
  /** The library's class, such as "awx.Inventory". */
  resource: string;
  /** The arguments of resource number `index`. Another `revision` must be an update in place. */
  args(index: number, revision: number, simulator: Simulator): Record<string, unknown>;
  /** Gives the server what a stack of this size needs. */
  seed?(simulator: Simulator, size: number): Promise<void>;
}

export const numbered = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

const VMS_PER_VAPP = 20;
const vappOf = (index: number): string => `vapp-${Math.floor(index / VMS_PER_VAPP)}`;
const networks = [{ name: "private", ipAllocationMode: "POOL" }];

const vm = (index: number, revision: number): Record<string, unknown> => ({
  name: `vm-${index}`,
  description: `Revision ${revision}`,
  vappName: vappOf(index),
});

/** An org network's pool is too small for the largest stack, so each vApp gets the seeded vApp's isolated network. */
async function addVapps(simulator: Simulator, size: number): Promise<void> {
  const section = (id: string): string => `vApp/vapp-${id.split(":").at(-1)}/networkConfigSection/`;
  const { body } = await simulator.call("GET", section(VCD_IDS.shop));
  const headers = { "content-type": "application/vnd.vmware.vcloud.networkConfigSection+xml" };
  for (let index = 0; index < size; index += VMS_PER_VAPP) {
    const reply = await simulator.call(
      "PUT",
      section((simulator as VcdSimulator).vcd.addVapp(vappOf(index))),
      body,
      headers,
    );
    assert.equal(reply.status, 202, String(reply.body));
  }
  simulator.settle();
}

export const SYSTEMS = {
  awx: {
    resource: "awx.Inventory",
    args: (index, revision) => ({
      name: `inventory-${index}`,
      // By id, which is all that the plain provider takes.
      organization: 1,
      description: `Revision ${revision}`,
      variables: `ntp: time.example\nrack: ${index}\n`,
    }),
  },
  oci: {
    resource: "oci.Instance",
    vendor: { provider: "oci", resource: "CoreInstance" },
    args: (index, revision, simulator) => ({
      ...instanceArgs(simulator, OCI_IDS.flexShape),
      displayName: `node-${index}`,
      ...(revision > 0 && { freeformTags: { role: `worker-${revision}` } }),
    }),
  },
  vra: {
    resource: "vra.Deployment",
    args: (index, revision) => ({
      name: `deployment-${index}`,
      description: `Revision ${revision}`,
      project: "Garden",
      catalogItem: "small-vm",
      inputs: { host: `web${index}`, cores: 4 },
    }),
  },
  vcd: {
    resource: "vcd.Vm",
    seed: addVapps,
    args: (index, revision) => ({ ...vm(index, revision), catalogName: "base", templateName: "debian-12", networks }),
  },
  "vcd-standalone": {
    simulator: "vcd",
    resource: "vcd.Vm",
    vendor: { provider: "vcd", resource: "Vm" },
    // Each takes an address from the pool of one network.
    most: 100,
    args: (index, revision) => ({
      name: `vm-${index}`,
      description: `Revision ${revision}`,
      vappTemplateId: VCD_IDS.debian,
      // VMware's provider would plan to remove the template's property if it were left out.
      guestProperties: { "template.build": "42" },
      networks: [{ type: "org", name: "lan", ipAllocationMode: "POOL" }],
    }),
  },
  cloudavenue: {
    resource: "cloudavenue.Vm",
    seed: addVapps,
    args: (index, revision) => ({
      ...vm(index, revision),
      deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
      resource: { networks },
    }),
  },
} satisfies Record<string, System>;

export type SystemName = keyof typeof SYSTEMS;
export const SYSTEM_NAMES = Object.keys(SYSTEMS) as SystemName[];
