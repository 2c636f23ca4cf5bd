import assert from "node:assert/strict";
import fc from "fast-check";
import { Inventory } from "../../../providers/awx";
import { create, inventory, names, read } from "../../simulators/support";
import { base, repairs, withStack, writes } from "./stack";

const constructed = { kind: "constructed", sourceVars: "plugin: constructed" };
const numbered = (count) => Array.from({ length: count }, (_, i) => `label-${i}`);

describe("an inventory's relations", () => {
  it(
    "owns labels one by one, unless they are exclusive",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      await declare({ labels: ["b", " a "] }).up();
      await outside("POST", path("labels/"), { name: "theirs", organization: 1 });
      await declare({ labels: ["a", "b"] }).assertSettled();
      await declare({ labels: ["c", "a"] }).up();
      assert.deepEqual(await names(sim, path("labels/")), ["a", "c", "theirs"]);
      await declare({ labels: ["a"], exclusive: ["labels"] }).up();
      assert.deepEqual(await names(sim, path("labels/")), ["a"]);
      await stack.assertSettled();
    }),
  );

  it(
    "sees labels beyond the summary and the first page",
    withStack(
      async ({ sim, stack, declare, path, outside }) => {
        await declare({ labels: numbered(26) }).up();
        await stack.assertSettled();
        const [{ id }] = (await read(sim, "labels/?name=label-9")).results;
        await outside("POST", path("labels/"), { id, disassociate: true });
        await repairs(stack, /live \(absent\), declared "label-9"/);
      },
      { dialect: "small-pages" },
    ),
  );

  it(
    "never attaches the label after which AWX refuses removals",
    withStack(async ({ sim, declare, path, outside }) => {
      await declare().up();
      for (const name of numbered(100)) await outside("POST", path("labels/"), { name, organization: 1 });
      await assert.rejects(declare({ labels: ["ours"] }).up(), /labels: .* would be 101/);
      assert.equal((await read(sim, path("labels/"))).count, 100);
    }),
  );

  it(
    "brings instance groups from any order into any other",
    withStack(async ({ sim, stack, declare, path }) => {
      const all = ["w", "x", "y", "z"];
      for (const name of all) await create(sim, "instance_groups/", { name });
      for (const instanceGroups of [...fc.sample(fc.shuffledSubarray(all), { seed: 5, numRuns: 12 }), []]) {
        await declare({ instanceGroups }).up();
        assert.deepEqual(await names(sim, path("instance_groups/")), instanceGroups);
        await stack.assertSettled();
      }
    }),
  );

  it(
    "sees instance groups reordered outside, and not a name turned into an id",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      const id = await create(sim, "instance_groups/", { name: "edge" });
      await declare({ instanceGroups: [id, "default"] }).up();
      await declare({ instanceGroups: ["edge", "default"] }).assertSettled();
      await stack.up();
      await outside("POST", path("instance_groups/"), { id, disassociate: true });
      await outside("POST", path("instance_groups/"), { id });
      await repairs(stack, /instanceGroups: live .*declared/);
      assert.deepEqual(await names(sim, path("instance_groups/")), ["edge", "default"]);
    }),
  );

  it(
    "takes input inventories in every notation, in order",
    withStack(async ({ sim, stack, declare, path }) => {
      const organization = await create(sim, "organizations/", { name: "Other" });
      const ids = [
        await inventory(sim, "a", { organization }),
        await inventory(sim, "C++ builds"),
        await inventory(sim, "b"),
        await inventory(sim, "a"),
        await inventory(sim, "c"),
      ];
      const inputInventories = ["a++Other", "C++ builds", "b++Default", "a", ids[4]];
      const live = async () => (await read(sim, path("input_inventories/"))).results.map(({ id }) => id);
      await declare({ ...constructed, inputInventories }).up();
      assert.deepEqual(await live(), ids);
      await stack.assertSettled();
      await declare({ ...constructed, inputInventories: inputInventories.toReversed() }).up();
      assert.deepEqual(await live(), ids.toReversed());
      await stack.assertSettled();
    }),
  );

  it(
    "follows its inputs' names into another organization",
    withStack(async ({ sim, stack, declare, path }) => {
      const organization = await create(sim, "organizations/", { name: "Other" });
      await inventory(sim, "a");
      const theirs = await inventory(sim, "a", { organization });
      await declare({ ...constructed, inputInventories: ["a"] }).up();
      await declare({ ...constructed, organization: "Other", inputInventories: ["a"] }).up();
      await stack.assertSettled();
      assert.equal((await read(sim, path("input_inventories/"))).results[0].id, theirs);
    }),
  );

  it(
    "builds on an input of the same stack, and deletes without touching its hosts",
    withStack(async ({ sim, stack }) => {
      stack.declare("input", Inventory, { ...base, name: "input" });
      const args = (output) => ({ ...base, ...constructed, inputInventories: [output("input", "id")] });
      stack.declare("it", Inventory, args, { dependsOn: ["input"] });
      assert.deepEqual((await stack.preview()).changes, { input: "create", it: "create" });
      assert.deepEqual(writes(sim), []);
      await stack.up();
      await stack.assertSettled();
      await create(sim, `inventories/${stack.id("input")}/hosts/`, { name: "loom-03" });
      await stack.remove("it").up();
      assert.deepEqual(await names(sim, "hosts/"), ["loom-03"]);
    }),
  );
});
