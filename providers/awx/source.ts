import { boolean, identifier, integer } from "../../kit";
import { LARGEST } from "./fields";
import { content, contentFields } from "./in-inventory";
import { awxName, awxOptionalReference, awxText, awxVariables } from "./kinds";
import { awxResource } from "./resource";

const NEED_CREDENTIAL = "gce azure_rm vmware satellite6 openstack rhv controller insights terraform".split(" ");
const REFUSED_VARIABLES = ["HOME", "USER", "_", "TERM", "PATH"];

const scm = { onlyWith: ["source", "scm"] } as const;

const fields = {
  name: awxName({
    required: true,
    problem: (name) =>
      /__replace_|^inventory_source \d{4}-\d\d-\d\d \d\d:\d\d:\d\d/.test(name)
        ? 'must not hold "__replace_", or be "inventory_source" and a time, since AWX rewrites such a name'
        : undefined,
    doc: "Unique among the inventory's sources.",
  }),
  ...contentFields,
  // Each version of the server has its own list of types.
  source: identifier({
    required: true,
    public: true,
    normalize: (type) => type.trim().toLowerCase(),
    problem: (type) =>
      type === "constructed" ? 'cannot be constructed; declare an Inventory with kind: "constructed"' : undefined,
    doc: "The type, such as `scm`, `ec2`, `gce`, `azure_rm` or `vmware`.",
  }),
  sourceProject: awxOptionalReference("projects", {
    ...scm,
    aliases: ["sourceProjectId"],
    doc: "The project that holds the inventory file. Required for `scm`.",
  }),
  sourcePath: awxText({ ...scm, maxLength: 1024, doc: "The file or directory in that project." }),
  scmBranch: awxText({
    ...scm,
    maxLength: 1024,
    doc: "A branch other than the project's, if the project allows that.",
  }),
  sourceVars: awxVariables({ doc: "The inventory plugin's configuration." }),
  credential: awxOptionalReference("credentials", {
    aliases: ["credentialId"],
    // AWX checks a credential against the type only when it is sent, and hides one that no longer fits.
    resentWith: "source",
    doc: "What a sync logs in with. Its kind must fit the type.",
  }),
  executionEnvironment: awxOptionalReference("execution_environments", {
    aliases: ["executionEnvironmentId"],
    doc: "The image in which a sync runs.",
  }),
  enabledVar: awxText({ doc: "The host variable, as a dotted path, that says whether a host is enabled." }),
  enabledValue: awxText({ doc: "The value of that variable which means enabled." }),
  hostFilter: awxText({ doc: "A regular expression that imported hosts' names must match." }),
  limit: awxText({ doc: "A host pattern that narrows what is imported." }),
  overwrite: boolean({
    initial: false,
    doc: "Whether a sync deletes hosts and groups that the source no longer lists.",
  }),
  overwriteVars: boolean({ initial: false, doc: "Whether a sync replaces variables instead of merging them." }),
  updateOnLaunch: boolean({ initial: false, doc: "Whether each job syncs first." }),
  updateCacheTimeout: integer({
    initial: 0,
    min: 0,
    max: LARGEST,
    doc: "Seconds for which the last sync stays current.",
  }),
  timeout: integer({ initial: 0, min: -LARGEST - 1, max: LARGEST, doc: "Seconds after which a sync is cancelled." }),
  verbosity: integer({ initial: 1, min: 0, max: 2, doc: "How much a sync logs." }),
};

export const InventorySource = awxResource({
  ...content,
  name: "InventorySource",
  doc: "Where a sync gets hosts for an inventory.",
  collection: "inventory_sources",
  noun: "source",
  fields,
  rules: [
    {
      on: ["sourceProject", "source"],
      problem: ({ source, sourceProject }) => source === "scm" && !sourceProject && 'is required with source: "scm"',
    },
    {
      on: ["credential", "source"],
      problem: ({ source, credential }) =>
        credential === "" && NEED_CREDENTIAL.includes(source) && "cannot be empty for this type of source",
    },
    {
      on: ["sourceVars"],
      problem: ({ sourceVars = {} }) =>
        REFUSED_VARIABLES.filter((key) => Object.hasOwn(sourceVars, key)).map((key) => ({
          path: ["sourceVars", key],
          reason: "is an environment variable that AWX does not let a source set",
        })),
    },
  ],
});
export type InventorySource = InstanceType<typeof InventorySource>;
export type InventorySourceArgs = ConstructorParameters<typeof InventorySource>[1];
