import assert from "node:assert/strict";
import { VRA_IDS } from "../../../testing";
import { fromBlueprint, inline, scenario, writes } from "./stack";

const broker = (projects) => ({ serviceBroker: "user", assembler: "none", projects });

describe("vra.Deployment for a user with few rights", () => {
  scenario(
    "names the role that a blueprint needs, which is then enough",
    async ({ vra, declare, apply, live }) => {
      for (const args of [fromBlueprint("two-tier"), inline("resources: {}")])
        await assert.rejects(declare(args).up(), /HTTP 403.*request id [\da-f-]{36}.*Assembler User/);
      vra.setRoles({ serviceBroker: "none", assembler: "user" });
      await assert.rejects(declare().up(), /HTTP 403.*Service Broker User/);
      await apply(fromBlueprint("two-tier"));
      await apply({ ...fromBlueprint("two-tier"), blueprintVersion: "2", inputs: { cores: 3 } });
      assert.equal(live().appliedInputs.cores, 3);
    },
    "least-rights",
  );

  scenario(
    "imports a blueprint's deployment and changes its inputs with no role in Assembler",
    async ({ vra, declare, apply, live }) => {
      vra.addDeployment({ name: "fern", blueprint: "two-tier", inputs: { cores: 3 } });
      await declare({ ...fromBlueprint("two-tier"), inputs: { cores: "3" } }, { import: "fern" }).up();
      await apply({ ...fromBlueprint("two-tier"), inputs: { cores: "4" } });
      assert.equal(live().appliedInputs.cores, 4);
    },
    "least-rights",
  );

  scenario("lets a viewer see drift, and tells them what a write needs", async (t) => {
    await t.apply({ inputs: { cores: 2 } });
    t.vra.setRoles(broker({ Garden: "viewer" }));
    await t.quiet({ inputs: { cores: 2 } });
    t.vra.editDeployment("fern", { inputs: { cores: 8 } });
    assert.deepEqual((await t.stack.preview({ refresh: true })).changes, { it: "update" });
    await t.refuses({ inputs: { cores: 4 } }, /It offers none.*member of the project/s);
    t.vra.editDeployment("fern", { inputs: { cores: 2 } });
    const sent = writes(t.sim).length;
    await assert.rejects(t.declare({ inputs: { cores: 2 }, description: "more" }).up(), /403.*member of the project/);
    await assert.rejects(t.stack.destroy(), /403.*member of the project.*day 2/);
    assert.deepEqual(
      writes(t.sim)
        .slice(sent)
        .map(({ method }) => method),
      ["PATCH", "DELETE"],
    );
  });

  scenario("keeps a deployment whose project the user has left", async ({ vra, apply, stack }) => {
    await apply();
    vra.setRoles(broker({ Garden: "none" }));
    await assert.rejects(stack.refresh(), /name is still taken/);
    await assert.rejects(stack.destroy(), /name is still taken/);
    assert.equal(stack.has("it"), true);
  });

  scenario("names the membership that a project needs", async ({ vra, apply, refuses }) => {
    vra.setRoles(broker({ Orchard: "none" }));
    await apply();
    for (const project of ["Orchard", VRA_IDS.orchard]) await refuses({ project }, /sees no project .*member/);
  });

  for (const [field, value, action] of [
    ["owner", "gardener", "ChangeOwner"],
    ["project", "Orchard", "ChangeProject"],
    ["leaseExpireAt", "2999-01-01T00:00:00Z", "ChangeLease"],
  ]) {
    scenario(`needs ${action} only to change ${field}`, async ({ vra, apply, refuses }) => {
      vra.withholdAction(`Deployment.${action}`);
      await apply();
      await apply({ inputs: { cores: 4 } });
      await refuses({ [field]: value }, new RegExp(`${field}: .*Deployment.${action}.* It offers .*day 2`));
    });
  }
});
