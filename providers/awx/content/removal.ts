// Deletes hosts and groups, and nothing with them.
import { HttpError, ifReadable, mapOf } from "../../../kit";
import { explain } from "../refusals";
import { chunks, counter, oneByOne, withinLimit } from "./batches";
import { inventoryOf } from "./id";
import type { Call, Collection, Listing, Member } from "./types";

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
