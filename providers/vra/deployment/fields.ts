import type { ChangeContext, Effect, ReadContext, TypesOf, UpdateContext, ValueMap, Values } from "../../../kit";
import { boolean, choice, computed, identifier, instant, map, reference, text, UUID } from "../../../kit";
import type { VraClient } from "../client/client";
import type { Deployment, DeploymentResource } from "../client/model";
import { content, inputField, owner, typedInput } from "./kinds";

/** The catalog cannot move a deployment to another template. */
const unlessFromCatalog = ({ before }: ChangeContext): Effect =>
  before.catalogItem === undefined ? "update" : "replace";

/** A reference may also be given under the server's name for it. */
const sentAs = <const Name extends string>(wire: Name): { wire: Name; aliases: [Name] } => ({ wire, aliases: [wire] });
const version = { public: true, lenient: true, blankIsUnset: true } as const;
const expansion = { role: "local", protects: false } as const;

export const fields = {
  name: identifier({ required: true, maxLength: 900, doc: "The deployment's name, unique in the organization." }),
  project: reference(
    { kind: "projects", id: UUID },
    {
      ...sentAs("projectId"),
      required: true,
      doc: "The project. Changing it moves the deployment.",
    },
  ),
  description: text({ maxLength: 2000, canonical: (value) => value.trim(), doc: "Free text about the deployment." }),
  reason: text({
    role: "createOnly",
    wire: false,
    doc: "Sent with each request, for approvers. From the catalog it is also the description, unless that is declared.",
  }),
  catalogItem: reference(
    { kind: "items", id: UUID },
    { ...sentAs("catalogItemId"), blankIsUnset: true, onChange: "replace", doc: "A catalog item of the project." },
  ),
  catalogItemVersion: identifier({
    ...version,
    onChange: "replace",
    doc: "The catalog item's version. Left out, the server picks one, and later releases do not move it.",
  }),
  blueprint: reference(
    { kind: "blueprints", id: UUID },
    {
      ...sentAs("blueprintId"),
      blankIsUnset: true,
      onChange: unlessFromCatalog,
      doc: "A blueprint, in place of a catalog item. It changes in place, unless the deployment came from the catalog.",
    },
  ),
  blueprintVersion: identifier({
    ...version,
    onChange: unlessFromCatalog,
    doc: "The blueprint's version; the draft by default.",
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
  owner: owner({
    wire: "ownedBy",
    public: true,
    blankIsUnset: true,
    doc: "A member of the project, with or without `@domain`.",
  }),
  ownerType: choice(["USER", "AD_GROUP"], {
    role: "createOnly",
    wire: false,
    doc: "What `owner` names; a user by default.",
  }),
  leaseExpireAt: instant({
    precisionMs: 60_000,
    blankIsUnset: true,
    doc: "When the lease ends, compared to the minute.",
  }),
  expandProject: boolean({ ...expansion, doc: "Fills the output `projects`." }),
  expandLastRequest: boolean({ ...expansion, doc: "Fills the output `lastRequest`." }),
  expandResources: boolean({
    ...expansion,
    doc: "Fills `resourceProperties`. Every refresh then takes a request for this deployment alone.",
  }),
};

export const BLUEPRINT = ["blueprint", "blueprintVersion", "blueprintContent"] as const;
export const TEMPLATE = ["catalogItem", "catalogItemVersion", ...BLUEPRINT] as const;
export const BUILD = ["inputs", ...TEMPLATE];

export type ResourceRow = Omit<DeploymentResource, "properties"> & {
  /** A machine's power, such as `ON` or `OFF`. */
  readonly powerState?: string;
};

export const outputs = {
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
  status: computed<string>({ doc: "The deployment's status, such as `CREATE_SUCCESSFUL`." }),
  lastRequest: computed<ValueMap | undefined>({
    doc: "With `expandLastRequest`: the newest request, less its inputs and details.",
  }),
  projects: computed<ValueMap[] | undefined>({
    secret: true,
    doc: "With `expandProject`: the project's id, name and description.",
  }),
  expense: computed<ValueMap | undefined>({ doc: "What the deployment costs, where the server knows." }),
  orgId: computed<string>({ doc: "The organization's id." }),
  createdAt: computed<string>({ doc: "When the deployment was requested." }),
  createdBy: computed<string>({ doc: "Who requested the deployment." }),
  lastUpdatedAt: computed<string>({ doc: "When the deployment last changed." }),
  lastUpdatedBy: computed<string>({ doc: "Who last changed the deployment." }),
};

interface Memo {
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

/** The inputs of this operation's last write, for the read-back. */
export interface Written {
  readonly sent: ValueMap;
  /** What they were typed by. */
  readonly schema: ValueMap;
  /** Keys that the program dropped. Whatever the server made of them, they are no longer ours. */
  readonly released: readonly string[];
}

export type Args = Values<typeof fields>;
export type Types = TypesOf<VraClient, typeof fields, typeof outputs, Memo, Deployment, { written: Written }>;
export type Read = ReadContext<Types>;
export type Update = UpdateContext<Types>;
