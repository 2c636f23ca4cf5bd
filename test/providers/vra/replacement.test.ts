import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { startVra } from "../../../testing";
import { sweepReplacement } from "../../support/replacement-sweep";
import { base } from "./stack";

describe("a replacement of a vra.Deployment that is refused at each request in turn", () => {
  const before = { ...base, catalogItemVersion: "1", inputs: { cores: 4 } };
  const afters = { "with consent": { ...before, catalogItemVersion: "2" }, "with --replace": undefined };
  for (const [how, after] of Object.entries(afters)) {
    it(`leaves the old machine whole, ${how}`, async () => {
      const sim = await startVra({ manual: true });
      await sweepReplacement({
        ...{ sim, resource: Deployment, before, after },
        isWhole: ({ id, outputs }) =>
          sim.vra.deployments().some((one) => one.id === id && one.resources[0]?.id === outputs.resources[0].id),
        count: () => sim.vra.deployments().length,
        assertTidy: (id) => assert.equal(sim.vra.deployment(id).name, "fern"),
      }).finally(sim.close);
    }).timeout(90_000);
  }
});
