import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { TestStack } from "../../../testing";
import { base, fromBlueprint, scenario } from "./stack";

describe("a vra.Deployment beside other writers", () => {
  const ROUTES = {
    "the action Update": [{}, {}, "/requests"],
    "a blueprint request": [fromBlueprint("two-tier"), { blueprintVersion: "2" }, "blueprint-requests"],
  };
  for (const [route, [args, change, path]] of Object.entries(ROUTES)) {
    scenario(`keeps what someone writes while ${route} waits out a 429`, async ({ sim, vra, stack, apply, live }) => {
      await apply({ ...args, inputs: { cores: 2 } });
      vra.editDeployment("fern", { inputs: { host: "before" } });
      sim.inject({ method: "POST", path, fault: { status: 429 } });
      stack.settle = () => {
        stack.settle = sim.settle;
        if (live().description === "")
          vra.editDeployment("fern", { inputs: { host: "meanwhile" }, description: "theirs" });
        sim.settle();
      };
      await apply({ ...args, ...change, inputs: { cores: 4 } });
      const { appliedInputs: inputs, description } = live();
      assert.deepEqual([inputs.host, inputs.cores, description], ["meanwhile", 4, "theirs"]);
    });
  }

  scenario("keeps both inputs when two stacks write at once", async ({ sim, vra, apply, declare, stack, live }) => {
    await apply({ inputs: { cores: 2 } });
    const other = new TestStack(sim);
    await other.declare("it", Deployment, base, { import: "fern" }).up();
    other.declare("it", Deployment, { ...base, inputs: { site: "north" } });
    vra.setDialect("update-replaces");
    await Promise.all([declare({ inputs: { cores: 4 } }).up(), other.up()]);
    assert.deepEqual([live().appliedInputs.cores, live().appliedInputs.site], [4, "north"]);
    await stack.assertSettled();
  });

  for (const dialect of [undefined, "bare-updates"]) {
    const title = `sends an Update that failed in the portal behind a power action${dialect ? `, with ${dialect}` : ""}`;
    scenario(
      title,
      async ({ sim, vra, apply, declare, live, stack }) => {
        await apply({ inputs: { cores: 1 } });
        vra.editDeployment("fern", { inputs: { cores: 8 }, failure: "no host has room" });
        vra.runAction("fern", "Deployment.PowerOff");
        await assert.rejects(declare({ inputs: { cores: 8 } }).assertSettled(), /did not succeed/);
        await apply({ inputs: { cores: 8 } });
        assert.equal(live().resources[0].properties.cpuCount, 8);

        // The history is read once for each new action.
        vra.runAction("fern", "Deployment.ChangeLease", { "Lease Expiration Date": "2999-01-01T00:00:00Z" });
        const sent = sim.requests().length;
        for (const _ of [1, 2]) assert.deepEqual((await stack.up({ refresh: true })).changes, {});
        assert.equal(
          sim
            .requests()
            .slice(sent)
            .filter(({ path }) => path.includes("/requests")).length,
          1,
        );
      },
      dialect,
    );
  }

  scenario("removes others' inputs in the up that adds exclusive", async ({ vra, apply, live }) => {
    await apply({ inputs: { host: "web" } });
    vra.editDeployment("fern", { inputs: { cores: 8 } });
    await apply({ inputs: { host: "web" }, exclusive: ["inputs"] }, { refresh: true });
    assert.equal(live().appliedInputs.cores, 2);
  });

  scenario("sees drift in inputs named like the members of every object", async ({ vra, apply, live }) => {
    vra.addItem({ name: "odd", inputs: { toString: { type: "string" }, constructor: { type: "object" } } });
    const nested = (value) => `{ "__proto__": { "a": ${value} }, "4dabf18193072939515e22adb298388d": "x" }`;
    const args = { catalogItem: "odd", inputs: { toString: "text", constructor: nested(1) } };
    await apply(args);
    vra.editDeployment("fern", { inputs: { constructor: JSON.parse(nested(2)) } });
    assert.deepEqual((await apply(args, { refresh: true })).changes, { it: "update" });
    assert.equal(JSON.stringify(live().appliedInputs.constructor).includes('"__proto__":{"a":1}'), true);
    assert.equal(live().appliedInputs.toString, "text");
  });
});
