import {
  type Api,
  type CheckDeleteContext,
  type Context,
  Deadline,
  hasStatus,
  type LookUpContext,
  merging,
  type ReadContext,
  type Snapshot,
  SteadyError,
  type UpdateContext,
  type ValueMap,
  waitFor,
} from "../../kit";
import type { AwxObject } from "./client";
import { getDuringDeletion, refuseWithoutRight, sendDelete, waitUntilGone } from "./deletion";
import { CONSTRUCTED_FIELDS, type InventoryTypes, REPLACED_BY_SYNC } from "./inventory";
import { type InventoryRow, nameOfInput, resolve } from "./inventory-references";
import { AWX_ID } from "./kinds";
import { type Labels, planLabels, readLabels } from "./labels";
import { lookupIn, ORDERED_LISTS, type OrderedField, type OrderedList, readOrdered } from "./ordered-lists";
import { candidates, identify, idOf, idsOf, lookUp, namesOf } from "./references";
import { reorder } from "./relations";
import { mayNot, needs, TO_CREATE_INVENTORY } from "./rights";
import { spellingsOf } from "./spellings";
import { fromWire, liveVariables, mergedPatch, readableDocument, toWire, UNREADABLE_SOURCE_VARS } from "./wire";

type Args = InventoryTypes["args"];

export interface InventoryRaw extends InventoryRow {
  readonly labels: Labels | undefined;
  readonly lists: Readonly<Record<OrderedField, OrderedList | undefined>>;
  readonly hasUnreadableSourceVars: boolean;
}

const PLAIN_FIELDS = ["name", "description", "hostFilter", "preventInstanceGroupFallback"] as const;
const ORGANIZATION = { field: "organization", collection: "organizations" };
const CONTENTS = [
  { relation: "hosts", kind: "awx:Host", noun: "host" },
  { relation: "groups", kind: "awx:Group", noun: "group" },
  { relation: "inventory_sources", kind: "awx:InventorySource", noun: "source" },
];

/** An inventory that someone has just deleted is usually gone within this time. */
const USUAL_DELETION_MS = 3000;

async function rowOnceSettled({ client, id, shared }: ReadContext<InventoryTypes>): Promise<InventoryRow | undefined> {
  const first = await client.get<InventoryRow>("inventories", id, shared);
  if (!first?.pending_deletion) return first;
  const deadline = new Deadline(USUAL_DELETION_MS);
  const probe = async (): Promise<{ row: InventoryRow | undefined } | undefined> => {
    const row = await getDuringDeletion<InventoryRow>(client, "inventories", id);
    return row && !deadline.expired ? undefined : { row };
  };
  return (await waitFor(`inventory ${id} to answer`, probe, { deadline })).row;
}

async function read(context: ReadContext<InventoryTypes>): Promise<Snapshot<InventoryTypes> | undefined> {
  const { client, id, args, memo, needs } = context;
  const row = await rowOnceSettled(context);
  if (!row) return undefined;
  const isConstructed = row.kind === "constructed";
  const [variables, labels, instanceGroups, inputs, constructed] = await Promise.all([
    needs("variables") ? liveVariables(client, "inventories", row) : undefined,
    needs("labels") ? readLabels(context, row) : undefined,
    needs("instanceGroups") ? readOrdered(context, row, "instanceGroups") : undefined,
    needs("inputInventories") && isConstructed
      ? readOrdered<InventoryRow>(context, row, "inputInventories")
      : undefined,
    isConstructed && CONSTRUCTED_FIELDS.some(needs)
      ? client.get<AwxObject & { source_vars: string | null }>("constructed_inventories", id, context.shared)
      : undefined,
  ]);
  const sourceVars = constructed && readableDocument(constructed.source_vars);
  const organization = row.organization?.toString();
  const inputName = (input: InventoryRow): string => nameOfInput(input, row.organization, args.inputInventories);
  delete memo.inputInventories;
  if (inputs) {
    memo.inputInventories = inputs.seen.map((input) =>
      spellingsOf(input, input.summary_fields?.organization?.name, input.organization === row.organization),
    );
  }
  return {
    values: {
      ...fromWire<Args, (typeof PLAIN_FIELDS)[number] | "kind">(row, [...PLAIN_FIELDS, "kind"]),
      ...(constructed && fromWire<Args, (typeof CONSTRUCTED_FIELDS)[number]>(constructed, CONSTRUCTED_FIELDS)),
      organization,
      organizationId: organization,
      variables,
      sourceVars,
      labels: labels?.names,
      instanceGroups: instanceGroups?.value,
      inputInventories: inputs?.value ?? (needs("inputInventories") ? [] : undefined),
    },
    names: {
      organizations: namesOf(row.summary_fields?.organization ? [row.summary_fields.organization] : []),
      ...(instanceGroups && { instance_groups: namesOf(instanceGroups.seen) }),
      ...(inputs && { inventories: namesOf(inputs.seen, inputName) }),
    },
    unsettled: row.pending_deletion
      ? `Inventory ${id} is being deleted on the server. Once it is gone, \`pulumi up --refresh\` creates it again.`
      : undefined,
    warning: [instanceGroups, inputs].flatMap((list) => list?.warning ?? []).join(" ") || undefined,
    // A label that we attached is missing only if someone deleted it, by detaching what was its last use.
    isOverwritten:
      client.isOverwritten("inventories", row) || args.labels?.some((name) => !labels?.names.includes(name)),
    raw: {
      ...row,
      labels,
      lists: { instanceGroups, inputInventories: inputs },
      hasUnreadableSourceVars: constructed !== undefined && sourceVars === undefined,
    },
  };
}

