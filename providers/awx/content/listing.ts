// Reads all that an inventory holds, in a few requests whatever its size.
import {
  InvalidValue,
  isMap,
  mapOf,
  own,
  parseJson,
  parseVariableData,
  parseVariables,
  type Query,
  SteadyError,
  type ValueMap,
} from "../../../kit";
import type { AwxClient } from "../client";
import { type Row, textsIn } from "../objects";
import { BULK_AT_ONCE, chunks, inParallel } from "./batches";
import { MARK_PREFIX } from "./id";
import { markIn } from "./mark";
import type { Collection, Listing, Member } from "./types";

/** `towervars` gives a host's id and state under these keys, in place of any variables of the same names. */
export const ADDED_KEYS = ["remote_host_id", "remote_host_enabled", "remote_tower_id", "remote_tower_enabled"];

const MOST_IDS = 200;

const unrelated = (): Pick<Member, "hosts" | "groups" | "children"> => ({ hosts: [], groups: [], children: [] });

/** Nothing if the reply cannot be had: one `.inf` in anyone's variables makes it a 500. */
async function script(client: AwxClient, inventory: string, query: Query): Promise<ValueMap | undefined> {
  const path = `inventories/${inventory}/script/`;
  // Without `all`, disabled hosts are left out.
  const { status, text } = await client.request("GET", path, {
    query: { hostvars: 1, all: 1, ...query },
    accept: [500],
  });
  if (status === 500) return undefined;
  let body: ValueMap;
  try {
    body = mapOf(parseJson(text));
  } catch (error) {
    if (error instanceof InvalidValue) return undefined;
    throw error;
  }
  if (!isMap(body.all) || !isMap(mapOf(body._meta).hostvars))
    throw new SteadyError(`GET ${path} did not answer with an inventory.`);
  return body;
}

const hostvarsOf = (body: ValueMap): ValueMap => mapOf(mapOf(body._meta).hostvars);

/** @param plain the same reply without the added keys, if the hosts' own variables of those names matter */
function hostsIn(body: ValueMap, plain: ValueMap | undefined): Member[] {
  return Object.entries(hostvarsOf(body)).map(([name, given]) => {
    const { remote_host_id, remote_host_enabled, remote_tower_id, remote_tower_enabled, ...rest } = mapOf(given);
    const variables = mapOf(own(plain && hostvarsOf(plain), name) ?? rest);
    return { ...unrelated(), id: String(remote_tower_id), name, variables, enabled: remote_tower_enabled === "true" };
  });
}

const groupOf = (row: Row, variables: ValueMap): Member => ({
  ...unrelated(),
  id: String(row.id),
  name: row.name,
  variables,
  description: String(row.description),
  creator: row.summary_fields?.created_by?.id,
});

function groupsIn(body: ValueMap, rows: readonly Row[]): Member[] {
  return rows.map((row) => {
    // A group with nothing in it has no entry.
    const { vars, hosts, children } = mapOf(own(body, row.name));
    return { ...groupOf(row, mapOf(vars)), hosts: textsIn(hosts), children: textsIn(children) };
  });
}

export async function variablesOf(client: AwxClient, collection: Collection, row: Row): Promise<ValueMap> {
  try {
    return parseVariables(String(row.variables ?? ""));
  } catch (error) {
    if (!(error instanceof InvalidValue)) throw error;
    return parseVariableData((await client.request("GET", `${collection}/${row.id}/variable_data/`)).text);
  }
}

const columnsOf = (row: Row): Pick<Member, "description" | "instanceId" | "enabled"> => ({
  description: String(row.description),
  instanceId: String(row.instance_id),
  enabled: row.enabled === true,
});

/** The slow way, for an inventory that the server cannot give at once. */
async function fromPages(
  client: AwxClient,
  inventory: string,
  rows: readonly Row[],
): Promise<Record<Collection, Member[]>> {
  const namesAt = async (path: string): Promise<string[]> =>
    (await client.list(path, { order_by: "id" })).map(({ name }) => name);
  const hosts: Member[] = [];
  for (const row of await client.list(`inventories/${inventory}/hosts/`, { order_by: "id" })) {
    const variables = await variablesOf(client, "hosts", row);
    hosts.push({ ...unrelated(), ...columnsOf(row), id: String(row.id), name: row.name, variables });
  }
  const groups: Member[] = [];
  await inParallel(rows, BULK_AT_ONCE, async (row) => {
    const group = groupOf(row, await variablesOf(client, "groups", row));
    groups.push({
      ...group,
      hosts: await namesAt(`groups/${row.id}/hosts/`),
      children: await namesAt(`groups/${row.id}/children/`),
    });
  });
  return { hosts, groups };
}

/** @param needsAddedKeys whether a host's own variables named as in `ADDED_KEYS` matter, which takes one more request */
export async function listInventory(client: AwxClient, inventory: string, needsAddedKeys = false): Promise<Listing> {
  const [body, plain, rows] = await Promise.all([
    script(client, inventory, { towervars: 1 }),
    needsAddedKeys ? script(client, inventory, {}) : undefined,
    client.list(`inventories/${inventory}/groups/`, { order_by: "id" }),
  ]);
  const isMark = ({ name }: Row): boolean => name.startsWith(MARK_PREFIX);
  const groupRows = rows.filter((row) => !isMark(row));
  const found =
    body && (plain || !needsAddedKeys)
      ? { hosts: hostsIn(body, plain), groups: groupsIn(body, groupRows) }
      : await fromPages(client, inventory, groupRows);
  const byName = (members: Member[]): Map<string, Member> => new Map(members.map((member) => [member.name, member]));
  const hosts = byName(found.hosts);
  for (const group of found.groups) for (const name of group.hosts) hosts.get(name)?.groups.push(group.name);
  return { hosts, groups: byName(found.groups), marks: rows.filter(isMark).map(markIn) };
}

/** Fills in what the listing lacks of these hosts: their descriptions and instance ids. */
export async function addColumns(client: AwxClient, inventory: string, hosts: readonly Member[]): Promise<void> {
  const lacking = new Map(hosts.filter(({ description }) => description === undefined).map((host) => [host.id, host]));
  for (const host of lacking.values()) Object.assign(host, { description: "", instanceId: "" });
  const withText = { inventory, or__not__description: "", or__not__instance_id: "", order_by: "id" };
  const batches = chunks([...lacking.keys()], MOST_IDS);
  // Few hosts may have either, or few of those that do may be ours.
  const isListCheaper = batches.length > 1 && (await client.count("hosts/", withText)) <= lacking.size - MOST_IDS;
  const queries = isListCheaper ? [withText] : batches.map((ids) => ({ ...withText, id__in: ids.join() }));
  await inParallel(queries, BULK_AT_ONCE, async (query) => {
    for (const row of await client.list("hosts/", query))
      Object.assign(lacking.get(String(row.id)) ?? {}, columnsOf(row));
  });
}
