import assert from "node:assert/strict";
import { Host, Inventory } from "../../../providers/awx";
import { TestStack } from "../../../testing";
import { clientOf, names, read } from "../../simulators/support";
import { withContents } from "./contents";
import { base, withStack, writes } from "./stack";

describe("writing beside others", () => {
  it(
    "merges again after waiting out a 429",
    withStack(async ({ sim, stack, declare, outside }) => {
      await declare({ variables: { ours: 1 } }).up();
      sim.inject({ method: "PATCH", fault: { status: 429 } });
      stack.settle = () => outside("PATCH", "inventories/1/", { variables: '{"ours": 1, "theirs": 2}' });
      await declare({ variables: { ours: 3 } }).up();
      assert.deepEqual(await read(sim, "inventories/1/variable_data/"), { ours: 3, theirs: 2 });
    }),
  );

  it(
    "merges into a read that follows its look-ups",
    withContents(async ({ sim, stack, host, theirs, outside }) => {
      await theirs("groups", "web");
      await host("one", { variables: { ours: 1 } }).up();
      sim.inject({ method: "GET", path: "groups/?", fault: { status: 503 } });
      stack.settle = () => outside("PATCH", "hosts/1/", { variables: '{"ours": 1, "theirs": 2}' });
      await host("one", { variables: { ours: 3 }, groups: ["web"] }).up();
      assert.deepEqual(await read(sim, "hosts/1/variable_data/"), { ours: 3, theirs: 2 });
    }),
  );

  it(
    "gives up on a persistent 429",
    withStack(async ({ sim, declare }) => {
      await declare({ variables: { ours: 1 } }).up();
      sim.inject({ method: "PATCH", times: Infinity, fault: { status: 429 } });
      await assert.rejects(declare({ variables: { ours: 3 } }).up(), /429/);
    }),
  );

  it(
    "lets the loser of a race merge and write again",
    withContents(async ({ sim, theirs }) => {
      await theirs("hosts", "one", { variables: '{"a": 0, "b": 0}' });
      const stacks = ["a", "b"].map((key) => {
        const stack = new TestStack({ env: sim.env });
        return (value) =>
          stack.declare("it", Host, { name: "one", inventory: 1, variables: { [key]: value } }, { import: "1" }).up();
      });
      await Promise.all(stacks.map((apply) => apply(0)));
      sim.awx.overlapWrites(2);
      await Promise.all(stacks.map((apply) => apply(1)));
      assert.deepEqual(await read(sim, "hosts/1/variable_data/"), { a: 1, b: 1 });
      assert.equal(writes(sim).length, 3);
    }),
  );

  it(
    "writes again what another's save of a different field undid",
    withContents(async ({ sim, theirs }) => {
      await theirs("hosts", "one");
      const stacks = ["description", "instanceId"].map((field) => {
        const stack = new TestStack({ env: sim.env });
        return (value) =>
          stack.declare("it", Host, { name: "one", inventory: 1, [field]: value }, { import: "1" }).up();
      });
      await Promise.all(stacks.map((apply) => apply("")));
      sim.awx.overlapWrites(2);
      await Promise.all(stacks.map((apply) => apply("new")));
      const [{ description, instance_id }] = sim.awx.rows("host");
      assert.deepEqual([description, instance_id, writes(sim).length], ["new", "new", 3]);
    }),
  );

  for (const [title, saved, expected] of [
    ["keeps a key that is added between its read and its write", { variables: "ours: 1\ntheirs: 2" }, { theirs: 2 }],
    ["is not starved by saves that leave the document alone", { description: "again" }, {}],
  ]) {
    it(
      title,
      withStack(async ({ sim, declare, outside }) => {
        await declare({ variables: { ours: 1 } }).up();
        let isFirst = true;
        sim.intercept(async ({ method }) => {
          if (method !== "PATCH") return;
          if (isFirst || saved.description) await outside("PATCH", "inventories/1/", saved);
          isFirst = false;
        });
        await declare({ variables: { ours: 3 } }).up();
        assert.deepEqual(await read(sim, "inventories/1/variable_data/"), { ours: 3, ...expected });
      }),
    );
  }

  /** Sends someone else's request, and holds it until ours has looked at the store too. Theirs then commits first. */
  function meet(sim, path, body) {
    sim.intercept(async ({ method }) => {
      if (method !== "POST") return;
      sim.awx.overlapWrites(2);
      const arrived = new Promise((resolve) => sim.intercept(() => void setImmediate(resolve)));
      void clientOf(sim).post(path, body);
      await arrived;
    });
  }

  for (const [title, before, body] of [
    ["makes at that moment", [], { name: "shared", organization: 1 }],
    ["takes off its last inventory at that moment", ["shared"], { id: 1, disassociate: true }],
  ]) {
    it(
      `attaches a label that someone else ${title}`,
      withStack(async ({ sim, stack, declare, path }) => {
        await declare()
          .declare("other", Inventory, { ...base, name: "other", labels: before })
          .up();
        meet(sim, `inventories/${stack.id("other")}/labels/`, body);
        await declare({ labels: ["shared"] }).up();
        assert.ok(writes(sim).some(({ status }) => status === 400));
        assert.deepEqual(await names(sim, path("labels/")), ["shared"]);
      }),
    );
  }

  it(
    "attaches a label again that went with its last use just after",
    withStack(async ({ sim, declare, path, outside }) => {
      await declare().up();
      sim.intercept(async () => {
        if (sim.awx.rows("label")[0]?.id === 1) await outside("POST", path("labels/"), { id: 1, disassociate: true });
      });
      await declare({ labels: ["shared"] }).up();
      assert.deepEqual(sim.awx.related("inventory", 1, "labels"), [2]);
    }),
  );

  it(
    "shares a new label among inventories, and hands on its last use, in one up each",
    withStack(async ({ sim, stack }) => {
      const all = ["a", "b", "c", "d"];
      for (const holders of [all, ["a"], ["b"], ["a"], ["c", "d"]]) {
        for (const name of all)
          stack.declare(name, Inventory, { ...base, name, labels: holders.includes(name) ? ["x"] : [] });
        await stack.up();
        assert.deepEqual(await names(sim, "inventories/?labels__name=x"), holders);
      }
    }),
  );

  it(
    "keeps the old labels when a new one is refused",
    withStack(async ({ sim, declare, path }) => {
      await declare({ labels: ["a"] }).up();
      sim.inject({ method: "POST", path: "labels/", fault: { status: 403 } });
      await assert.rejects(declare({ labels: ["b"] }).up(), /403/);
      assert.deepEqual(await names(sim, path("labels/")), ["a"]);
    }),
  );

  for (const refresh of [true, false]) {
    it(
      `removes extra keys in the up that adds exclusive, ${refresh ? "with" : "without"} a refresh`,
      withStack(async ({ sim, stack, declare, outside }) => {
        await declare({ variables: { ours: 1 } }).up();
        await outside("PATCH", "inventories/1/", { variables: '{"ours": 1, "theirs": 2}' });
        await declare({ variables: { ours: 1 }, exclusive: ["variables"] }).up({ refresh });
        assert.deepEqual(await read(sim, "inventories/1/variable_data/"), { ours: 1 });
        await stack.assertSettled();
      }),
    );
  }
});
