import {
  boolean,
  choice,
  computed,
  defineResource,
  integer,
  list,
  members,
  type Rule,
  type TypesOf,
  type Values,
} from "../../kit";
import type { AwxClient } from "./client";
import type { InventoryRaw } from "./inventory-api";
import { awxName, awxReference, awxText, awxVariables, finiteVariables } from "./kinds";
import { respell, type Spellings } from "./spellings";
import { awxSystem } from "./system";

export const MOST_LABELS = 100;

export const REPLACED_BY_SYNC =
  "Each sync of a constructed inventory replaces them, which shows as drift. Set them on an input inventory.";

const fields = {
  name: awxName({ required: true, doc: "Unique within the organization." }),
  organization: awxReference("organizations", {
    required: true,
    aliases: ["organizationId"],
    doc: "The organization. Changing it moves the inventory.",
  }),
  description: awxText({ doc: "Free text." }),
  kind: choice(["", "smart", "constructed"], { onChange: "replace", doc: "Empty for a regular inventory." }),
  variables: awxVariables({
    overwritten: (_, { kind }) => (kind === "constructed" ? REPLACED_BY_SYNC : undefined),
    doc: "Inventory variables, compared as the server reads them.",
  }),
  hostFilter: awxText({
    doc: "Which hosts a smart inventory holds, such as `name__icontains=web`.",
    problem: (filter) =>
      /%[\da-f]{2}/i.test(filter)
        ? "must not hold a %XX escape, which AWX decodes on every save; write the character itself"
        : undefined,
  }),
  preventInstanceGroupFallback: boolean({ doc: "Keeps jobs from falling back on the organization's instance groups." }),
  labels: members(awxName(), {
    doc: "Label names. A label that does not exist is created in the inventory's organization.",
  }),
  instanceGroups: list(awxReference("instance_groups"), {
    unique: true,
    aliases: ["instanceGroupIds"],
    doc: "Where jobs run, in order of preference.",
  }),
  inputInventories: list(awxReference("inventories"), {
    unique: true,
    aliases: ["inputInventoryIds"],
    doc: "What a constructed inventory is built from, in order. Name one of another organization as `name++organization`.",
  }),
  sourceVars: awxVariables({
    doc: "A constructed inventory's plugin configuration, starting with `plugin: constructed`.",
  }),
  limit: awxText({ doc: "A host pattern that narrows a constructed inventory." }),
  verbosity: integer({ min: 0, max: 2, doc: "How much a constructed inventory's sync logs." }),
  updateCacheTimeout: integer({
    min: 0,
    max: 2 ** 31 - 1,
    doc: "Seconds for which a constructed inventory's last sync stays current.",
  }),
  forceDestroy: boolean({
    role: "local",
    protects: (isForced) => isForced !== true,
    doc: "Allows deleting the inventory while it holds hosts, groups or sources, which go with it. Apply it before the deletion.",
  }),
};

const outputs = {
  organizationId: computed<string>({ stable: ["organization"], doc: "The organization's id." }),
};

export type InventoryTypes = TypesOf<AwxClient, typeof fields, typeof outputs, Spellings, InventoryRaw>;

/** What only the `constructed_inventories` endpoint shows and accepts. */
export const CONSTRUCTED_FIELDS = ["sourceVars", "limit", "verbosity", "updateCacheTimeout"] as const;

const rules: Rule<Values<typeof fields>>[] = [
  finiteVariables,
  {
    on: ["hostFilter", "kind"],
    problem: ({ kind, hostFilter }) =>
      kind === "smart" && !hostFilter
        ? "is required for a smart inventory"
        : kind === "constructed" && !!hostFilter && "does not apply to a constructed inventory; use limit",
  },
  ...[...CONSTRUCTED_FIELDS, "inputInventories" as const].map(
    (field): Rule<Values<typeof fields>> => ({
      on: [field, "kind"],
      problem: (args) => {
        const value = args[field];
        const isSet = value !== undefined && value !== "" && !(Array.isArray(value) && value.length === 0);
        return isSet && args.kind !== "constructed" && 'applies only with kind: "constructed"';
      },
    }),
  ),
  {
    on: ["labels"],
    problem: ({ labels = [] }) => labels.length > MOST_LABELS && `must have at most ${MOST_LABELS} members`,
  },
];

export const Inventory = defineResource({
  system: awxSystem,
  name: "Inventory",
  doc: "A regular, smart or constructed inventory.",
  fields,
  outputs,
  rules,
  respell,
  referencedAs: "inventories",
  unique: { name: "name", within: ["organization"], renamesFreely: true },
  timeoutMinutes: 30,
  lagSeconds: 2,
  api: () => (require("./inventory-api") as typeof import("./inventory-api")).inventoryApi,
});
