import assert from "node:assert/strict";
import { copyExample, exampleFile, FLEET } from "../../quickstart/example";
import { simulators, startSimulator } from "../../simulators";
import { opsOf } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

describe("examples/fleet", () => {
  it("shows a host only when its machine's address may change @both", async () => {
    const sims = await Promise.all(FLEET.map((system) => startSimulator(simulators[system])));
    const env = Object.assign({}, ...sims.map((sim) => sim.env));
    const stack = await createStack({ env, project: exampleFile("fleet", "Pulumi.yaml") });
    const previewWith = async (from, to) => {
      stack.write("index.ts", exampleFile("fleet", "index.ts").replace(from, to));
      return opsOf(await stack.ok.preview("--refresh"));
    };
    try {
      copyExample("fleet", stack);
      await stack.ok.up();
      const { addresses } = await stack.outputs();
      assert.deepEqual(Object.keys(addresses).sort(), ["cache", "db", "reports", "web"]);
      for (const [name, address] of Object.entries(addresses)) {
        assert.match(address, /^\d+(\.\d+){3}$/);
        const { body } = await sims[FLEET.indexOf("awx")].call("GET", `hosts/?name=${name}`);
        assert.ok(body.results[0].variables.includes(address), `${name} should be registered as ${address}`);
      }

      assert.deepEqual(await previewWith('"Storefront"', '"Shop window"'), ["update web"]);
      assert.deepEqual(await previewWith('"Storefront", "lan"', '"Storefront", "backup"'), [
        "update web",
        "update web-host",
      ]);
    } finally {
      await stack.dispose();
      await Promise.all(sims.map((sim) => sim.close()));
    }
  }).timeout(ENGINE_TIMEOUT);
});
