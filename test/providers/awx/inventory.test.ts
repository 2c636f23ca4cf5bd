import assert from "node:assert/strict";
import { create, inventory, names, read } from "../../simulators/support";
import { repairs, withStack, writes } from "./stack";

const constructed = { kind: "constructed", sourceVars: "plugin: constructed" };

describe("awx.Inventory", () => {
  it(
    "settles with only the required fields, whatever the server fills in",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      await declare().up();
      await outside("PATCH", path(), { variables: "---" });
      await create(sim, path("hosts/"), { name: "kiln-01" });
      await stack.assertSettled();
      assert.equal(writes(sim).length, 1);
      await outside("PATCH", path(), { name: "renamed" });
      await repairs(stack, /name: live "renamed", declared "orchard"/);
    }),
  );

  it(
    "compares variables as the server reads them",
    withStack(async ({ stack, declare, path, outside }) => {
      await declare({ variables: '"scratch_dir": "/srv/tmp"\nfast: yes\n' }).up();
      for (const variables of [
        '{"fast": true, "scratch_dir": "/srv/tmp"}',
        "{'scratch_dir': '/srv/tmp', 'fast': True}",
      ]) {
        await outside("PATCH", path(), { variables });
        await stack.assertSettled();
      }
      await outside("PATCH", path(), { variables: 'scratch_dir: /srv/tmp\nfast: "yes"' });
      await repairs(stack, /variables.fast: live "yes", declared true/);
    }),
  );

  it(
    "restores a wiped variable, and keeps others' exactly",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      await declare({ variables: { window: "night" } }).up();
      await outside("PATCH", path(), { variables: "big: 9007199254740993\nratio: 1.0" });
      await repairs(stack, /variables.window: live \(absent\), declared "night"/);
      assert.equal((await read(sim, path())).variables.replace(/\s/g, ""), "big:9007199254740993ratio:1.0window:night");
    }),
  );

  it(
    "clears the text and variables that the program drops",
    withStack(async ({ sim, stack, declare, path }) => {
      await declare({ description: " note\n", hostFilter: "name=a", variables: { a: 1 } }).up();
      await declare().up();
      const { description, host_filter, variables } = await read(sim, path());
      assert.deepEqual([description, host_filter, variables], ["", null, ""]);
      await stack.assertSettled();
    }),
  );

  it(
    "sees a changed operator in a smart filter, and not the UI's ---",
    withStack(async ({ stack, declare, path, outside }) => {
      await declare({ kind: "smart", hostFilter: "groups__name=pine or groups__name=birch" }).up();
      await outside("PATCH", path(), { host_filter: "groups__name=pine and groups__name=birch", variables: "---" });
      await repairs(stack, /program:\n {2}hostFilter: live ".* and .*", declared ".* or .*"$/);
    }),
  );

  it(
    "reads and writes a constructed inventory's own fields",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      await declare({ ...constructed, limit: "stopped", verbosity: 0, updateCacheTimeout: 30 }).up();
      await outside("PATCH", `constructed_${path()}`, { limit: "", source_vars: "---\nplugin: 'constructed'" });
      await repairs(stack, /program:\n {2}limit: live "", declared "stopped"$/);
      const { limit, verbosity, update_cache_timeout } = await read(sim, `constructed_${path()}`);
      assert.deepEqual([limit, verbosity, update_cache_timeout], ["stopped", 0, 30]);
    }),
  );

  it(
    "warns that a sync replaces a constructed inventory's variables",
    withStack(async ({ declare }) => {
      assert.equal((await declare(constructed).up()).text, "");
      assert.match((await declare({ ...constructed, variables: { a: 1 } }).up()).text, /warning: variables: Each sync/);
    }),
  );

  it(
    "changes kind only with consent, and deletes the old one last",
    withStack(async ({ sim, stack, declare, path }) => {
      await declare().up();
      const old = path();
      await assert.rejects(declare(constructed).up(), /Changing kind replaces.*allowReplace/s);
      assert.deepEqual((await declare({ ...constructed, allowReplace: true }).up()).changes, { it: "replace" });
      assert.deepEqual(
        writes(sim).map(({ method, status }) => `${method} ${status}`),
        ["POST 201", "PATCH 200", "POST 201", "PATCH 200", "DELETE 202"],
      );
      assert.equal((await sim.call("GET", old)).status, 404);
      await stack.assertSettled();
    }),
  );

  it(
    "takes the organization by name or id, and moves in place",
    withStack(async ({ sim, stack, declare, path }) => {
      const other = await create(sim, "organizations/", { name: "R&D, +1 #2" });
      await declare().up();
      for (const args of [{ organization: 1 }, { organization: undefined, organizationId: "1" }])
        assert.deepEqual((await declare(args).up()).changes, {});
      assert.deepEqual((await declare({ organization: "R&D, +1 #2" }).up()).changes, { it: "update" });
      assert.equal((await read(sim, path())).organization, other);
      assert.equal(stack.outputs("it").organizationId, String(other));
      await stack.assertSettled();
    }),
  );

  it(
    "gives up a write at its customTimeouts, and finishes on the next run",
    withStack(async ({ sim, stack, declare }) => {
      await declare().up();
      sim.inject({ method: "PATCH", times: Infinity, fault: "hang" });
      await assert.rejects(declare({ description: "new" }, { customTimeouts: { update: "300ms" } }).up(), /timed out/);
      sim.clearFaults();
      assert.deepEqual((await declare({ description: "new" }).up()).changes, { it: "update" });
      await stack.assertSettled();
    }),
  );

  it(
    "refuses bad input before any write",
    withStack(async ({ sim, declare }) => {
      const built = await inventory(sim, "built", { kind: "constructed" });
      for (const [args, message] of [
        [{ variables: "retire_on: 2031-05-06" }, /variables.retire_on: .*quot/],
        [{ organization: "default" }, /organization: none .* "default" \(letter case counts\)/],
        [{ kind: "smart" }, /hostFilter: is required/],
        [{ kind: "smart", hostFilter: 'name="a%20b"' }, /hostFilter: must not hold a %XX/],
        [{ limit: "web" }, /limit: applies only with kind: "constructed"/],
        [{ instanceGroups: ["nope"] }, /instanceGroups: none of/],
        [
          { instanceGroups: ["default", (await read(sim, "instance_groups/?name=default")).results[0].id] },
          /both mean "default"/,
        ],
        [{ ...constructed, inputInventories: [built] }, /is constructed itself/],
      ]) {
        await assert.rejects(declare(args).up(), message);
      }
      assert.deepEqual(writes(sim), []);
      assert.deepEqual(await names(sim, "inventories/"), ["built"]);
    }),
  );
});
