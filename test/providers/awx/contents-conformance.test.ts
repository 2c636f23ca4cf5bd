import assert from "node:assert/strict";
import { Group, Host, InventorySource } from "../../../providers/awx";
import { conformanceChecks, startAwx } from "../../../testing";
import { create, read } from "../../simulators/support";
import { furnish } from "./contents";
import { writes } from "./stack";

const common = {
  name: { values: ["alpha", "Alpha"], spellings: [" alpha\n"] },
  description: ["first words", "second\nline"],
};
const variables = {
  values: [
    { region: "north-1", tls: true },
    { region: "south-2", zones: ["a", "b"] },
  ],
  spellings: ["---\ntls: yes\nregion: 'north-1'\n"],
  foreign: { theirs: { mode: "0644" } },
};
const membersOf = (kind) => ({
  values: [
    [`${kind}1`, `${kind}2`],
    [`${kind}1`, `${kind}3`],
  ],
  spellings: [[2, `${kind}1`]],
  foreign: [`${kind}4`],
});
const reference = { values: ["first", "second"], spellings: [1] };

const KINDS = {
  hosts: {
    resource: Host,
    args: {},
    samples: { ...common, variables, enabled: [false, true], instanceId: ["i-1", "i-2"], groups: membersOf("groups") },
  },
  groups: {
    resource: Group,
    args: {},
    samples: { ...common, variables, hosts: membersOf("hosts"), children: membersOf("groups") },
  },
  inventory_sources: {
    resource: InventorySource,
    args: { source: "scm", sourceProject: "first" },
    samples: {
      ...common,
      inventory: { values: ["prod", "stage"], spellings: [1, "prod++Default"] },
      sourceVars: variables,
      credential: reference,
      executionEnvironment: reference,
      sourcePath: ["a.yml", "b.yml"],
      overwrite: [true, false],
      verbosity: { values: [2, 0], spellings: ["2"] },
    },
  },
};

for (const [collection, { resource, args, samples }] of Object.entries(KINDS)) {
  const patch = async (sim, id, body) =>
    assert.equal((await sim.call("PATCH", `${collection}/${id}/`, body)).status, 200);
  const checks = conformanceChecks({
    resource,
    args: { name: "it", inventory: "prod", ...args },
    samples,
    async start() {
      const sim = await startAwx({ manual: true });
      await furnish(sim);
      for (const kind of ["hosts", "groups"])
        for (const n of [1, 2, 3, 4]) await create(sim, `${kind}/`, { name: kind + n, inventory: 1 });
      return sim;
    },
    edit: {
      name: (sim, id, name) => patch(sim, id, { name }),
      description: (sim, id, description) => patch(sim, id, { description }),
    },
    async read(sim, id) {
      const { name, description } = await read(sim, `${collection}/${id}/`);
      return { name, description };
    },
    count: async (sim) => (await read(sim, `${collection}/`)).count,
    writes: (sim) => writes(sim).length,
    seeds: [1],
  });
  describe(`conformance of AWX ${collection}`, () => {
    // The three share their calls, so one of them takes the long sweeps.
    for (const { title, run } of checks) if (resource === Host || !title.includes("faults in")) it(title, run);
  });
}
