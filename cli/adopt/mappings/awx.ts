import { snakeCase } from "../../../core/schema/wire";
import type { ValueMap } from "../../../core/values/value";
import { type Mapping, type Part, SECRET } from "../types";
import { drop, isBlank } from "../values";

const INVENTORY = "awx:Inventory";
const GROUP = "awx:Group";
const HOST = "awx:Host";
const ORGANIZATION = "awx:Organization";
const CREDENTIAL = "awx:Credential";
const PROJECT = "awx:Project";
const TEMPLATE = "awx:JobTemplate";

/** The Terraform types and the bridged tokens of these classes. */
const typesOf = (...classes: string[]): string[] =>
  classes.flatMap((name) => [
    `awx${snakeCase(name)}`,
    `awx:index/${name.charAt(0).toLowerCase()}${name.slice(1)}:${name}`,
  ]);

/** What the Terraform providers keep as resources of their own. */
export const awxParts: Part[] = [
  { types: typesOf("HostAssociateGroup"), token: HOST, owner: "host", field: "groups", attributes: ["groupId"] },
  ...[
    {
      types: typesOf("JobTemplateCredential", "JobTemplateAssociateCredential"),
      field: "credentials",
      attributes: ["credentialId"],
    },
    { types: typesOf("JobTemplateAssociateInstanceGroup"), field: "instanceGroups", attributes: ["instanceGroupId"] },
    { types: typesOf("JobTemplateSurveySpec"), field: "survey", attributes: ["spec"], secretIf: /password/ },
  ].map((part) => ({ ...part, token: TEMPLATE, owner: "job template" })),
  ...[
    {
      types: typesOf("OrganizationGalaxyCredential", "OrganizationAssociateGalaxyCredential"),
      field: "galaxyCredentials",
      attributes: ["credentialId", "galaxyCredentialId"],
    },
    {
      types: typesOf("OrganizationInstanceGroup", "OrganizationAssociateInstanceGroup"),
      field: "instanceGroups",
      attributes: ["instanceGroupId"],
    },
  ].map((part) => ({ ...part, token: ORGANIZATION, owner: "organization" })),
];

/** denouche's provider has a class for each of some credential types, whose inputs are its attributes. */
const TYPED_CREDENTIALS = [
  [
    "Machine",
    "Machine",
    "username become_method become_username",
    "password ssh_key_data ssh_public_key_data ssh_key_unlock become_password",
  ],
  ["Scm", "Source Control", "username", "password ssh_key_data ssh_key_unlock"],
  ["Galaxy", "Ansible Galaxy/Automation Hub API Token", "url auth_url", "token"],
  ["Gitlab", "GitLab Personal Access Token", "", "token"],
  ["GoogleComputeEngine", "Google Compute Engine", "username project", "ssh_key_data"],
] as const;

const typedCredentials = TYPED_CREDENTIALS.map(
  ([name, credentialType, plain, secret]): Mapping => ({
    token: CREDENTIAL,
    types: typesOf(`Credential${name}`),
    links: { organization: ORGANIZATION },
    prepare(values) {
      const [rest, inputs]: [ValueMap, ValueMap] = [{}, {}];
      for (const [attribute, value] of Object.entries(values)) {
        const key = snakeCase(attribute);
        if (!`${plain} ${secret}`.split(" ").includes(key)) rest[attribute] = value;
        else if (!isBlank(value)) inputs[key] = secret.split(" ").includes(key) ? SECRET : value;
      }
      return { ...rest, credentialType, inputs };
    },
  }),
);

const defaults = { verbosity: [1] };

export const awxMappings: Mapping[] = [
  {
    token: INVENTORY,
    types: ["awx_inventory", "awx:index/inventory:Inventory"],
    links: { organization: ORGANIZATION },
  },
  {
    token: INVENTORY,
    types: ["awx_constructed_inventories", "awx:index/constructedInventories:ConstructedInventories"],
    defaults,
    prepare: (values) => ({ ...values, kind: "constructed" }),
    links: { organization: ORGANIZATION },
  },
  {
    token: GROUP,
    types: ["awx_group", "awx_inventory_group", "awx:index/group:Group", "awx:index/inventoryGroup:InventoryGroup"],
    outputs: ["inventoryGroupId"],
    links: { inventory: INVENTORY },
  },
  {
    token: HOST,
    types: ["awx_host", "awx:index/host:Host"],
    defaults: { enabled: [true] },
    links: { inventory: INVENTORY, groups: GROUP },
  },
  {
    token: "awx:InventorySource",
    types: ["awx_inventory_source", "awx:index/inventorySource:InventorySource"],
    defaults,
    links: { inventory: INVENTORY, sourceProject: PROJECT, credential: CREDENTIAL },
  },
  // Its galaxy credentials stay plain ids. It may own them, and must then be deleted after them.
  { token: ORGANIZATION, types: typesOf("Organization") },
  {
    token: CREDENTIAL,
    types: typesOf("Credential"),
    links: { organization: ORGANIZATION },
    // Only the server knows which of them are secret.
    prepare: ({ inputs, ...values }) => (isBlank(inputs) || inputs === "{}" ? values : { ...values, inputs: SECRET }),
    prune: (args) => drop(args, "user", "team"),
  },
  ...typedCredentials,
  {
    token: PROJECT,
    types: typesOf("Project"),
    links: { organization: ORGANIZATION, credential: CREDENTIAL, signatureValidationCredential: CREDENTIAL },
  },
  {
    token: TEMPLATE,
    types: typesOf("JobTemplate"),
    defaults: { jobSliceCount: [1], jobType: ["run"] },
    links: { project: PROJECT, inventory: INVENTORY, credentials: CREDENTIAL, webhookCredential: CREDENTIAL },
  },
];
