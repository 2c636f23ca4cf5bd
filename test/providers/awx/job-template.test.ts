import assert from "node:assert/strict";
import { Credential, Project } from "../../../providers/awx";
import { create } from "../../simulators/support";
import { credentialIn, git, projectIn, withJobs } from "./jobs";
import { logInWith, repairs, writes } from "./stack";

const attached = (sim) => sim.awx.related("job_template", 1, "credentials").sort();

describe("awx.JobTemplate", () => {
  it(
    "settles with trimmed extra variables, and puts labels in its project's organization",
    withJobs(async ({ sim, stack, template, stored }) => {
      await template({ project: 1, extraVars: "---\nport: 80\n", labels: ["web"], hostConfigKey: "callback-key" }).up();
      assert.match(stored("job_template").extra_vars, /port"?: ?80/);
      assert.deepEqual([sim.awx.rows("label")[0].organization, stack.outputs("it").organizationId], [1, "1"]);
      assert.doesNotMatch(stack.stateText(), /callback-key/);
      await stack.assertSettled();
    }),
  );

  it(
    "waits for a project that is still syncing, and says why a playbook is missing",
    withJobs(async ({ sim, template, stored, fails }) => {
      assert.match(
        await fails(template({ playbook: "./site.yml" })),
        /has no ".\/site.yml"; the nearest is "site.yml"/,
      );
      await projectIn(sim, "broken", { scm_url: "https://nowhere.example/a" });
      assert.match(await fails(template({ project: "broken" })), /Could not resolve host/);
      await projectIn(sim, "slow");
      await template({ project: "slow" }).up();
      assert.equal(stored("job_template").project, 3);
    }),
  );

  it(
    "follows a project that was deleted and made again",
    withJobs(async ({ sim, stack, template, stored, outside }) => {
      await template().up();
      await outside("DELETE", "projects/1/");
      await projectIn(sim, "site");
      await repairs(stack, /project: live \(absent\)/);
      assert.equal(stored("job_template").project, 2);
    }),
  );

  it(
    "follows a project and a credential that the run replaces",
    withJobs(async ({ sim, stack, template, stored }) => {
      stack.declare("code", Project, { name: "code", organization: "Default", ...git });
      stack.declare("login", Credential, { name: "login", organization: "Default", credentialType: "Machine" });
      await template({ project: "code", credentials: ["login"] }, { dependsOn: ["code", "login"] }).up();
      await stack.up({ replace: ["code", "login"] });
      assert.deepEqual([stored("job_template").project, attached(sim)], [3, [2]]);
      assert.deepEqual([sim.awx.rows("project").length, sim.awx.rows("credential").length], [2, 1]);
      await stack.assertSettled();
    }),
  );

  it(
    "offers to import a namesake of another project in the organization",
    withJobs(async ({ sim, template, fails }) => {
      const project = await projectIn(sim, "other", { scm_url: git.scmUrl, allow_override: true });
      await create(sim, "job_templates/", { name: "ours", project, playbook: "a.yml", inventory: 1 });
      assert.match(await fails(template()), /import: "1"/);
    }),
  );

  it(
    "drops the webhook's credential with its service",
    withJobs(async ({ sim, stack, template, stored }) => {
      await credentialIn(sim, "hub", "GitHub Personal Access Token");
      await template({ webhookService: "github", webhookCredential: "hub" }).up();
      await template().up();
      assert.deepEqual([stored("job_template").webhook_service, stored("job_template").webhook_credential], ["", null]);
      await stack.assertSettled();
    }),
  );

  it(
    "names the roles that it takes",
    withJobs(async ({ sim, stack, template, fails }) => {
      logInWith(sim, ["read project 1", "use inventory 1", "job_template_admin organization 1"], stack);
      assert.match(await fails(template()), /the Use role on the project and on the inventory/);
    }),
  );
});

describe("a job template's credentials", () => {
  it(
    "take back their place from another of the same type",
    withJobs(async ({ sim, stack, template, outside }) => {
      for (const name of ["a", "b"]) await credentialIn(sim, name, "Machine");
      await template({ credentials: ["a"] }).up();
      await outside("POST", "job_templates/1/credentials/", { id: 1, disassociate: true });
      await outside("POST", "job_templates/1/credentials/", { id: 2 });
      await repairs(stack, /credentials/);
      assert.deepEqual(attached(sim), [1]);
    }),
  );

  it(
    "may share a name, and be two vaults",
    withJobs(async ({ sim, stack, template }) => {
      await credentialIn(sim, "prod", "Machine");
      await credentialIn(sim, "prod", "Vault", { inputs: { vault_id: "one" } });
      await credentialIn(sim, "more", "Vault", { inputs: { vault_id: "two" } });
      await template({ credentialIds: [1, 2, 3] }).up();
      await stack.assertSettled();
      assert.deepEqual(attached(sim), [1, 2, 3]);
      await template({ credentials: [2, "more"] }).up();
      assert.deepEqual(attached(sim), [2, 3]);
      assert.deepEqual((await template({ credentials: [2, "more++Default"] }).preview()).changes, {});
    }),
  );

  it(
    "are checked before anything is written",
    withJobs(async ({ sim, template, fails }) => {
      for (const name of ["a", "b"]) await credentialIn(sim, name, "Machine");
      await credentialIn(sim, "git", "Source Control");
      assert.match(await fails(template({ credentials: ["a", "b"] })), /1 and 2 are of one type/);
      assert.match(await fails(template({ credentials: ["git"] })), /of the kind scm/);
      assert.deepEqual(writes(sim), []);
    }),
  );

  it(
    "keep the old one if the new one is refused",
    withJobs(async ({ sim, template, fails }) => {
      for (const name of ["a", "b"]) await credentialIn(sim, name, "Machine");
      await template({ credentials: ["a"] }).up();
      sim.inject({ method: "POST", skip: 1, fault: { status: 403 } });
      assert.match(await fails(template({ credentials: ["b"] })), /403/);
      assert.deepEqual(attached(sim), [1]);
    }),
  );
});

describe("a job template's survey", () => {
  const password = (preset) => ({ variable: "pin", questionName: "PIN", type: "password", default: preset });
  const choice = {
    variable: "env",
    question_name: "Where?",
    type: "multiselect",
    choices: "dev\r\n\nprod\n",
    default: "dev\n",
  };
  const defaults = (row) => row.survey_spec?.spec.map((question) => question.default);

  it(
    "settles with a password, hides it, and writes a new one",
    withJobs(async ({ stack, template, stored }) => {
      for (const pin of ["first-pin", "second-pin"]) {
        const result = await template({ survey: [password(pin), choice] }).up();
        assert.deepEqual(defaults(stored("job_template")), [pin, "dev"]);
        await stack.assertSettled();
        assert.doesNotMatch(result.text + result.inputsText() + stack.stateText(), /-pin/);
      }
      await template().up();
      assert.equal(stored("job_template").survey_spec, undefined);
      assert.doesNotMatch(stack.stateText(), /-pin/);
      await stack.assertSettled();
    }),
  );

  it(
    "is the same after a form has saved it, and not after its password was cleared",
    withJobs(async ({ stack, template, stored, outside }) => {
      await template({ surveySpec: JSON.stringify({ spec: [password("first-pin"), choice] }) }).up();
      const save = (preset) => {
        const [pin, env] = stored("job_template").survey_spec.spec;
        const more = { question_description: "", new_question: false, min: 0 };
        const spec = [
          { ...pin, ...more, choices: "", default: preset },
          { ...env, ...more, max: 1024, choices: ["dev", "prod"] },
        ];
        return outside("POST", "job_templates/1/survey_spec/", { name: "", description: "", spec });
      };
      await save("$encrypted$");
      await stack.assertSettled();
      await save("");
      await repairs(stack, /survey/);
      assert.deepEqual(defaults(stored("job_template")), ["first-pin", "dev"]);
    }),
  );

  it(
    "writes a password that it has not written before, though a mask is there",
    withJobs(async ({ template, stored, outside }) => {
      await template().up();
      const spec = [{ variable: "pin", question_name: "PIN", type: "password", required: false, default: "theirs" }];
      await outside("POST", "job_templates/1/survey_spec/", { name: "", description: "", spec });
      await template({ survey: [password("first-pin")] }).up();
      assert.deepEqual(defaults(stored("job_template")), ["first-pin"]);
    }),
  );

  it(
    "names the place of a mistake",
    withJobs(async ({ template, fails }) => {
      for (const [survey, message] of [
        [[{ ...choice, choices: undefined }], /survey.spec\[0\].choices: is required/],
        [[choice, choice], /survey.spec\[1\].variable: is that of an earlier question/],
        [[{ ...choice, type: "integer" }], /survey.spec\[0\].default: must be a whole number/],
        [{ questions: [] }, /survey.questions: is not part of a survey/],
      ])
        assert.match(await fails(template({ survey })), message as RegExp);
    }),
  );
});
