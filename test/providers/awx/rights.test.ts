import assert from "node:assert/strict";
import { create, inventory, names } from "../../simulators/support";
import { withContents } from "./contents";
import { logInWith, rolesOf, withStack, writes } from "./stack";

const smart = { kind: "smart", hostFilter: "name=a", allowReplace: true };
const INVENTORY_ADMIN = "inventory_admin organization 1";
const revoke = (sim, role) => sim.awx.revoke("few", ...rolesOf(role));
const numbered = (count) => Array.from({ length: count }, (_, i) => `label-${String(i).padStart(2, "0")}`);

/** Runs a command that must fail, and asserts that it sent no write. */
async function refusedUnwritten(sim, command, message) {
  const before = writes(sim).length;
  await assert.rejects(command(), message);
  assert.deepEqual(writes(sim).slice(before), []);
}

describe("a replacement by a user with few rights", () => {
  for (const deleteBeforeReplace of [false, true]) {
    for (const more of [[], ["member organization 1"]]) {
      it(
        `keeps an inventory whose admin may not create one (${[...more, deleteBeforeReplace ? "deleting first" : "creating first"]})`,
        withStack(async ({ sim, stack, declare }) => {
          await declare({ variables: { a: 1 } }).up();
          logInWith(sim, ["admin inventory 1", ...more], stack);
          await declare({ variables: { a: 2 } }).up();
          await stack.assertSettled();
          declare({ variables: { a: 2 }, ...smart }, { deleteBeforeReplace });
          await refusedUnwritten(sim, () => stack.up(), /Inventory Admin role on the organization/);
        }),
      );
    }
  }

  it(
    "does not start if the old inventory may not be deleted",
    withStack(async ({ sim, stack, declare }) => {
      await create(sim, "organizations/", { name: "Other" });
      await declare().up();
      logInWith(sim, ["read inventory 1", "inventory_admin organization 2"], stack);
      declare({ organization: "Other", ...smart });
      await refusedUnwritten(sim, () => stack.up(), /not started.*may not delete inventory 1.*Admin role/);
      sim.awx.grant("few", ...rolesOf("admin inventory 1"));
      await stack.up();
      assert.deepEqual(
        sim.awx.rows("inventory").map(({ kind }) => kind),
        ["smart"],
      );
    }),
  );

  for (const kind of ["host", "group", "source"]) {
    it(
      `does not start if the old ${kind} may not be deleted, or the new one not made`,
      withContents(async ({ sim, stack, [kind]: declare }) => {
        await declare("one").up();
        logInWith(sim, ["use inventory 1", "admin inventory 2", "use project 1"], stack);
        declare("one", { inventory: "stage" });
        await refusedUnwritten(sim, () => stack.up(), new RegExp(`not started.*may not delete ${kind} 1`));
        revoke(sim, "admin inventory 2");
        for (const role of rolesOf("admin inventory 1", "read inventory 2")) sim.awx.grant("few", role);
        declare("one", { inventory: "stage" }, { deleteBeforeReplace: true });
        await refusedUnwritten(sim, () => stack.up(), /inventory: this user may not write to 2.*Admin role/);
      }),
    );
  }
});

