import {
  type Api,
  type ApiTypes,
  type Context,
  type Names,
  type ReadContext,
  type Snapshot,
  SteadyError,
  type ValueMap,
} from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import { refuseWithoutRight, sendDelete, waitUntilGone } from "./deletion";
import { INVENTORY, type InventoryRow } from "./inventory-references";
import { type Membership, memberIds, planMembers } from "./memberships";
import { candidates, identify, idsOf, type Lookup, lookUp, namesOf } from "./references";
import { membersOf, type Summary } from "./relations";
import { ADMIN, type Capabilities, mayNot, needs } from "./rights";
import { type Spellings, spellingsOf } from "./spellings";
import { fromWire, liveVariables, mergedPatch, toWire } from "./wire";

/** A host, a group or a source. */
export interface ContentRow extends AwxObject {
  readonly inventory: number;
  readonly summary_fields?: {
    readonly inventory?: AwxObject & { readonly organization_id?: number | null };
    readonly user_capabilities?: Capabilities;
    readonly [relation: string]: unknown;
  };
}

interface ContentTypes extends ApiTypes {
  client: AwxClient;
  args: { name: string; inventory: string };
  memo: Spellings;
  raw: ContentRow;
}

type FieldOf<T extends ContentTypes> = keyof T["args"] & string;

/** The organization of the inventory that holds it. */
export type Owner = Lookup["organization"];

export const ownerOf = (row: ContentRow): Owner => row.summary_fields?.inventory?.organization_id;

export interface Part {
  readonly values: object;
  readonly names?: Names;
}

/** What sets one kind of an inventory's contents apart. */
export interface ContentKind<T extends ContentTypes> {
  readonly noun: string;
  readonly collection: string;
  /** The fields that are read and written as they are. */
  readonly plain: readonly FieldOf<T>[];
  readonly memberships?: readonly Membership<FieldOf<T>>[];
  /** Reads the other fields. */
  read(context: ReadContext<T>, row: ContentRow): Promise<Part>;
  /** The field that holds its document. */
  readonly document: FieldOf<T>;
  /** Where the objects are listed that its other references name. */
  readonly references?: readonly Lookup[];
  /** The fields that are neither plain nor the document, as a request body. `row` is absent in a creation. */
  body?(client: AwxClient, values: Partial<T["args"]>, organization: Owner, row?: ContentRow): Promise<ValueMap>;
  /** Deletes it, where a DELETE will not do. */
  remove?(client: AwxClient, row: ContentRow): Promise<void>;
}

/** For hosts and groups, whose one other field is `variables`. */
export function withVariables(
  collection: string,
): Pick<ContentKind<VariablesTypes>, "collection" | "document" | "read"> {
  return {
    collection,
    document: "variables",
    read: async ({ client, needs }, row) => ({
      values: needs("variables")
        ? { variables: await liveVariables(client, collection, row as ContentRow & { variables: string }) }
        : {},
    }),
  };
}

type VariablesTypes = ContentTypes & { args: { variables?: ValueMap } };

/** The inventory's name, with its organization's if the program gives it so. Its spellings go into the memo. */
async function inventoryNames(
  { client, args, memo }: Context<ContentTypes>,
  row: ContentRow,
): Promise<Record<string, string>> {
  const summary = row.summary_fields?.inventory;
  if (!summary) return {};
  const { id, name, organization_id: owner } = summary;
  // An inventory names its organization also to those who may not see that.
  const ask = async (): Promise<string | undefined> =>
    (await client.list<InventoryRow>("inventories/", { id }))[0]?.summary_fields?.organization?.name;
  const key = ["organization of", owner];
  const organization = owner ? await client.lookups.once(key, ask) : undefined;
  if (organization === undefined) client.lookups.forget(key);
  memo.inventory = spellingsOf(summary, organization);
  return { [id]: args.inventory?.startsWith(`${name}++`) ? `${name}++${organization ?? ""}` : name };
}

/** An inventory that can take new contents. */
async function openInventory(client: AwxClient, given: string): Promise<InventoryRow> {
  const row = await lookUp<InventoryRow>(client, given, INVENTORY);
  const { id, kind, pending_deletion } = row;
  if (kind !== "") throw new SteadyError(`inventory: ${id} is a ${kind} inventory, which only mirrors others' hosts.`);
  if (pending_deletion) throw new SteadyError(`inventory: ${id} is being deleted, with all that is put in it.`);
  if (mayNot("edit", row)) throw new SteadyError(`inventory: this user may not write to ${id}. ${needs(ADMIN)}`);
  return row;
}

