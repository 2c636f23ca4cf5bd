// Deletes hosts and groups, except those on which something else in the stack has a claim.
import { formatPath, HttpError, ifReadable, mapOf, type Part, SteadyError } from "../../../kit";
import { explain } from "../refusals";
import { chunks, counter, oneByOne, withinLimit } from "./batches";
import { inventoryOf } from "./id";
import { listOf, neighboursOf, partOf } from "./ownership";
import {
  type Call,
  COLLECTIONS,
  type Collection,
  type ContentTypes,
  declaredIn,
  each,
  keyOf,
  type Listing,
  type Member,
} from "./types";

const MOST_DELETED = 250;

export type Members = Record<Collection, readonly Member[]>;

async function deleteHosts(context: Call, hosts: readonly Member[]): Promise<void> {
  const { client } = context;
  const count = counter(context, "Deleting hosts", hosts.length);
  // The call deletes all or nothing, and names the hosts that are gone already.
  const inBulk = withinLimit<string>(async (batch) => {
    for (let ids = batch; ids.length > 0; ) {
      const json = { hosts: ids.map(Number) };
      const response = await client.request("POST", "bulk/host_delete/", { json, repeatable: true, accept: [400] });
      if (response.status !== 400) return;
      const gone = mapOf(ifReadable(() => response.json<{ hosts?: unknown }>().hosts));
      const rest = ids.filter((id) => !String(gone[id]).includes("do not exist"));
      if (rest.length === ids.length) throw new HttpError("POST bulk/host_delete/", response, { explain });
      ids = rest;
    }
  });
  for (const batch of chunks(hosts, MOST_DELETED)) {
    const [first = "", ...rest] = batch.map(({ id }) => id);
    // The bulk call would not wait for the inventory's running jobs, as this one does.
    await client.request("DELETE", `hosts/${first}/`, { merged: false }).catch(async (error) => {
      if (await client.get("hosts", first)) throw error;
    });
    await inBulk(rest);
    count(batch.length);
  }
}

async function deleteGroups(context: Call, listing: Listing, groups: readonly Member[]): Promise<void> {
  const { client, id } = context;
  const ids = new Map(groups.map((group) => [group.name, Number(group.id)]));
  // AWX hands a deleted group's members to its parents, so it must have none by then.
  const links = [...listing.groups.values()].flatMap((parent) =>
    parent.children.flatMap((child) => (ids.has(child) ? { parent, child } : [])),
  );
  await oneByOne(context, "Detaching groups", links, ({ parent, child }) =>
    client.detach(`groups/${parent.id}/children/`, ids.get(child) ?? 0),
  );
  // A DELETE would also delete the hosts and subgroups that are in no other group.
  await oneByOne(context, "Deleting groups", groups, (group) =>
    client.detach(`inventories/${inventoryOf(id)}/groups/`, Number(group.id)),
  );
}

export async function deleteMembers(context: Call, listing: Listing, { hosts, groups }: Members): Promise<void> {
  await deleteHosts(context, hosts);
  await deleteGroups(context, listing, groups);
}

function tell({ warn }: Call, places: ReadonlyMap<string, string[]>): void {
  for (const [reason, all] of places) warn(`${listOf(all)}: ${reason}`);
}

function note(places: Map<string, string[]>, reason: string, { argument, name }: Part): void {
  const place = formatPath([argument, name]);
  places.get(reason)?.push(place) ?? places.set(reason, [place]);
}

/** Records which of the members that are not ours belong to the stack's other resources, and so are no drift. */
export async function leaveToOthers(context: Call, { listing }: ContentTypes["raw"]): Promise<void> {
  const {
    scratch: { claimed },
    parts,
  } = context;
  if (!claimed?.hosts && !claimed?.groups) return;
  const neighbours = await neighboursOf(context);
  for (const collection of COLLECTIONS) {
    const ours = new Set(parts.ids(collection).values());
    const others = [...listing[collection].values()].flatMap((member) =>
      ours.has(member.id) ? [] : partOf(collection, member),
    );
    neighbours.leaveToOthers(collection, others, claimed[collection]);
  }
}

/**
 * Of the members that the program has dropped, those that are to be deleted. One that another resource has or takes is
 * let go. One that another resource may yet take waits for the next run, once.
 */
export async function dropped(context: Call, { owned }: ContentTypes["raw"]): Promise<Members> {
  const { args, parts, scratch } = context;
  const undeclared = each((collection) => {
    const [declared, tracked] = [declaredIn(args, collection), parts.ids(collection)];
    return [...owned[collection]].filter(
      ([name, { id }]) => !declared.has(name) && tracked.has(name) && !scratch.postponed?.has(keyOf(collection, id)),
    );
  });
  if (COLLECTIONS.every((collection) => undeclared[collection].length === 0)) return each(() => []);
  const neighbours = await neighboursOf(context);
  const notes = new Map<string, string[]>();
  const postponed: Part[] = [];
  const doomed = each((collection) => {
    const [ids, released]: [Map<string, string>, Part[]] = [parts.ids(collection), []];
    const rest = undeclared[collection].flatMap(([name, member]) => {
      const part = partOf(collection, member);
      const reason = neighbours.whyKept(part);
      const taker = scratch.applied?.[collection].has(name)
        ? neighbours.whoMayDeclare(collection, member.name)
        : undefined;
      if (reason !== undefined) {
        ids.delete(name);
        released.push(part);
        note(notes, `not deleted, because ${reason}.`, part);
      } else if (taker !== undefined) {
        postponed.push(part);
        scratch.postponed = (scratch.postponed ?? new Set()).add(keyOf(collection, member.id));
        note(
          notes,
          `not deleted yet, because "${taker}" may declare it. If it does not, the next \`pulumi up\` deletes it.`,
          part,
        );
      }
      return (reason ?? taker) === undefined ? member : [];
    });
    parts.track(collection, ids);
    neighbours.release(released);
    return rest;
  });
  neighbours.postpone(postponed);
  tell(context, notes);
  return doomed;
}

/** Of all the content's members, those that go with it. Throws if a resource that was to take some has failed. */
export async function leavingWith(
  context: Call,
  { owned, listing }: ContentTypes["raw"],
  isReplaced: boolean,
): Promise<Members> {
  const neighbours = await neighboursOf(context);
  const [notes, wanted] = [new Map<string, string[]>(), new Map<string, string[]>()];
  // Another content may have dropped some while it could not tell whether this one would take them.
  const left = each((collection) => {
    const ids = new Set(neighbours.postponed(collection));
    return [...listing[collection].values()].filter(({ id }) => ids.has(id));
  });
  const doomed = each((collection) =>
    [...new Set([...owned[collection].values(), ...left[collection]])].filter((member) => {
      const part = partOf(collection, member);
      const reason = neighbours.whyKept(part);
      const wanter = reason === undefined ? neighbours.whoWants(collection, member.name) : undefined;
      if (reason !== undefined && !isReplaced) note(notes, `not deleted, because ${reason}.`, part);
      if (wanter !== undefined) note(wanted, wanter, part);
      return reason === undefined;
    }),
  );
  for (const [wanter, places] of wanted)
    throw new SteadyError(
      `Nothing was deleted, because "${wanter}" wants ${listOf(places)}, and has failed. Mend that, and run \`pulumi up\` again.`,
    );
  tell(context, notes);
  return doomed;
}
