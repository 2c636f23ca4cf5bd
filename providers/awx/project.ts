import { boolean, choice, integer, type ValueMap } from "../../kit";
import { customVirtualenv, forceDestroy, LARGEST, organizationId } from "./fields";
import { awxName, awxOptionalReference, awxText } from "./kinds";
import { syncing } from "./project-sync";
import { awxResource } from "./resource";

const USERS = [
  {
    relation: "inventory_sources",
    column: "source_project",
    reverse: "scm_inventory_sources",
    kind: "awx:InventorySource",
    noun: "inventory source",
  },
  {
    relation: "job_templates",
    column: "project",
    reverse: "jobtemplates",
    kind: "awx:JobTemplate",
    noun: "job template",
    consequence: "left unable to run",
  },
];

/** AWX returns a password or a token in the address as it was written. */
const HOLDS_LOGIN = /^https?:\/\/[^/]*@|^[\w+]+:\/\/[^/]*:[^/]*@/i;

const fields = {
  name: awxName({ required: true, doc: "Unique within the organization." }),
  description: awxText({ doc: "Free text." }),
  organization: awxOptionalReference("organizations", {
    aliases: ["organizationId"],
    doc: "The owner, which only a superuser may leave out. It cannot change while a template uses the project.",
  }),
  scmType: choice(["", "git", "svn", "archive", "insights"], { doc: "Empty for a manual project." }),
  scmUrl: awxText({
    maxLength: 1024,
    dormant: ({ scmType }: ValueMap) =>
      scmType === "insights" ? "AWX sets an Insights project's address." : undefined,
    doc: "The repository's address. One that holds a login is a secret.",
  }),
  scmBranch: awxText({ maxLength: 256, doc: "The branch, tag or commit to check out." }),
  scmRefspec: awxText({ maxLength: 1024, doc: "A further refspec for git to fetch." }),
  credential: awxOptionalReference("credentials", {
    aliases: ["credentialId", "scmCredentialId"],
    fits: ({ kind }) => kind === "scm" || kind === "insights",
    doc: "The Source Control credential that a sync logs in with.",
  }),
  localPath: awxText({
    blankIsUnset: true,
    maxLength: 1024,
    dormant: ({ scmType }: ValueMap) => (scmType ? "AWX chooses the directory of a project that it syncs." : undefined),
    doc: "A manual project's directory on the server.",
  }),
  scmClean: boolean({ doc: "Whether a sync first discards local changes." }),
  scmDeleteOnUpdate: boolean({ doc: "Whether a sync first deletes the local copy." }),
  scmTrackSubmodules: boolean({ doc: "Whether git submodules follow their branch's latest commit." }),
  scmUpdateOnLaunch: boolean({ doc: "Whether each job syncs first." }),
  scmUpdateCacheTimeout: integer({ min: 0, max: LARGEST, doc: "Seconds for which the last sync stays current." }),
  timeout: integer({ min: -LARGEST - 1, max: LARGEST, doc: "Seconds after which a sync is cancelled." }),
  allowOverride: boolean({ doc: "Lets templates choose another branch. AWX then no longer checks their playbooks." }),
  defaultEnvironment: awxOptionalReference("execution_environments", {
    aliases: ["defaultEnvironmentId"],
    doc: "The image in which its jobs run, unless a template names another.",
  }),
  signatureValidationCredential: awxOptionalReference("credentials", {
    aliases: ["signatureValidationCredentialId"],
    fits: ({ kind }) => kind === "gpg_public_key",
    doc: "The public key against which a sync verifies the content.",
  }),
  customVirtualenv,
  waitForSync: boolean({ role: "local", protects: false, doc: "With `false`, `up` does not wait for a sync." }),
  forceDestroy: forceDestroy(
    "Allows deleting the project while others use it. Inventory sources go with it, and templates can no longer run.",
  ),
};

export const Project = awxResource({
  name: "Project",
  doc: "A repository of playbooks. `up` waits for its sync, and fails if that does.",
  collection: "projects",
  noun: "project",
  within: ["organization"],
  fields,
  outputs: { organizationId },
  rules: (["scmUrl", "credential"] as const).map((key) => ({
    on: [key, "scmType"] as const,
    problem: (args: ValueMap) =>
      !!args[key] && !args.scmType && 'needs an scmType, such as "git"; a manual project has none',
  })),
  holds: () => USERS,
  asksForSecrets: true,
  calls: (usual) => ({
    ...syncing(usual),
    secretsIn: async ({ args }) => (HOLDS_LOGIN.test(String(args.scmUrl)) ? [["scmUrl"]] : []),
  }),
});
export type Project = InstanceType<typeof Project>;
export type ProjectArgs = ConstructorParameters<typeof Project>[1];
