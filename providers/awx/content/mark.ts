// AWX keeps no token of ours with a host. So before anything is created, an empty group says which names were free and
// are about to be taken. While it stands, what the bulk call has made under those names is ours.
import { ifReadable, mapOf } from "../../../kit";
import type { AwxClient } from "../client";
import { type Row, textsIn } from "../objects";
import { inventoryOf, markNameOf } from "./id";
import { type Call, COLLECTIONS, type Collection, each, keyOf, type Listing, type Mark, type Member } from "./types";

const NOTE = "pulumi-steady is creating these, or was interrupted. Its next `pulumi up` removes this group.";

export function markIn(row: Row): Mark {
  const listed = mapOf(ifReadable(() => JSON.parse(String(row.description))));
  return { row, names: each((collection) => new Set(textsIn(listed[collection]))) };
}

export const ownMark = ({ marks }: Listing, id: string): Mark | undefined =>
  marks.find(({ row }) => row.name === markNameOf(id));

/** Makes the mark list just these names. Returns the id of its group. */
export async function writeMark(
  { client, id }: Call,
  existing: number | undefined,
  names: Record<Collection, string[]>,
): Promise<number> {
  const description = JSON.stringify({ note: NOTE, ...names });
  if (existing === undefined)
    return Number(
      await client.create("groups", { inventory: Number(inventoryOf(id)), name: markNameOf(id), description }),
    );
  await client.request("PATCH", `groups/${existing}/`, { json: { description }, merged: false });
  return existing;
}

/** A DELETE would take along whatever someone has put into the group. */
export const removeMark = (client: AwxClient, { row }: Mark): Promise<void> =>
  client.detach(`inventories/${row.inventory}/groups/`, row.id);

const ANY = "any";

/** Each record is a file, and a bulk call gives consecutive ids. So one record stands for a whole block of them. */
const BLOCK = 64;

const blockOf = (key: string): string => key.replace(/\d+$/, (id) => `block ${Math.floor(Number(id) / BLOCK)}`);

/** The engine stores the ids only after the mark has gone. Until then, this machine keeps them. */
export function recordUnstored({ id, scratch: { unstored }, recordUntilDone }: Call): void {
  if (!unstored) return;
  const sizes = new Map<string, number>();
  for (const block of [...unstored].map(blockOf)) sizes.set(block, (sizes.get(block) ?? 0) + 1);
  const records = [...unstored].map((key) => (sizes.get(blockOf(key)) === BLOCK ? blockOf(key) : key));
  for (const record of new Set([ANY, ...records])) recordUntilDone(markNameOf(id), record);
}

/** A test for the members that a run on this machine recorded, and was then killed. */
export function recordedBy({ id, wasLeftBy }: Call): (collection: Collection, member: string) => boolean {
  const has = (record: string): boolean => wasLeftBy(markNameOf(id), record);
  const isAny = has(ANY);
  return (collection, member) => isAny && (has(blockOf(keyOf(collection, member))) || has(keyOf(collection, member)));
}

/** Of these members, those that the mark shows to be ours. */
export async function markedAmong(
  { client, scratch }: Call,
  mark: Mark,
  untracked: Record<Collection, Member[]>,
): Promise<Record<Collection, Member[]>> {
  const { row, names } = mark;
  const listed = each((collection) =>
    untracked[collection].filter(
      ({ name }) => names[collection].has(name) && !scratch.refused?.has(keyOf(collection, name)),
    ),
  );
  if (COLLECTIONS.every((collection) => listed[collection].length === 0)) return listed;
  // The bulk call records no user. A host that someone has made by hand since has one, and a sync's says so.
  const query = { inventory: row.inventory, created__gte: String(row.created), order_by: "id" };
  const byOthers = await client.list("hosts/", {
    ...query,
    or__created_by__isnull: "false",
    or__description: "imported",
  });
  const theirs = new Set(byOthers.map((host) => String(host.id)));
  return {
    hosts: listed.hosts.filter((host) => !theirs.has(host.id)),
    groups: listed.groups.filter(({ creator }) => creator === row.summary_fields?.created_by?.id),
  };
}
