import { Credential, JobTemplate, Organization, Project } from "../../../providers/awx";
import { conformanceChecks, startAwx } from "../../../testing";
import { create, inventory } from "../../simulators/support";
import { hooksFor } from "./conformance";
import { credentialIn, git, projectIn } from "./jobs";
import { logInWith } from "./stack";

const GALAXY = "Ansible Galaxy/Automation Hub API Token";
/** In the order of their ids. */
const CREDENTIALS = {
  login1: "Machine",
  login2: "Machine",
  cloud: "Amazon Web Services",
  vault: "Vault",
  git1: "Source Control",
  git2: "Source Control",
  hub1: GALAXY,
  hub2: GALAXY,
};

const common = {
  name: { values: ["alpha", "Alpha"], spellings: [" alpha\n"] },
  description: ["first words", "second\nline"],
};
const instanceGroups = { values: [["controlplane", "default"], ["default"]], spellings: [[1, "default"]] };
const question = { variable: "release", question_name: "Which one?", type: "text", required: false };
const surveyOf = (...spec) => ({ name: "", description: "", spec });

const KINDS = {
  // Only a superuser can make one.
  organization: {
    resource: Organization,
    roles: undefined,
    sweeps: false,
    args: {},
    samples: {
      ...common,
      maxHosts: { values: [5, 0], spellings: ["5"] },
      galaxyCredentials: {
        values: [
          ["hub1", "hub2"],
          ["hub2", "hub1"],
        ],
        spellings: [[7, "hub2"]],
      },
      instanceGroups,
    },
  },
  credential: {
    resource: Credential,
    args: { organization: "Default", credentialType: "Machine" },
    roles: ["credential_admin organization 1", "credential_admin organization 2"],
    sweeps: true,
    samples: {
      ...common,
      organization: { values: ["Default", "Other"], spellings: [1] },
      credentialType: { values: ["Machine", "Network"], spellings: [1] },
    },
  },
  "credential with inputs": {
    resource: Credential,
    args: { organization: "Default", credentialType: "Machine" },
    roles: ["credential_admin organization 1"],
    sweeps: false,
    samples: {
      inputs: {
        values: [
          { username: "deployer", become_method: "sudo" },
          { username: "releaser", become_username: "root" },
        ],
        spellings: ["become_method: sudo\nusername: deployer\n"],
        foreign: { password: "their-password" },
      },
    },
  },
  project: {
    resource: Project,
    args: { organization: "Default", ...git },
    roles: ["project_admin organization 1", "use credential 5", "use credential 6"],
    sweeps: true,
    samples: {
      ...common,
      scmBranch: ["release-1", "release-2"],
      credential: { values: ["git1", "git2"], spellings: [5] },
      scmClean: [true, false],
    },
  },
  job_template: {
    resource: JobTemplate,
    args: { project: "site", playbook: "site.yml", inventory: "prod" },
    roles: [
      ...["use project 1", "use project 2", "use inventory 1", "member organization 1"],
      ...["use instance_group 1", "use instance_group 2", "use credential 1", "use credential 2", "use credential 3"],
    ],
    sweeps: true,
    samples: {
      ...common,
      project: { values: ["site", "spare"], spellings: [1, "site++Default"] },
      playbook: ["site.yml", "deploy/web.yml"],
      extraVars: {
        values: [
          { region: "north-1", tls: true },
          { region: "south-2", zones: ["a", "b"] },
        ],
        spellings: ["---\ntls: yes\nregion: 'north-1'\n"],
        foreign: { theirs: { mode: "0644" } },
      },
      credentials: {
        values: [
          ["login1", "cloud"],
          ["login2", "cloud"],
        ],
        spellings: [[3, "login1"]],
        foreign: ["vault"],
      },
      labels: { values: [["web"], ["db"]], foreign: ["theirs"] },
      survey: {
        values: [surveyOf(question), surveyOf({ ...question, default: "newest-one" })],
        spellings: [[{ variable: "release", questionName: "Which one?", type: "text" }]],
      },
      instanceGroups,
    },
  },
};

for (const [title, { resource, args, samples, roles, sweeps }] of Object.entries(KINDS)) {
  const checks = conformanceChecks({
    resource,
    args: { name: "it", ...args },
    samples,
    async start() {
      const sim = await startAwx({ manual: true });
      await create(sim, "organizations/", { name: "Other" });
      await inventory(sim);
      for (const name of ["site", "spare"]) await projectIn(sim, name);
      for (const [name, type] of Object.entries(CREDENTIALS)) await credentialIn(sim, name, type);
      sim.settle();
      if (roles) logInWith(sim, roles);
      return sim;
    },
    ...hooksFor(title.replace(/ .*/, ""), Object.keys({ name: "", ...args, ...samples })),
    seeds: [1],
  });
  describe(`conformance of an AWX ${title}`, () => {
    // Those with calls of their own take the long sweeps.
    for (const check of checks) if (sweeps || !check.title.includes("faults in")) it(check.title, check.run);
  });
}
