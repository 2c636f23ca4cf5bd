import assert from "node:assert/strict";
import { definitions } from "../../providers";
import { credentialIn, git, projectIn, withJobs } from "../providers/awx/jobs";
import { writes } from "../providers/awx/stack";
import { create } from "../simulators/support";
import { adopted, bridged, managed, stackExport, tfstate } from "./adopt-support";

const inputs = { username: "deployer", password: "first-password" };
const spec = [{ variable: "pin", question_name: "PIN", type: "password", required: false, default: "first-pin" }];
const project = {
  scm_type: "git",
  scm_url: git.scmUrl,
  scm_credential_id: 2,
  local_path: "_2__code",
  scm_clean: false,
};
const template = { project_id: 2, inventory_id: "1", playbook: "site.yml", job_type: "run", extra_vars: "port: 80\n" };

/** Class, id and attributes. */
const OBJECTS = [
  ["Organization", 1, { name: "Default", max_hosts: 0, custom_virtualenv: "" }],
  ["CredentialMachine", 1, { name: "login", organization_id: 1, ...inputs, ssh_key_data: "" }],
  ["Credential", 2, { name: "git", organization_id: 1, credential_type_id: 2, inputs: JSON.stringify(inputs) }],
  ["Project", 2, { name: "code", organization_id: 1, ...project }],
  ["JobTemplate", 1, { name: "deploy", ...template }],
  ["JobTemplateCredential", 1, { job_template_id: 1, credential_id: 1 }],
  ["JobTemplateSurveySpec", 1, { job_template_id: 1, spec: JSON.stringify(spec) }],
  ["OrganizationInstanceGroup", 2, { organization_id: 1, instance_group_id: 2 }],
] as const;

const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const camel = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key.replace(/_(.)/g, (_, a) => a.toUpperCase()), value]),
  );
const nameOf = (type, values) => values.name ?? type;

const STATES = {
  Terraform: tfstate(
    ...OBJECTS.map(([type, id, values]) =>
      managed(`awx${snake(type)}`, nameOf(type, values), { id: `${id}`, ...values }),
    ),
  ),
  Pulumi: stackExport(
    ...OBJECTS.map(([type, id, values]) =>
      bridged(
        `awx:index/${type[0].toLowerCase()}${type.slice(1)}:${type}`,
        nameOf(type, values),
        `${id}`,
        camel(values),
      ),
    ),
  ),
};

describe("adopt: AWX's organizations, credentials, projects and templates", () => {
  for (const [tool, state] of Object.entries(STATES)) {
    it(
      `import from ${tool}'s state with no write, and with no secret in the program`,
      withJobs(async ({ sim, stack, outside }) => {
        await credentialIn(sim, "login", "Machine", { inputs });
        await credentialIn(sim, "git", "Source Control", { inputs });
        await projectIn(sim, "code", { credential: 2 });
        sim.settle();
        await create(sim, "job_templates/", { name: "deploy", ...template, project: 2, inventory: 1 });
        await outside("POST", "job_templates/1/credentials/", { id: 1 });
        await outside("POST", "job_templates/1/survey_spec/", { name: "", description: "", spec });
        await outside("POST", "organizations/1/instance_groups/", { id: 2 });

        const secrets = {
          loginInputsPassword: inputs.password,
          gitInputs: JSON.stringify(inputs),
          deploySurvey: JSON.stringify(spec),
        };
        const { plan, declared, text, report, keys } = adopted(state, secrets);
        assert.deepEqual(plan.leftOut, []);
        assert.deepEqual(keys.map(({ key }) => key).sort(), Object.keys(secrets).sort());
        assert.doesNotMatch(text + report, /first-p/);
        assert.match(text, /credentials: \[loginCredential.id\]/);
        assert.deepEqual(declared.Default.args.instanceGroups, [2]);
        for (const [name, { token, args, options }] of Object.entries(declared))
          stack.declare(name, definitions[token](), args, options);
        await stack.up();
        await stack.assertSettled();
        assert.deepEqual(writes(sim), []);
      }),
    );
  }
});
