import { SteadyError } from "../../core/errors";
import { Deadline, poll } from "../../core/http/deadline";
import { hasStatus } from "../../core/http/status";
import type {
  Api,
  CheckDeleteContext,
  Context,
  LookUpContext,
  ReadContext,
  Snapshot,
  UpdateContext,
} from "../../core/lifecycle/api";
import type { AwxClient, AwxObject } from "./client";
import { PENDING, tryDelete, waitUntilGone } from "./deletion";
import { CONSTRUCTED_FIELDS, type InventoryTypes, MOST_LABELS, REPLACED_BY_SYNC } from "./inventory";
import { type InventoryRow, inventoriesNamed, nameOfInput, resolve } from "./inventory-references";
import { candidates, identify, idOf, idsOf, lookUp, namesOf } from "./references";
import { membersOf, reorder } from "./relations";
import { fromWire, liveVariables, mergedPatch, readableDocument, toWire, UNREADABLE_SOURCE_VARS } from "./wire";

type Args = InventoryTypes["args"];

export interface InventoryRaw {
  readonly row: InventoryRow;
  readonly labels: readonly AwxObject[];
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

const getRow = (client: AwxClient, id: string, shared = false): Promise<InventoryRow | undefined> =>
  client.get<InventoryRow>("inventories", id, shared);

async function rowOnceSettled({ client, id, shared }: ReadContext<InventoryTypes>): Promise<InventoryRow | undefined> {
  const deadline = new Deadline(USUAL_DELETION_MS);
  const probe = async (): Promise<{ row: InventoryRow | undefined } | undefined> => {
    const row = await getRow(client, id, shared);
    return row?.pending_deletion && !deadline.expired ? undefined : { row };
  };
  return (await poll(probe, { deadline, timedOut: () => `Inventory ${id} did not answer in time.` })).row;
}

async function read(context: ReadContext<InventoryTypes>): Promise<Snapshot<InventoryTypes> | undefined> {
  const { client, id, args, needs } = context;
  const row = await rowOnceSettled(context);
  if (!row) return undefined;
  const path = `inventories/${id}`;
  const isConstructed = row.kind === "constructed";
  const [variables, labels, instanceGroups, inputs, constructed] = await Promise.all([
    needs("variables") ? liveVariables(client, "inventories", row) : undefined,
    needs("labels") ? membersOf(client, `${path}/labels/`, row.summary_fields?.labels) : undefined,
    needs("instanceGroups") ? client.list(`${path}/instance_groups/`) : undefined,
    needs("inputInventories")
      ? isConstructed
        ? client.list<InventoryRow>(`${path}/input_inventories/`)
        : []
      : undefined,
    isConstructed && CONSTRUCTED_FIELDS.some(needs)
      ? client.get<AwxObject & { source_vars: string | null }>("constructed_inventories", id, context.shared)
      : undefined,
  ]);
  const sourceVars = constructed && readableDocument(constructed.source_vars);
  const organization = row.organization?.toString();
  const inputName = (input: InventoryRow): string => nameOfInput(input, row.organization, args.inputInventories);
  return {
    values: {
      ...fromWire<Args, (typeof PLAIN_FIELDS)[number] | "kind">(row, [...PLAIN_FIELDS, "kind"]),
      ...(constructed && fromWire<Args, (typeof CONSTRUCTED_FIELDS)[number]>(constructed, CONSTRUCTED_FIELDS)),
      organization,
      organizationId: organization,
      variables,
      sourceVars,
      labels: labels?.map(({ name }) => name),
      instanceGroups: instanceGroups && idsOf(instanceGroups),
      inputInventories: inputs && idsOf(inputs),
    },
    names: {
      organizations: namesOf(row.summary_fields?.organization ? [row.summary_fields.organization] : []),
      ...(instanceGroups && { instance_groups: namesOf(instanceGroups) }),
      ...(inputs && { inventories: namesOf(inputs, inputName) }),
    },
    unsettled: row.pending_deletion
      ? `Inventory ${id} is being deleted on the server. Once it is gone, \`pulumi up --refresh\` creates it again.`
      : undefined,
    raw: { row, labels: labels ?? [], hasUnreadableSourceVars: constructed !== undefined && sourceVars === undefined },
  };
}

async function namesake({ client, args }: Context<InventoryTypes>): Promise<InventoryRow | undefined> {
  const organization = await idOf(client, args.organization, ORGANIZATION);
  return (await client.list<InventoryRow>("inventories/", { name: args.name, organization }))[0];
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
    const isHeld = async (): Promise<string | undefined> =>
      holder && (await getRow(client, String(holder.id))) ? PENDING : undefined;
    await waitUntilGone(context, `inventory ${holder?.id}, which holds this name`, isHeld);
    return send();
  }
}

