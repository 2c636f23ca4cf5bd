import { SteadyError } from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import { AWX_ID } from "./kinds";
import { lookUp } from "./references";

/** An unordered relation between the hosts and groups of one inventory. */
export interface Membership<Field extends string = string> {
  /** The argument, which is also the relation's path below the object. */
  readonly field: Field;
  /** Where its members are listed. */
  readonly collection: "hosts" | "groups";
}

/** Beyond so many members, listing the inventory is cheaper than asking for each. */
const MOST_SINGLE_LOOKUPS = 10;

/** The ids of the members, each of which must be in the inventory. */
export async function memberIds(
  client: AwxClient,
  { field, collection }: Membership,
  inventory: number,
  given: readonly string[],
): Promise<number[]> {
  const listed =
    given.length > MOST_SINGLE_LOOKUPS ? await client.list(`${collection}/`, { inventory, order_by: "id" }) : [];
  const known = new Map(listed.map(({ id }) => [String(id), id]));
  for (const { id, name } of listed) if (!AWX_ID.test(name)) known.set(name, id);

  const ask = async (member: string): Promise<number> => {
    const lookup = { field, collection, within: { inventory }, changing: true };
    const found = await lookUp<AwxObject & { inventory: number }>(client, member, lookup);
    if (found.inventory === inventory) return found.id;
    throw new SteadyError(`${field}: ${member} is in inventory ${found.inventory}, and must be in ${inventory}.`);
  };
  const ids: number[] = [];
  for (const member of given) ids.push(known.get(member) ?? (await ask(member)));
  return ids;
}

/** Finds the new members, and returns the writes that lead from `live` to `wanted`. Each touches one member only. */
export async function planMembers(
  client: AwxClient,
  membership: Membership,
  owner: { path: string; inventory: number },
  live: readonly string[],
  wanted: readonly string[],
): Promise<() => Promise<void>> {
  const held = new Set(live);
  const missing = wanted.filter((member) => !held.has(member));
  const added = new Set(await memberIds(client, membership, owner.inventory, missing));
  const kept = new Set([...wanted, ...[...added].map(String)]);
  const path = `${owner.path}/${membership.field}/`;
  return async () => {
    for (const id of added) await client.attach(path, { id });
    for (const id of live) if (!kept.has(id)) await client.detach(path, Number(id));
  };
}
