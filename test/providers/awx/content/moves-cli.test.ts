import assert from "node:assert/strict";
import { startAwx } from "../../../../simulators/awx";
import { opsOf, scenarios, urnOf, writesDuring } from "../../../support/scenario";
import { ids, stored } from "./support";

const scenario = scenarios(startAwx);

const shop = (sim) => sim.call("POST", "inventories/", { name: "shop", organization: 1 });
const content = (name, hosts, more = "") =>
  `new awx.InventoryContent("${name}", { inventory: 1, hosts: { ${hosts.map((host) => `${host}: {}`)} }, ${more} })`;

describe("moving an awx.InventoryContent's members under the real CLI", () => {
  scenario("keeps what a resource made inside `apply` takes, and deletes the rest in that run", async (stack, sim) => {
    await shop(sim);
    await stack.program(`${content("a", ["kept", "x", "y", "dropped"], "groups: { g: { hosts: ['x'] } }")};`);
    await stack.ok.up();
    const { dropped, ...rest } = ids(sim);

    await stack.program(`${content("a", ["kept"])}.inventoryId.apply(async () => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      ${content("b", ["x"], "groups: { g: { hosts: ['x'] } }")};
      new awx.Host("y", { name: "y", inventory: 1 }, { import: "${rest.y}" });
    });`);
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up()), [`DELETE /api/v2/hosts/${dropped}/`]);
    assert.deepEqual(ids(sim), rest);
    assert.deepEqual(stored(sim).groups, { g: { hosts: ["x"] } });
    assert.deepEqual(opsOf(await stack.ok.preview()), []);
    await stack.assertSettled();
  });

  scenario(
    "deletes nothing in a run that went on after an error, and fails if it cannot delete",
    async (stack, sim) => {
      await shop(sim);
      await stack.program(`${content("a", ["x", "dropped"])}; new awx.Host("h", { name: "h", inventory: 1 });`);
      await stack.ok.up();
      const before = ids(sim);

      await stack.program(`${content("a", [])};
      new awx.Inventory("other", { name: "other", organization: 1 }).id.apply(() => void ${content("b", ["x", "h"])});`);
      sim.inject({ method: "POST", path: "inventories/", fault: { status: 400 } });
      await stack.fails.up(/not deleted yet, because "other" failed/, "--continue-on-error");
      assert.deepEqual(ids(sim), before);

      sim.intercept(({ method }) => (method === "DELETE" ? { status: 403 } : undefined));
      await stack.fails.up(/DELETE .*403/);
      sim.clearFaults();
      await stack.ok.up();
      assert.deepEqual(ids(sim), { x: before.x, h: before.h });
      await stack.assertSettled();
    },
  );

  scenario("keeps what was taken under `--target` when only the former resources go", async (stack, sim) => {
    await shop(sim);
    await stack.program(`${content("a", ["x", "dropped"])};
      new awx.Host("h", { name: "h", inventory: 1 });
      new awx.Group("g", { name: "g", inventory: 1 });`);
    await stack.ok.up();
    const { dropped, ...rest } = ids(sim);
    const [a, h, g] = ["a", "h", "g"].map((name) => urnOf(stack, name));

    await stack.program(`${content("b", ["x", "h"], "groups: { g: {} }")};`);
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up("--target", a.replace(/a$/, "b"))), []);
    await stack.ok.up("--target", g);
    await stack.runOk(["stack", "init", "another"]);
    await stack.ok.destroy("--stack", "dev", "--target", a, "--target", h);
    await stack.runOk(["stack", "select", "dev"]);
    assert.deepEqual(ids(sim), rest);
    await stack.assertSettled();
    assert.doesNotMatch((await stack.ok.destroy()).output, /could not be read/);
    assert.deepEqual(ids(sim), {});
  });
});
