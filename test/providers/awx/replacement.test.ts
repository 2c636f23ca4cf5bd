import assert from "node:assert/strict";
import { Host, Inventory } from "../../../providers/awx";
import { startAwx } from "../../../testing";
import { inventory } from "../../simulators/support";
import { sweepReplacement } from "../../support/replacement-sweep";
import { base } from "./stack";

const variables = { region: "north-1" };

const KINDS = {
  inventory: {
    resource: Inventory,
    before: { ...base, variables, labels: ["web"] },
    change: { kind: "smart", hostFilter: "name=a" },
  },
  host: {
    resource: Host,
    before: { name: base.name, inventory: "prod", variables },
    change: { inventory: "stage" },
    parents: ["prod", "stage"],
  },
};

const SWEEPS = {
  "refused, with consent": { changes: true },
  "refused, with --replace": {},
  "killed, with consent": { changes: true, killed: "same machine" },
  "killed, with --replace": { killed: "same machine" },
  "killed, with --replace, and then run elsewhere": { killed: "other machine" },
};

for (const [kind, { resource, before, change, parents = [] }] of Object.entries(KINDS)) {
  describe(`a replacement of an AWX ${kind} that stops at each request in turn`, () => {
    for (const [how, { changes, killed }] of Object.entries(SWEEPS)) {
      it(`leaves the old one whole, and settles on one object: ${how}`, async () => {
        const sim = await startAwx({ manual: true, dialect: "least-rights" });
        const rowOf = (id) => sim.awx.rows(kind).find((row) => row.id === Number(id));
        await sweepReplacement({
          ...{ sim, resource, before, killed, after: changes && { ...before, ...change } },
          async prepare() {
            for (const name of parents) await inventory(sim, name);
          },
          isWhole: ({ id }) => rowOf(id)?.variables.includes(variables.region) && !rowOf(id).pending_deletion,
          count: () => sim.awx.rows(kind).length,
          assertTidy: (id) => assert.equal(rowOf(id).name, base.name),
        }).finally(sim.close);
      }).timeout(90_000);
    }
  });
}
