import assert from "node:assert/strict";
import { Host, Inventory, Organization } from "../../../providers/awx";
import { inventory, names } from "../../simulators/support";
import { credentialIn, projectIn, withJobs } from "./jobs";
import { logInWith } from "./stack";

describe("awx.Organization", () => {
  it(
    "is not deleted while it holds others' objects, until that is forced",
    withJobs(async ({ sim, stack, organization }) => {
      await organization().up();
      for (const name of ["a", "b"]) await inventory(sim, name, { organization: 2 });
      await credentialIn(sim, "c", "Machine", { organization: 2 });
      await projectIn(sim, "p", { organization: 2 });
      assert.match(
        (await stack.destroy({ mayFail: true })).text,
        /2 inventories, 1 credential, which would be deleted with it, and 1 project, which would be left without/,
      );
      assert.equal(sim.awx.rows("credential").length, 1);
      await organization({ forceDestroy: true }).up();
      await stack.destroy();
      assert.deepEqual(await names(sim, "organizations/"), ["Default"]);
    }),
  );

  it(
    "takes what names it along when it is renamed",
    withJobs(async ({ sim, stack }) => {
      for (const name of ["Old", "New"]) {
        stack.declare("org", Organization, { name });
        stack.declare("inv", Inventory, { name: "shop", organization: name }, { dependsOn: ["org"] });
        stack.declare("host", Host, { name: "web", inventory: `shop++${name}` }, { dependsOn: ["inv"] });
        await stack.up({ refresh: true });
        await stack.assertSettled();
      }
      assert.deepEqual([stack.id("org"), stack.id("inv"), stack.id("host")], ["2", "2", "1"]);
      assert.deepEqual(await names(sim, "organizations/"), ["Default", "New"]);
    }),
  );

  it(
    "is changed by its admin, and says what takes a superuser",
    withJobs(async ({ sim, stack, organization, stored, fails }) => {
      await organization().up();
      logInWith(sim, ["admin organization 2"], stack);
      await organization({ description: "ours" }).up();
      assert.equal(stored("organization").description, "ours");
      assert.match(await fails(organization({ maxHosts: 3 })), /This needs a superuser/);
    }),
  );
});
