import assert from "node:assert/strict";
import { create, inventory, names, read } from "../../simulators/support";
import { withStack } from "./stack";

const brief = { customTimeouts: { delete: "300ms" } };
const deletes = (sim) =>
  sim
    .requests()
    .filter(({ method }) => method === "DELETE")
    .map(({ status }) => status);

describe("deleting an inventory", () => {
  it(
    "waits out a running job, its events and the pending deletion",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      const job = sim.awx.startJob(stack.id("it"));
      const pauses = [() => sim.awx.finishJob(job)];
      stack.settle = () => (pauses.shift() ?? sim.settle)();
      await stack.destroy();
      assert.deepEqual(deletes(sim), [409, 403, 202]);
      assert.deepEqual(await names(sim, "inventories/"), []);
    }),
  );

  it(
    "names a job that outlasts the deadline, and keeps the resource",
    withStack(async ({ sim, stack, declare }) => {
      await declare({}, brief).up();
      const job = sim.awx.startJob(stack.id("it"));
      await assert.rejects(stack.destroy(), new RegExp(`in use by job ${job}.*after 300ms.*customTimeouts`));
      assert.ok(stack.has("it"));
    }),
  );

  it(
    "keeps the hosts that a sync brought while the deletion waited for it",
    withStack(async ({ sim, stack, declare, path }) => {
      await declare().up();
      const job = sim.awx.startJob(stack.id("it"));
      stack.settle = async () => {
        stack.settle = sim.settle;
        await create(sim, path("hosts/"), { name: "imported" });
        sim.awx.finishJob(job);
        sim.settle();
      };
      await assert.rejects(stack.destroy(), /still holds 1 host/);
      assert.deepEqual(deletes(sim), [409]);
    }),
  );

  for (const status of [403, 500]) {
    it(
      `polls again when a read overlaps the end of the deletion, and gets ${status}`,
      withStack(
        async ({ sim, stack, declare }) => {
          await declare().up();
          if (status === 500) sim.inject({ method: "GET", path: /inventories\/1\/$/, skip: 2, fault: { status } });
          await stack.destroy();
          assert.ok(sim.requests().some((request) => request.status === status));
          assert.deepEqual([stack.has("it"), sim.awx.rows("inventory")], [false, []]);
        },
        { dialect: "least-rights" },
      ),
    );
  }

  for (const command of ["refresh", "destroy"]) {
    it(
      `drops it in a ${command} whose first read overlaps the end of someone else's deletion`,
      withStack(
        async ({ sim, stack, declare, path, outside }) => {
          await declare().up();
          await outside("DELETE", path());
          sim.settle();
          const body = { detail: "You do not have permission to perform this action." };
          sim.inject({ method: "GET", path: /inventories\/1\/$/, fault: { status: 403, body } });
          await stack[command]();
          assert.deepEqual([stack.has("it"), sim.faultsMet().length], [false, 1]);
        },
        { dialect: "least-rights" },
      ),
    );
  }

  it(
    "does not take a persistent 403 after the deletion for its end",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      stack.settle = () => sim.awx.forbid("inventory", 1);
      await assert.rejects(stack.destroy(), /HTTP 403/);
      assert.ok(stack.has("it"));
    }),
  );

  it(
    "says that a deletion is stuck, and finishes on a later run",
    withStack(async ({ sim, stack, declare }) => {
      await declare({}, brief).up();
      sim.awx.stallDeletions(true);
      await assert.rejects(stack.destroy(), /Timed out after 300ms.*stuck/);
      assert.ok(stack.has("it"));
      sim.awx.stallDeletions(false);
      await stack.destroy();
      assert.deepEqual(deletes(sim), [202]);
    }),
  );

  it(
    "stops at the deadline when the server hangs",
    withStack(async ({ sim, stack, declare }) => {
      await declare({}, brief).up();
      sim.inject({ method: "DELETE", times: Infinity, fault: "hang" });
      await assert.rejects(stack.destroy(), /DELETE .* timed out/);
      assert.ok(stack.has("it"));
    }),
  );

  it(
    "does not wait on a refusal that is not about jobs",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      for (const status of [403, 409]) {
        sim.inject({ method: "DELETE", fault: { status, body: "<p>No</p>" } });
        await assert.rejects(stack.destroy(), new RegExp(`HTTP ${status}`));
      }
    }),
  );

  it(
    "takes others' hosts along only with forceDestroy",
    withStack(async ({ sim, stack, declare, path }) => {
      await declare().up();
      await create(sim, path("hosts/"), { name: "theirs" });
      await assert.rejects(stack.destroy(), /still holds 1 host,.*forceDestroy/);
      assert.deepEqual(deletes(sim), []);
      await declare({ forceDestroy: true }).up();
      await stack.destroy();
      assert.deepEqual(await names(sim, "hosts/"), []);
    }),
  );

  it(
    "creates again what was deleted outside, and destroys what is already gone",
    withStack(
      async ({ sim, stack, declare, path, outside }) => {
        await declare().up();
        await outside("DELETE", path());
        assert.deepEqual((await stack.up({ refresh: true })).changes, { it: "create" });
        await outside("DELETE", path());
        sim.settle();
        await stack.destroy();
        assert.ok(!stack.has("it"));
      },
      { dialect: "least-rights" },
    ),
  );

  it(
    "waits for a namesake that is being deleted",
    withStack(
      async ({ sim, declare, path, outside }) => {
        await outside("DELETE", `inventories/${await inventory(sim, "orchard")}/`);
        await declare().up();
        assert.equal((await read(sim, path())).pending_deletion, false);
      },
      { dialect: "least-rights" },
    ),
  );
});
