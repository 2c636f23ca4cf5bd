import { boolean, choice, computed, integer, members } from "../../kit";
import { customVirtualenv, instanceGroups, LARGEST } from "./fields";
import { awxName, awxOptionalReference, awxReference, awxText, awxVariables, labelLimit } from "./kinds";
import type { Row } from "./objects";
import { withPlaybook } from "./playbook";
import { prompts } from "./prompts";
import { awxResource } from "./resource";
import { onePerType, runsJobs } from "./storage/credentials";
import { secretSurvey, survey } from "./storage/survey";

const fields = {
  name: awxName({ required: true, doc: "Unique within the project's organization." }),
  description: awxText({ doc: "Free text." }),
  project: awxReference("projects", {
    required: true,
    aliases: ["projectId"],
    refuses: ({ id, status }: Row) => status === "missing" && `the directory of project ${id} is not on the server.`,
    doc: "The project that holds the playbook. The template belongs to its organization.",
  }),
  playbook: awxText({
    required: true,
    maxLength: 1024,
    doc: "The playbook's path in the project, such as `site.yml`.",
  }),
  inventory: awxOptionalReference("inventories", {
    aliases: ["inventoryId"],
    doc: "The hosts that it runs on. Required unless `askInventoryOnLaunch` is set.",
  }),
  credentials: members(awxReference("credentials"), {
    aliases: ["credentialIds"],
    storage: onePerType,
    fits: runsJobs,
    doc: "What its jobs log in with: one of each type, and one Vault credential for each vault id.",
  }),
  extraVars: awxVariables({ doc: "Extra variables, compared as the server reads them." }),
  survey,
  surveyEnabled: boolean({ doc: "Whether a launch shows the survey." }),
  labels: members(awxName(), { doc: "Label names. A label that does not exist is created in its organization." }),
  instanceGroups,
  preventInstanceGroupFallback: boolean({ doc: "Keeps jobs from falling back on other instance groups." }),
  executionEnvironment: awxOptionalReference("execution_environments", {
    aliases: ["executionEnvironmentId"],
    doc: "The image in which its jobs run.",
  }),
  jobType: choice(["run", "check"], { initial: "run", doc: "With `check`, jobs only report what they would change." }),
  scmBranch: awxText({ maxLength: 1024, doc: "A branch other than the project's, if the project allows that." }),
  limit: awxText({ doc: "A host pattern that narrows the inventory." }),
  jobTags: awxText({ doc: "The tags to run, separated by commas." }),
  skipTags: awxText({ maxLength: 1024, doc: "The tags to skip, separated by commas." }),
  startAtTask: awxText({ maxLength: 1024, doc: "The task at which a job starts." }),
  forks: integer({ min: 0, max: LARGEST, doc: "How many hosts a job works on at once, or 0 for Ansible's default." }),
  jobSliceCount: integer({ initial: 1, min: 0, max: LARGEST, doc: "Into how many jobs a launch is split." }),
  verbosity: integer({ min: 0, max: 5, doc: "How much a job logs." }),
  timeout: integer({ min: -LARGEST - 1, max: LARGEST, doc: "Seconds after which a job is cancelled." }),
  becomeEnabled: boolean({ doc: "Whether jobs run with privilege escalation." }),
  diffMode: boolean({ doc: "Whether jobs show the changes that they make to files." }),
  forceHandlers: boolean({ doc: "Whether handlers run even after a task has failed." }),
  useFactCache: boolean({ doc: "Whether jobs store and reuse gathered facts." }),
  allowSimultaneous: boolean({ doc: "Whether several of its jobs may run at once." }),
  hostConfigKey: awxText({ secret: true, maxLength: 1024, doc: "The key with which a host may ask for a job." }),
  webhookService: choice(["", "github", "gitlab", "bitbucket_dc"], { doc: "The service whose webhooks launch it." }),
  webhookCredential: awxOptionalReference("credentials", {
    aliases: ["webhookCredentialId"],
    clearedWith: "webhookService",
    fits: ({ kind }) => String(kind).endsWith("_token"),
    doc: "That service's token, with which AWX reports a job's status.",
  }),
  ...prompts,
  customVirtualenv,
};

export const JobTemplate = awxResource({
  name: "JobTemplate",
  doc: "A playbook with all that it takes to run it.",
  collection: "job_templates",
  noun: "job template",
  within: ["project"],
  isUniqueInOrganization: true,
  fields,
  outputs: { organizationId: computed<string>({ stable: ["project"], doc: "The id of the project's organization." }) },
  rules: [labelLimit],
  asksForSecrets: true,
  calls: (usual) => ({
    secretsIn: secretSurvey,
    create: (context) => withPlaybook(context, () => usual.create(context)),
    update: (context) => withPlaybook(context, () => usual.update(context)),
  }),
});
export type JobTemplate = InstanceType<typeof JobTemplate>;
export type JobTemplateArgs = ConstructorParameters<typeof JobTemplate>[1];