/** A bare name means an inventory of the same organization, so after a move it must be looked up again. */
function inputsAfterMove({ args, current }: UpdateContext<InventoryTypes>): string[] | undefined {
  return (current.values.inputInventories as string[] | undefined)?.map((id) => {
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
  const { row } = current.raw as InventoryRaw;
  // Smart and constructed inventories only mirror the hosts of others.
  if (row.kind !== "" || row.pending_deletion) return;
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
  const organization = (current.raw as InventoryRaw).row.organization ?? undefined;
  if (field === "inputInventories") return idsOf(await inventoriesNamed(client, name, { organization }, !shared));
  const collection = field === "organization" ? "organizations" : "instance_groups";
  return idsOf(await candidates(client, name, { field: String(field), collection }));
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
    await resolve(client, args, (await lookUp(client, args.organization, ORGANIZATION)).id);
  },

  async update(context) {
    const { id, args, current, patch } = context;
    const { client } = context;
    const { row, labels, hasUnreadableSourceVars } = current.raw as InventoryRaw;
    if (current.unsettled) throw new SteadyError(current.unsettled);
    if (patch.sourceVars && hasUnreadableSourceVars) throw new SteadyError(UNREADABLE_SOURCE_VARS);
    // One label more is accepted, and from then on AWX refuses every change to them, removal included.
    if (patch.labels && patch.labels.length > MOST_LABELS) {
      throw new SteadyError(
        `labels: with those that others attached there would be ${patch.labels.length}, and AWX allows ${MOST_LABELS}.`,
      );
    }
    const organization =
      patch.organization === undefined ? row.organization : await idOf(client, patch.organization, ORGANIZATION);
    const inputInventories =
      patch.inputInventories ?? (organization === row.organization ? undefined : inputsAfterMove(context));
    const resolved = await resolve(client, { ...patch, inputInventories }, organization);

    warnOfSync(context, patch);
    const moved = patch.organization === undefined ? {} : { organization };
    await mergedPatch(context, "variables", (fresh) =>
      client.patch("inventories", id, { ...toWire(fresh, [...PLAIN_FIELDS, "variables"]), ...moved }),
    );
    await mergedPatch(context, "sourceVars", (fresh) =>
      client.patch("constructed_inventories", id, toWire(fresh, CONSTRUCTED_FIELDS)),
    );

    const path = `inventories/${id}`;
    if (patch.labels) {
      const owner = organization ?? (await idOf(client, args.organization, ORGANIZATION));
      const wanted = new Set(patch.labels);
      const leaving = labels.filter(({ name }) => !wanted.has(name));
      const detach = async (some: readonly AwxObject[]): Promise<void> => {
        for (const label of some) await client.detach(`${path}/labels/`, label.id);
      };
      // Labels are added before others are removed, as far as there is room.
      await detach(leaving.splice(0, Math.max(0, wanted.size + leaving.length - MOST_LABELS)));
      for (const { name } of labels) wanted.delete(name);
      for (const name of wanted) await client.attach(`${path}/labels/`, { name, organization: owner });
      await detach(leaving);
    }
    for (const [field, relation] of [
      ["instanceGroups", "instance_groups"],
      ["inputInventories", "input_inventories"],
    ] as const) {
      const live = (current.values[field] as string[] | undefined) ?? [];
      if (resolved[field]) await reorder(client, `${path}/${relation}/`, live.map(Number), resolved[field]);
    }
  },

  async delete(context) {
    const { id, current } = context;
    const { client } = context;
    let isAccepted = (current.raw as InventoryRaw).row.pending_deletion;
    await waitUntilGone(context, `inventory ${id}`, async () => {
      const obstacle = isAccepted ? undefined : await tryDelete(client, `inventories/${id}/`);
      isAccepted = obstacle === undefined;
      return obstacle ?? ((await getRow(client, id)) && PENDING);
    });
  },
};
