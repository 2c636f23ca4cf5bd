import assert from "node:assert/strict";
import * as awx from "../../../providers/awx";
import { create, inventory } from "../../simulators/support";
import { credentialIn, projectIn, withJobs } from "./jobs";
import { writes } from "./stack";

/** Gives the organization "Other" a namesake of everything in "Default". */
async function furnish(sim) {
  const organization = await create(sim, "organizations/", { name: "Other" });
  await inventory(sim, "prod", { organization });
  await inventory(sim, "C++ builds");
  await projectIn(sim, "site", { organization });
  sim.settle();
  for (const id of [1, 2]) {
    await credentialIn(sim, "login", "Machine", { organization: id });
    await create(sim, "job_templates/", { name: "deploy", project: id, playbook: "site.yml", inventory: id });
    for (const path of ["hosts", "groups", "inventory_sources"])
      await create(sim, `${path}/`, { name: path, inventory: id, source: "ec2" });
  }
  await credentialIn(sim, "login", "Vault");
}

describe("a name in place of an AWX id", () => {
  it(
    "finds every kind of object for a get",
    withJobs(async ({ sim, stack }) => {
      await furnish(sim);
      const cases = [
        [awx.Organization, "Other", "2"],
        [awx.Inventory, "prod++Other", "2"],
        [awx.Inventory, "C++ builds", "3"],
        [awx.Inventory, "C++ builds++Default", "3"],
        [awx.Host, "hosts++prod++Other", "2"],
        [awx.Group, "groups++prod++Default", "1"],
        [awx.InventorySource, "inventory_sources++prod++Other", "2"],
        [awx.Project, "site++Other", "2"],
        [awx.JobTemplate, "deploy++Other", "2"],
        [awx.Credential, "login++Other", "2"],
        [awx.Credential, "login++Vault", "3"],
        [awx.Credential, "login++Machine+ssh++Default", "1"],
      ] as const;
      for (const [resource, id] of cases) stack.declare(id, resource, {}, { id });
      await stack.up();
      assert.deepEqual(
        cases.map(([, name]) => stack.id(name)),
        cases.map(([, , id]) => id),
      );
    }),
  );

  it(
    "is refused if several have it",
    withJobs(async ({ sim, stack, fails }) => {
      await furnish(sim);
      const text = await fails(stack.declare("it", awx.Host, {}, { id: "hosts" }));
      assert.match(text, /Give it as name\+\+inventory\+\+organization, or give one of the ids 1, 2/);
    }),
  );

  it(
    "means, for an import, the object in the declared place",
    withJobs(async ({ sim, stack }) => {
      await furnish(sim);
      for (const organization of ["Default", "Other"]) {
        stack.declare(organization, awx.Inventory, { name: "prod", organization }, { import: "prod" });
        const host = (output) => ({ name: "hosts", inventory: output(organization, "id") });
        stack.declare(`in ${organization}`, awx.Host, host, { import: "hosts", dependsOn: [organization] });
      }
      const template = { name: "deploy", project: "site++Other", playbook: "site.yml" };
      await stack.declare("template", awx.JobTemplate, template, { import: "deploy" }).preview();
      await stack.up();
      assert.deepEqual(
        ["Default", "in Default", "Other", "in Other", "template"].map((name) => stack.id(name)),
        ["1", "1", "2", "2", "2"],
      );
      await stack.assertSettled();
      assert.deepEqual(writes(sim), []);
    }),
  );
});
