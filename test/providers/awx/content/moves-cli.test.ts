import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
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

  scenario("swaps hosts between two contents, though a kill comes half way", async (stack, sim) => {
    await shop(sim);
    const program = (a, b) => stack.program(`${content("a", a)}.id.apply(() => void ${content("b", b)});`);
    await program(["x"], ["y"]);
    await stack.ok.up();
    const before = ids(sim);

    await program(["y"], ["x"]);
    let reads = 0;
    await new Promise((resolve) => {
      const running = stack.start(["up", "--skip-preview"]);
      sim.intercept(
        async ({ path }) => void (path.includes("script") && ++reads === 3 && resolve(await running.kill())),
      );
    });
    sim.clearFaults();
    await stack.cancel();
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up()), []);
    assert.deepEqual(ids(sim), before);
    await stack.assertSettled();
  });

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

  scenario("does both in an inline Automation API program, which has no project folder", async (stack, sim) => {
    await shop(sim);
    rmSync(join(stack.dir, "Pulumi.yaml"));
    stack.write(
      "inline.js",
      `const { LocalWorkspace } = require("@pulumi/pulumi/automation");
      const { awx } = require("pulumi-steady");
      const urn = (name) => "urn:pulumi:dev::inline::pulumi-nodejs:dynamic/awx:InventoryContent::" + name;
      let construct = () => ${content("a", ["x", "y", "dropped"])};
      const program = async () => void construct();
      (async () => {
        const stack = await LocalWorkspace.createOrSelectStack({ projectName: "inline", stackName: "dev", program });
        await stack.up();
        construct = () => ${content("a", ["y"])}.id.apply(() => void ${content("b", ["x"])});
        await stack.up();
        await stack.destroy({ target: [urn("a")] });
      })();`,
    );
    await promisify(execFile)(process.execPath, ["inline.js"], { cwd: stack.dir, env: stack.env });
    assert.deepEqual(Object.keys(ids(sim)), ["x"]);
    assert.ok(ids(sim).x <= 3, "x was made anew");
  });
});