describe("a refusal names the missing role", () => {
  for (const [args, message, role] of [
    [{ labels: ["new"] }, /Member role in the label's organization/, "member organization 1"],
    [{ instanceGroups: ["default"] }, /Use role on the instance group/, "use instance_group 2"],
    [{ hostFilter: "name=a" }, /Inventory Admin role on its organization/, INVENTORY_ADMIN],
  ]) {
    it(
      `for ${Object.keys(args)}, and that role is enough`,
      withStack(async ({ sim, stack, declare }) => {
        await declare().up();
        logInWith(sim, ["admin inventory 1"], stack);
        await assert.rejects(declare(args).up(), message);
        assert.ok(sim.requests().filter(({ status }) => status === 403).length <= 1);
        sim.awx.grant("few", ...rolesOf(role));
        await stack.up();
        await stack.assertSettled();
      }),
    );
  }

  it(
    "for a source's project and credential",
    withContents(async ({ sim, stack, source }) => {
      logInWith(sim, ["admin inventory 1", "read project 1", "read credential 1"], stack);
      await assert.rejects(source("one").up(), /403.*\n.*Use role on the project/);
      sim.awx.grant("few", ...rolesOf("use project 1"));
      await assert.rejects(source("one", { credential: "first" }).up(), /403.*\n.*Use role on credential 1/);
      assert.deepEqual(sim.awx.rows("inventory_source"), []);
    }),
  );

  for (const [refused, roles] of [
    [1, ["read instance_group 1", "use instance_group 2"]],
    [2, ["use instance_group 1", "read instance_group 2"]],
  ]) {
    it(
      `for the ${refused === 1 ? "old" : "new"} instance group, and leaves the list as it was`,
      withStack(async ({ sim, stack, declare }) => {
        await declare({ instanceGroups: ["controlplane"] }).up();
        logInWith(sim, ["admin inventory 1", ...roles], stack);
        const message = new RegExp(`403.*\\n.*Use role on instance group ${refused}`);
        await assert.rejects(declare({ instanceGroups: ["default"] }).up(), message);
        assert.deepEqual(sim.awx.related("inventory", 1, "instance_groups"), [1]);
      }),
    );
  }
});

describe("what a user cannot see", () => {
  for (const instanceGroups of [["default"], []]) {
    it(
      `is drift beside the instance groups [${instanceGroups}], and is not written over`,
      withStack(
        async ({ sim, stack, declare, path, outside }) => {
          await declare({ instanceGroups }).up();
          await stack.assertSettled();
          await outside("POST", path("instance_groups/"), { id: 1 });
          await assert.rejects(stack.assertSettled(), /instanceGroups: live .*not visible to this user/);
          await refusedUnwritten(sim, () => stack.up({ refresh: true }), /cannot see. Give the user the Use role/);
          sim.awx.grant("automation", ...rolesOf("use instance_group 1"));
          await stack.up({ refresh: true });
          assert.deepEqual(await names(sim, path("instance_groups/")), instanceGroups);
        },
        { dialect: "least-rights" },
      ),
    );
  }

  it(
    "draws a warning if it may be the declared input, and is drift once that is detached",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      const id = await inventory(sim, "input");
      await declare({ kind: "constructed", inputInventories: ["input"] }).up();
      logInWith(sim, ["admin inventory 2"], stack);
      const { changes, text } = await stack.preview({ refresh: true });
      assert.deepEqual(changes, {});
      assert.match(text, /warning: inputInventories: .* cannot see.* Read role/);
      await outside("POST", path("input_inventories/"), { id, disassociate: true });
      await assert.rejects(stack.assertSettled(), /inputInventories: live \[\]/);
    }),
  );

  it(
    "is drift when it takes the place of an instance group that can be seen",
    withStack(
      async ({ stack, declare, path, outside }) => {
        await declare({ instanceGroups: ["default"] }).up();
        await outside("POST", path("instance_groups/"), { id: 1 });
        await outside("POST", path("instance_groups/"), { id: 2, disassociate: true });
        await assert.rejects(stack.assertSettled(), /not visible to this user/);
      },
      { dialect: "least-rights" },
    ),
  );

  it(
    "draws a warning on a server that refuses to say whether there is any",
    withStack(
      async ({ sim, stack, declare }) => {
        sim.inject({ path: "__regex", times: Infinity, fault: { status: 400, body: { detail: "No" } } });
        await declare({ instanceGroups: ["default"] }).up();
        const { changes, text } = await stack.preview({ refresh: true });
        assert.deepEqual(changes, {});
        assert.match(text, /may have a member that this user cannot see/);
      },
      { dialect: "least-rights" },
    ),
  );

  it(
    "is not absent among more than ten labels",
    withStack(async ({ sim, stack, declare, path, outside }) => {
      const labels = numbered(12);
      await declare({ labels, exclusive: ["labels"] }).up();
      logInWith(sim, ["admin inventory 1"], stack);
      await stack.assertSettled();
      await outside("POST", path("labels/"), { name: "theirs", organization: 1 });
      await assert.rejects(stack.assertSettled(), /labels\[12\]: on the server, but not declared/);
      await outside("POST", path("labels/"), { id: 12, disassociate: true });
      await assert.rejects(stack.assertSettled(), /live \(absent\), declared "label-11"/);
    }),
  );

  it(
    "is not taken for removed among more than ten labels",
    withStack(async ({ sim, stack, declare }) => {
      await declare({ labels: numbered(12) }).up();
      logInWith(sim, ["admin inventory 1"], stack);
      await refusedUnwritten(sim, () => declare({ labels: numbered(11) }).up(), /Member role/);
    }),
  );
});