async function namesake({ client, args }: Context<InventoryTypes>): Promise<InventoryRow | undefined> {
  const { name, organization } = args;
  const within = AWX_ID.test(organization) ? { organization } : { organization__name: organization };
  return (await client.list<InventoryRow>("inventories/", { name, ...within }))[0];
}

function warnOfSync({ args, warn }: Context<InventoryTypes>, written: Partial<Args>): void {
  if (args.kind === "constructed" && args.variables && written.variables) {
    warn(`variables: ${REPLACED_BY_SYNC}`);
  }
}

async function create(context: Context<InventoryTypes>): Promise<string> {
  const { args } = context;
  const { client } = context;
  const organization = await idOf(client, args.organization, ORGANIZATION);
  await resolve(client, args, organization);
  warnOfSync(context, args);
  const body = { ...toWire(args, [...PLAIN_FIELDS, "variables"]), organization };
  const send = (): Promise<string> =>
    args.kind === "constructed"
      ? client.create("constructed_inventories", { ...body, ...toWire(args, CONSTRUCTED_FIELDS) })
      : client.create("inventories", { ...body, ...toWire(args, ["kind"]) });
  try {
    return await send();
  } catch (error) {
    if (!(hasStatus(error, 400) && error.reason.includes("already exists"))) throw error;
    // An inventory that is being deleted keeps its name until it is gone.
    const holder = await namesake(context);
    if (holder && !holder.pending_deletion) throw error;
    if (holder)
      await waitUntilGone(context, "inventories", String(holder.id), `inventory ${holder.id}, which holds this name`);
    return send();
  }
}

/** A bare name means an inventory of the same organization, so after a move it must be looked up again. */
function inputsAfterMove({ args, current }: UpdateContext<InventoryTypes>): string[] | undefined {
  const inputs = (current.raw as InventoryRaw).lists.inputInventories;
  if (!inputs || inputs.unseen) return undefined;
  return idsOf(inputs.seen).map((id) => {
    const name = current.names?.inventories?.[id];
    return name !== undefined && args.inputInventories?.includes(name) ? name : id;
  });
}

async function checkDelete({
  client,
  id,
  args,
  successor,
  current,
  leaves,
  needOf,
}: CheckDeleteContext<InventoryTypes>): Promise<void> {
  const row = current.raw as InventoryRow;
  if (row.pending_deletion) return;
  refuseWithoutRight(row, `inventory ${id}`);
  // Smart and constructed inventories only mirror the hosts of others.
  if (row.kind !== "") return;
  // The inventory's own counters lag, so the lists are asked.
  const counting = CONTENTS.map(async ({ relation, kind, noun }) => {
    const contents = await client.list(`inventories/${id}/${relation}/`, { order_by: "id" });
    for (const content of contents) {
      const need = needOf(kind, String(content.id));
      if (need) throw new SteadyError(`Inventory ${id} holds ${noun} ${content.id}, and ${need}.`);
    }
    const count = contents.filter((content) => !leaves(kind, String(content.id))).length;
    return count === 0 ? [] : `${count} ${noun}${count === 1 ? "" : "s"}`;
  });
  const held = (await Promise.all(counting)).flat();
  if (held.length === 0 || args.forceDestroy || successor?.forceDestroy) return;
  throw new SteadyError(
    `Inventory ${id} still holds ${held.join(", ")}, which would be deleted with it. Remove them first, or set ` +
      "`forceDestroy: true` and run `pulumi up` before deleting.",
  );
}