export function contentApi<T extends ContentTypes>(kind: ContentKind<T>): Api<T> {
  const { noun, collection, plain, document, memberships = [], references = [] } = kind;
  const listIn = (values: object, field: string): string[] | undefined => (values as Record<string, string[]>)[field];

  async function readMembers({ client }: Context<T>, row: ContentRow, membership: Membership): Promise<Part> {
    const { field } = membership;
    const summary = row.summary_fields?.[field] as Summary | undefined;
    const found = await membersOf(client, `${collection}/${row.id}/${field}/`, summary);
    return { values: { [field]: idsOf(found) }, names: { [membership.collection]: namesOf(found) } };
  }

  /** The body of a creation. Every name is looked up, so that a mistyped one is found before anything is written. */
  async function prepare(client: AwxClient, args: T["args"]): Promise<ValueMap> {
    const { id: inventory, organization } = await openInventory(client, args.inventory);
    for (const membership of memberships) {
      await memberIds(client, membership, inventory, listIn(args, membership.field) ?? []);
    }
    return { ...toWire(args, [...plain, document]), ...(await kind.body?.(client, args, organization)), inventory };
  }

  return {
    identify,

    async read(context) {
      const { client, id, shared } = context;
      const row = await client.get<ContentRow>(collection, id, shared);
      if (!row) return undefined;
      if (context.brief) return { values: { name: row.name } as Snapshot<T>["values"], raw: row };
      const [inventories, ...parts] = await Promise.all([
        inventoryNames(context, row),
        kind.read(context, row),
        ...memberships
          .filter(({ field }) => context.needs(field))
          .map((membership) => readMembers(context, row, membership)),
      ]);
      const inventory = String(row.inventory);
      const own = { ...fromWire<T["args"], FieldOf<T>>(row, plain), inventory, inventoryId: inventory };
      return {
        values: Object.assign(own, ...parts.map(({ values }) => values)) as Snapshot<T>["values"],
        names: Object.assign({ inventories }, ...parts.map(({ names }) => names)),
        isOverwritten: client.isOverwritten(collection, row),
        raw: row,
      };
    },

    async find({ client, args }) {
      const { id: inventory } = await lookUp(client, args.inventory, INVENTORY);
      return idsOf(await client.list(`${collection}/`, { name: args.name, inventory }))[0];
    },

    async lookUp({ client, path: [field], name, current, shared }) {
      const row = current.raw as ContentRow;
      const scopes = [
        { ...INVENTORY, changing: !shared },
        ...memberships.map((membership) => ({
          ...membership,
          within: { inventory: row.inventory },
          changing: !shared,
        })),
        ...references.map((reference) => ({ ...reference, organization: ownerOf(row) })),
      ];
      const lookup = scopes.find((scope) => scope.field === field);
      return lookup ? idsOf(await candidates(client, name, lookup)) : [];
    },

    async validate({ client, args }) {
      await prepare(client, args);
    },

    async create(context) {
      const { client } = context;
      return client.create(collection, await prepare(client, context.args));
    },

    async update(context) {
      const { id, current, patch } = context;
      const { client } = context;
      const row = current.raw as ContentRow;
      const owner = { path: `${collection}/${id}`, inventory: row.inventory };
      const writes: (() => Promise<void>)[] = [];
      for (const membership of memberships) {
        const [live = [], wanted] = [current.values, patch].map((values) => listIn(values, membership.field));
        if (wanted) writes.push(await planMembers(client, membership, owner, live, wanted));
      }
      const body = await kind.body?.(client, patch, ownerOf(row), row);
      await mergedPatch(context, collection, document, (fresh) => ({
        ...toWire(fresh, [...plain, document]),
        ...body,
      }));
      for (const write of writes) await write();
    },

    async checkDelete({ id, current }) {
      refuseWithoutRight(current.raw as ContentRow, `${noun} ${id}`);
    },

    async delete(context) {
      const { client, id, current } = context;
      await (kind.remove?.(client, current.raw as ContentRow) ?? sendDelete(client, collection, id));
      await waitUntilGone(context, collection, id, `${noun} ${id}`);
    },
  };
}
