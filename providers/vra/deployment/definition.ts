import {
  boolean,
  type ChangeContext,
  choice,
  computed,
  defineResource,
  type Effect,
  identifier,
  instant,
  map,
  type Rule,
  reference,
  type TypesOf,
  text,
  UUID,
  type ValueMap,
  type Values,
} from "../../../kit";
import type { VraClient } from "../client/client";
import type { Deployment as Raw } from "../client/model";
import { vraSystem } from "../system";
import { content } from "./content";
import { inputField, typedInput } from "./input-types";
import { owner } from "./owner";
import type { ResourceRow } from "./resources";

/** The catalog cannot move a deployment to another template. */
const unlessFromCatalog = ({ before }: ChangeContext): Effect =>
  before.catalogItem === undefined ? "update" : "replace";

const fields = {
  name: identifier({ required: true, maxLength: 900, doc: "Unique in the organization." }),
  project: reference(
    { kind: "projects", id: UUID },
    { required: true, aliases: ["projectId"], doc: "The project. Changing it moves the deployment." },
  ),
  description: text({ maxLength: 2000, canonical: (value) => value.trim(), doc: "Free text." }),
  reason: text({
    role: "createOnly",
    doc: "Sent with each request, for approvers. From the catalog it is also the description, unless that is declared.",
  }),
  catalogItem: reference(
    { kind: "items", id: UUID },
    { aliases: ["catalogItemId"], blankIsUnset: true, onChange: "replace", doc: "A catalog item of the project." },
  ),
  catalogItemVersion: identifier({
    public: true,
    lenient: true,
    blankIsUnset: true,
    onChange: "replace",
    doc: "Its version. Left out, the server picks one, and later releases do not move it.",
  }),
  blueprint: reference(
    { kind: "blueprints", id: UUID },
    {
      aliases: ["blueprintId"],
      blankIsUnset: true,
      onChange: unlessFromCatalog,
      doc: "A blueprint, in place of a catalog item. It changes in place, unless the deployment came from the catalog.",
    },
  ),
  blueprintVersion: identifier({
    public: true,
    lenient: true,
    blankIsUnset: true,
    onChange: unlessFromCatalog,
    doc: "Its version; the draft by default.",
  }),
  blueprintContent: content({
    blankIsUnset: true,
    onChange: unlessFromCatalog,
    doc: "A blueprint's YAML, in place of either. It is compared with what was last applied.",
  }),
  inputs: map(inputField(), {
    itemFor: typedInput,
    doc: "Real values or text, each converted and compared by its type in the template. Removing one resets it to its default.",
  }),
  owner: owner({ public: true, blankIsUnset: true, doc: "A member of the project, with or without `@domain`." }),
  ownerType: choice(["USER", "AD_GROUP"], { role: "createOnly", doc: "What `owner` names; a user by default." }),
  leaseExpireAt: instant({
    precisionMs: 60_000,
    blankIsUnset: true,
    doc: "When the lease ends, compared to the minute.",
  }),
  expandProject: boolean({ role: "local", protects: false, doc: "Fills the output `projects`." }),
  expandLastRequest: boolean({ role: "local", protects: false, doc: "Fills the output `lastRequest`." }),
  expandResources: boolean({
    role: "local",
    protects: false,
    doc: "Fills `resourceProperties`, and reads the resources on every refresh, at one more request each.",
  }),
};

export const TEMPLATE = [
  "catalogItem",
  "catalogItemVersion",
  "blueprint",
  "blueprintVersion",
  "blueprintContent",
] as const;
const BUILD = ["inputs", ...TEMPLATE];

const outputs = {
  projectId: computed<string>({ stable: ["project"], doc: "The project's id." }),
  catalogItemId: computed<string | undefined>({ doc: "The catalog item's id." }),
  blueprintId: computed<string | undefined>({ doc: "The blueprint's id, also for a catalog item that has one." }),
  inputsIncludingDefaults: computed<ValueMap>({
    repeats: ["inputs", "blueprintContent"],
    doc: "The declared inputs as the server has them, and those that hold their default. Encrypted ones are left out.",
  }),
  primaryIp: computed<string | undefined>({ stable: BUILD, doc: "The address of the first machine, by name." }),
  addresses: computed<Record<string, string>>({
    stable: BUILD,
    doc: "Each resource's address, by its name in the template.",
  }),
  resources: computed<ResourceRow[]>({ doc: "Each resource's id, name, type, state and power." }),
  resourceProperties: computed<Record<string, ValueMap> | undefined>({
    secret: true,
    doc: "With `expandResources`: each resource's properties, by its name.",
  }),
  status: computed<string>({ doc: "Such as `CREATE_SUCCESSFUL`." }),
  lastRequest: computed<ValueMap | undefined>({
    doc: "With `expandLastRequest`: the newest request, less its inputs and details.",
  }),
  projects: computed<ValueMap[] | undefined>({
    secret: true,
    doc: "With `expandProject`: the project's id, name and description.",
  }),
  expense: computed<ValueMap | undefined>({ doc: "What the deployment costs, where the server knows." }),
  orgId: computed<string>({ doc: "The organization's id." }),
  createdAt: computed<string>({ doc: "When it was requested." }),
  createdBy: computed<string>({ doc: "By whom." }),
  lastUpdatedAt: computed<string>({ doc: "When it last changed." }),
  lastUpdatedBy: computed<string>({ doc: "By whom." }),
};

interface DeploymentMemo {
  /** The newest Create or Update that was seen to succeed. */
  build: string;
  /** The machines that the last build left. */
  machines: string[] | undefined;
  /** The last Update did not succeed, though the deployment may show its inputs. */
  unapplied: true | undefined;
  /** The newest request of another kind, once the history behind it has been read. */
  action: string | undefined;
  /** A change of owner or project was sent, and the deployment has not been read since. */
  handedOver: true | undefined;
}

export type DeploymentArgs = Values<typeof fields>;
export type DeploymentTypes = TypesOf<VraClient, typeof fields, typeof outputs, DeploymentMemo, Raw>;

const rules: Rule<DeploymentArgs>[] = [
  {
    on: ["catalogItem", "blueprint", "blueprintContent"],
    problem: ({ catalogItem, blueprint, blueprintContent }) =>
      [catalogItem, blueprint, blueprintContent].filter((source) => source !== undefined).length !== 1 &&
      "give exactly one of catalogItem, blueprint and blueprintContent",
  },
  ...(["catalogItem", "blueprint"] as const).map(
    (source): Rule<DeploymentArgs> => ({
      on: [`${source}Version`, source],
      problem: (args) => args[`${source}Version`] !== undefined && args[source] === undefined && `needs ${source}`,
    }),
  ),
];

export const Deployment = defineResource({
  system: vraSystem,
  name: "Deployment",
  doc: "A deployment of a catalog item, a blueprint or inline content.",
  fields,
  outputs,
  rules,
  unique: { name: "name" },
  asksForSecrets: true,
  timeoutMinutes: 60,
  api: () => (require("./api") as typeof import("./api")).deploymentApi,
});