async function lookUpName({
  client,
  path: [field],
  name,
  current,
  shared,
}: LookUpContext<InventoryTypes>): Promise<string[]> {
  const { organization } = current.raw as InventoryRaw;
  const lookup = field === "organization" ? ORGANIZATION : lookupIn(field as OrderedField, organization);
  return idsOf(
    await candidates(client, name, field === "inputInventories" ? { ...lookup, changing: !shared } : lookup),
  );
}

export const inventoryApi: Api<InventoryTypes> = {
  identify,
  read,
  create,
  checkDelete,
  lookUp: lookUpName,
  find: async (context) => {
    const holder = await namesake(context);
    return holder && !holder.pending_deletion ? String(holder.id) : undefined;
  },

  async validate({ client, args }) {
    const { id: organization, name } = await lookUp(client, args.organization, ORGANIZATION);
    // An organization does not say whether the user may add to it, but each of its inventories does.
    if (mayNot("copy", await client.first<InventoryRow>("inventories/", { organization }))) {
      throw new SteadyError(`This user may not create an inventory in "${name}". ${needs(TO_CREATE_INVENTORY)}`);
    }
    await resolve(client, args, organization);
  },

  async update(context) {
    const { client, id, args, current, patch } = context;
    const { organization: home, labels, lists, hasUnreadableSourceVars } = current.raw as InventoryRaw;
    const fields = Object.keys(ORDERED_LISTS) as OrderedField[];
    if (current.unsettled) throw new SteadyError(current.unsettled);
    if (patch.sourceVars && hasUnreadableSourceVars) throw new SteadyError(UNREADABLE_SOURCE_VARS);
    const unseen = fields.map((field) => patch[field] && lists[field]?.unseen).find(Boolean);
    if (unseen) throw new SteadyError(unseen);
    const writeLabels = patch.labels && labels && planLabels(client, id, labels, patch.labels);
    const organization = patch.organization === undefined ? home : await idOf(client, patch.organization, ORGANIZATION);
    const inputInventories = patch.inputInventories ?? (organization === home ? undefined : inputsAfterMove(context));
    const resolved = await resolve(client, { ...patch, inputInventories }, organization);

    warnOfSync(context, patch);
    const moved: ValueMap = patch.organization === undefined ? {} : { organization };
    await mergedPatch(context, "inventories", "variables", (fresh) => ({
      ...toWire(fresh, [...PLAIN_FIELDS, "variables"]),
      ...moved,
    }));
    await mergedPatch(context, "constructed_inventories", "sourceVars", (fresh) => toWire(fresh, CONSTRUCTED_FIELDS));
    await writeLabels?.(organization ?? (await idOf(client, args.organization, ORGANIZATION)));
    for (const field of fields) {
      const live = lists[field]?.seen.map((member) => member.id) ?? [];
      const path = `inventories/${id}/${ORDERED_LISTS[field].relation}/`;
      if (resolved[field]) await reorder(client, path, live, resolved[field]);
    }
  },

  async delete(context) {
    const { client, id, args, successor, current } = context;
    await merging(async (isFirst) => {
      const row = isFirst ? current.raw : await getDuringDeletion<InventoryRow>(client, "inventories", id);
      if (!row || row.pending_deletion) return;
      // The job that it waited for may have been a sync, which brings hosts.
      const isForced = args.forceDestroy || successor?.forceDestroy;
      if (!isFirst && !isForced) await checkDelete({ ...context, leaves: () => false, needOf: () => undefined });
      await sendDelete(client, "inventories", id, true);
    });
    await waitUntilGone(context, "inventories", id, `inventory ${id}`);
  },
};
