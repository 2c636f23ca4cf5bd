import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { base, scenario } from "./stack";

const COUNT = 500;

describe(`a refresh of ${COUNT} vra.Deployments`, () => {
  scenario("takes at most 0.3 requests each, however ids= is treated, and sees drift", async ({ sim, vra, stack }) => {
    const inputs = { numCpu: "4" };
    for (let i = 0; i < COUNT; i++) {
      const name = `fern-${i}`;
      stack.declare(name, Deployment, { ...base, name, inputs }, { import: vra.addDeployment({ name, inputs }) });
    }
    await stack.up();
    for (const [round, dialect] of [undefined, "ids-old-version", "ids-ignored"].entries()) {
      const drifted = `fern-${300 + round}`;
      vra.editDeployment(drifted, { inputs: { numCpu: 8 } });
      vra.editResource(`fern-${200 + round}`, "vm", { address: `192.0.2.${round}` });
      if (dialect) vra.setDialect(dialect);
      const before = sim.requests().length;
      assert.deepEqual((await stack.refresh()).changes, { [drifted]: "update" });
      assert.equal(stack.outputs(`fern-${200 + round}`).primaryIp, `192.0.2.${round}`);
      const requests = sim.requests().length - before;
      assert.ok(requests <= 0.3 * COUNT, `${requests} requests under ${dialect}`);
    }
  });
});

describe("a refresh of one vra.Deployment", () => {
  scenario("finds an address that has moved by itself", async ({ vra, apply, stack, live }) => {
    await apply();
    vra.editResource("fern", "vm", { address: "192.0.2.99" });
    await stack.refresh();
    assert.equal(stack.outputs("it").primaryIp, live().resources[0].properties.address);
    await stack.assertSettled();
  });
});
