import assert from "node:assert/strict";
import { Host } from "../../../providers/awx";
import { TestStack } from "../../../testing";
import { names, read } from "../../simulators/support";
import { withContents } from "./contents";
import { withStack, writes } from "./stack";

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
    "gives up on a lasting 429",
    withStack(async ({ sim, declare }) => {
      await declare({ variables: { ours: 1 } }).up();
      sim.inject({ method: "PATCH", times: Infinity, fault: { status: 429 } });
      await assert.rejects(declare({ variables: { ours: 3 } }).up(), /429/);
    }),
  );

  it(
    "lets the loser of a race merge and write again",
    withContents(
      async ({ sim, theirs }) => {
        await theirs("hosts", "one", { variables: '{"a": 0, "b": 0}' });
        const stacks = ["a", "b"].map((key) => {
          const stack = new TestStack({ env: sim.env });
          return (value) =>
            stack.declare("it", Host, { name: "one", inventory: 1, variables: { [key]: value } }, { import: "1" }).up();
        });
        for (const value of [0, 1]) await Promise.all(stacks.map((apply) => apply(value)));
        assert.deepEqual(await read(sim, "hosts/1/variable_data/"), { a: 1, b: 1 });
        assert.equal(writes(sim).length, 3);
      },
      { latency: 150 },
    ),
  );

  it(
    "keeps the old instance groups when a new one is refused",
    withStack(async ({ sim, declare, path }) => {
      await declare({ instanceGroups: ["default"] }).up();
      sim.inject({ method: "POST", path: "instance_groups/", fault: { status: 403 } });
      await assert.rejects(declare({ instanceGroups: ["controlplane"] }).up(), /403/);
      assert.deepEqual(await names(sim, path("instance_groups/")), ["default"]);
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
