import { boolean, choice, ifReadable, integer, list, members, SteadyError, type Value } from "../../kit";
import type { AwxClient } from "./client";
import { forceDestroy, instanceGroups, LARGEST, organizationId } from "./fields";
import { awxName, awxReference, awxText, awxVariables, finiteVariables, labelLimit } from "./kinds";
import { filterBy, organizationName, type Row } from "./objects";
import { awxResource } from "./resource";
import { mayNot, needs, TO_CREATE_INVENTORY } from "./rights";

const REPLACED_BY_SYNC =
  "Each sync of a constructed inventory replaces them, which shows as drift. Set them on an input inventory.";

const CONTENTS = [
  { relation: "hosts", kind: "awx:Host", noun: "host" },
  { relation: "groups", kind: "awx:Group", noun: "group" },
  { relation: "inventory_sources", kind: "awx:InventorySource", noun: "source" },
];

const constructed = { onlyWith: ["kind", "constructed"], endpoint: "constructed_inventories" } as const;

/** A save crashes on a term that names no field of a host. The list of hosts reads the same filter, and says why. */
async function verifyHostFilter(client: AwxClient, filter: Value): Promise<void> {
  const response = await client.request("GET", "hosts/", {
    query: { host_filter: String(filter), id: 0 },
    accept: [400, 414],
  });
  // A proxy may find the address too long, which says nothing of the filter.
  const reason = ifReadable(() => response.json<{ error?: string }>().error);
  if (reason) throw new SteadyError(`hostFilter: AWX cannot use this filter: ${reason}`);
}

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
    verify: verifyHostFilter,
    problem: (filter) =>
      /%[\da-f]{2}/i.test(filter)
        ? "must not hold a %XX escape, which AWX decodes on every save; write the character itself"
        : undefined,
  }),
  preventInstanceGroupFallback: boolean({ doc: "Keeps jobs from falling back on the organization's instance groups." }),
  labels: members(awxName(), {
    doc: "Label names. A label that does not exist is created in the inventory's organization.",
  }),
  instanceGroups,
  inputInventories: list(awxReference("inventories"), {
    unique: true,
    onlyWith: constructed.onlyWith,
    within: "organization",
    refuses: ({ kind }: Row, given: string) =>
      kind === "constructed" && `"${given}" is constructed itself, so it cannot be an input.`,
    aliases: ["inputInventoryIds"],
    doc: "What a constructed inventory is built from, in order. Name one of another organization as `name++organization`.",
  }),
  sourceVars: awxVariables({
    ...constructed,
    doc: "A constructed inventory's plugin configuration, starting with `plugin: constructed`.",
  }),
  limit: awxText({ ...constructed, doc: "A host pattern that narrows a constructed inventory." }),
  verbosity: integer({ ...constructed, min: 0, max: 2, doc: "How much a constructed inventory's sync logs." }),
  updateCacheTimeout: integer({
    ...constructed,
    min: 0,
    max: LARGEST,
    doc: "Seconds for which a constructed inventory's last sync stays current.",
  }),
  forceDestroy: forceDestroy(
    "Allows deleting the inventory while it holds hosts, groups or sources, which go with it.",
  ),
};

export const Inventory = awxResource({
  name: "Inventory",
  doc: "A regular, smart or constructed inventory.",
  collection: "inventories",
  noun: "inventory",
  within: ["organization"],
  fields,
  outputs: { organizationId },
  rules: [
    finiteVariables,
    labelLimit,
    {
      on: ["hostFilter", "kind"],
      problem: ({ kind, hostFilter }) =>
        kind === "smart" && !hostFilter
          ? "is required for a smart inventory"
          : kind === "constructed" && !!hostFilter && "does not apply to a constructed inventory; use limit",
    },
  ],
  isDeletedInBackground: true,
  // Smart and constructed inventories only mirror the hosts of others.
  holds: ({ kind }) => (kind === "" ? CONTENTS : []),
  calls: (usual) => ({
    async validate(context) {
      await usual.validate?.(context);
      // An organization does not say whether the user may add to it, but each of its inventories does.
      const query = { ...filterBy("organization", String(context.args.organization)), page_size: 1 };
      const [any] = (await context.client.page("inventories/", query)).results;
      if (!any || !mayNot("copy", any)) return;
      const remedy = needs(TO_CREATE_INVENTORY);
      throw new SteadyError(`This user may not create an inventory in "${organizationName(any)}". ${remedy}`);
    },
  }),
});
export type Inventory = InstanceType<typeof Inventory>;
export type InventoryArgs = ConstructorParameters<typeof Inventory>[1];
