import assert from "node:assert/strict";
import { create } from "../../simulators/support";
import { credentialIn, git, withJobs } from "./jobs";
import { logInWith, writes } from "./stack";

const syncs = (sim) => writes(sim).filter(({ path }) => path.endsWith("/update/")).length;

describe("awx.Project", () => {
  it(
    "waits for the sync that AWX queues, and starts none itself",
    withJobs(async ({ sim, stack, project, stored }) => {
      for (const scmBranch of ["", "next"]) {
        await project({ scmBranch, localPath: "ignored" }).up();
        assert.deepEqual([stored("project").status, syncs(sim)], ["successful", 0]);
        await stack.assertSettled();
      }
    }),
  );

  it(
    "fails with the sync's reason, stays unsettled, and syncs again on the next up",
    withJobs(async ({ sim, stack, project, stored, fails }) => {
      sim.awx.setRepository(git.scmUrl, { failure: "Repository not found" });
      assert.match(await fails(project()), /ended as "failed" \(project update 2\): Repository not found/);
      assert.match(await fails(stack), /project update 3/);
      assert.deepEqual((await stack.preview({ refresh: true })).changes, { it: "update" });
      sim.awx.setRepository(git.scmUrl, {});
      await stack.up();
      assert.deepEqual([stack.id("it"), stored("project").status], ["2", "successful"]);
      await stack.assertSettled();
    }),
  );

  it(
    "goes on failing after a change to an address that does not sync, and hides its login",
    withJobs(async ({ stack, project, fails }) => {
      await project().up();
      project({ scmUrl: "https://me:long-token@nowhere.example/site.git" });
      for (const text of [await fails(stack), await fails(stack)]) {
        assert.match(text, /Could not resolve host: nowhere.example/);
        assert.doesNotMatch(text + stack.stateText(), /long-token/);
      }
      await project().up();
      await stack.assertSettled();
    }),
  );

  it(
    "syncs once it is given the login that it lacked",
    withJobs(async ({ sim, stack, project, stored, fails }) => {
      sim.awx.setRepository(git.scmUrl, { password: "right" });
      await credentialIn(sim, "login", "Machine");
      await credentialIn(sim, "login", "Source Control", { inputs: { password: "right" } });
      assert.match(await fails(project()), /Authentication failed/);
      await project({ credential: "login" }).up();
      assert.deepEqual([stored("project").credential, stored("project").status], [2, "successful"]);
      await stack.assertSettled();
    }),
  );

  it(
    "only warns of someone else's failed sync",
    withJobs(async ({ sim, stack, project, outside }) => {
      await project().up();
      sim.awx.setRepository(git.scmUrl, { failure: "Timed out" });
      await outside("POST", "projects/2/update/", {});
      sim.settle();
      const { changes, text } = await stack.preview({ refresh: true });
      assert.deepEqual(changes, {});
      assert.match(text, /last sync of project 2 ended as "failed"/);
    }),
  );

  it(
    "does not wait when told not to, nor for a manual project",
    withJobs(async ({ stack, project, stored, fails }) => {
      await project({ waitForSync: false }).up();
      assert.equal(stored("project").status, "pending");
      assert.match(await fails(project({ scmType: undefined })), /scmUrl: needs an scmType/);
      await project({ scmType: "", scmUrl: "" }).up();
      assert.equal(stored("project").scm_type, "");
      await stack.assertSettled();
    }),
  );

  it(
    "is not deleted while others use it, even if the user cannot see them",
    withJobs(async ({ sim, stack, project }) => {
      await project().up();
      await create(sim, "inventory_sources/", { name: "s", inventory: 1, source: "scm", source_project: 2 });
      await create(sim, "job_templates/", { name: "t", inventory: 1, project: 2, playbook: "site.yml" });
      const refusal = async () => (await stack.destroy({ mayFail: true })).text;
      assert.match(await refusal(), /1 inventory source, which would be deleted with it, and 1 job template/);
      logInWith(sim, ["admin project 2"], stack);
      assert.match(await refusal(), /inventory sources that this user cannot see/);
      await project({ forceDestroy: true }).up();
      await stack.destroy();
      assert.equal(sim.awx.rows("project").length, 1);
    }),
  );
});
