import assert from "node:assert/strict";
import { create, inventory } from "../../simulators/support";
import { withContents } from "./contents";
import { logInWith, withStack, writes } from "./stack";

/** Adds the organization "Other", with a namesake of "first" of each kind. Each gets the id 3. */
async function addNamesakes(sim) {
  const organization = await create(sim, "organizations/", { name: "Other" });
  await create(sim, "projects/", { name: "first", scm_type: "git", scm_url: "https://git.example/a", organization });
  await sim.call("PATCH", "projects/1/", { organization: 1 });
  await create(sim, "credentials/", {
    name: "first",
    organization,
    credential_type: sim.awx.rows("credential")[0].credential_type,
  });
}

describe("name++organization", () => {
  for (const kind of ["host", "group", "source"]) {
    it(
      `names the inventory of a ${kind}, for its admin who can list no organization`,
      withContents(async ({ sim, stack, [kind]: declare }) => {
        logInWith(sim, ["admin inventory 1", "use project 1"], stack);
        await declare("one", { inventory: "prod++Default" }).up();
        await stack.assertSettled();
        await declare("one", { inventory: "prod" }).assertSettled();
        await assert.rejects(declare("one", { inventory: "prod++Other" }).assertSettled());
      }),
    );
  }

  for (const [field, column, type] of [
    ["sourceProject", "source_project", "project"],
    ["credential", "credential", "credential"],
  ]) {
    it(
      `picks a ${type}, and the inventory's organization decides without it`,
      withContents(async ({ sim, stack, source, outside }) => {
        await addNamesakes(sim);
        logInWith(sim, ["admin inventory 1", "use project 1", `use ${type} 1`, `use ${type} 3`], stack);
        const held = () => sim.awx.rows("inventory_source")[0][column];
        for (const [given, id] of [
          ["first", 1],
          ["first++Other", 3],
          ["first", 1],
          ["first++Other", 3],
          ["first++Default", 1],
        ]) {
          await source("one", { [field]: given }).up();
          assert.equal(held(), id, given);
          await stack.assertSettled();
        }
        const sent = writes(sim).length;
        for (const given of ["first", 1]) assert.deepEqual((await source("one", { [field]: given }).up()).changes, {});
        assert.equal(writes(sim).length, sent);

        await outside("PATCH", "inventory_sources/1/", { [column]: 3 });
        await source("one", { [field]: "first++Default" }).up({ refresh: true });
        assert.equal(held(), 1);
      }),
    );
  }

  it(
    "picks an execution environment",
    withContents(async ({ sim, stack, source, outside }) => {
      await outside("PATCH", "execution_environments/2/", { organization: 1 });
      await assert.rejects(source("one", { executionEnvironment: "first++Default" }).up(), /none of the execution env/);
      await source("one", { executionEnvironment: "second++Default" }).up();
      assert.equal(sim.awx.rows("inventory_source")[0].execution_environment, 2);
      await stack.assertSettled();
    }),
  );

  it(
    "stays settled when the project goes out of sight, and still sees a namesake put in its place",
    withContents(async ({ sim, stack, source, outside }) => {
      await addNamesakes(sim);
      await source("one", { sourceProject: "first++Default" }).up();
      logInWith(sim, ["admin inventory 1"], stack);
      await stack.assertSettled();
      await outside("PATCH", "inventory_sources/1/", { source_project: 3 });
      await assert.rejects(stack.assertSettled(), /sourceProject: live/);
    }),
  );

  it(
    "is no change on an input of the same organization, and is one across organizations",
    withStack(async ({ sim, stack, declare }) => {
      const organization = await create(sim, "organizations/", { name: "Other" });
      for (const more of [{}, { organization }]) await inventory(sim, "a", more);
      const inputs = (...inputInventories) => declare({ kind: "constructed", inputInventories });
      await inputs("a").up();
      await inputs("a++Default").assertSettled();
      for (const [given, id] of [
        ["a++Other", 2],
        ["a", 1],
      ]) {
        await inputs(given).up();
        assert.deepEqual(sim.awx.related("inventory", stack.id("it"), "input_inventories"), [id]);
      }
    }),
  );
});
