import { inTurn, type ReadContext, SteadyError } from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import { type InventoryTypes, MOST_LABELS } from "./inventory";
import type { InventoryRow } from "./inventory-references";
import { membersOf, UNSEEN } from "./relations";
import { needs } from "./rights";

export interface Labels {
  /** Those whose id is known. */
  readonly seen: readonly AwxObject[];
  /** The names of these, and of the program's own among the rest. */
  readonly names: string[];
  readonly count: number;
}

/** The summary counts every label, but names ten. The list leaves out those of organizations that the user is not in. */
export async function readLabels(
  { client, args, previous, isExclusive }: ReadContext<InventoryTypes>,
  { id, summary_fields }: InventoryRow,
): Promise<Labels> {
  const summary = summary_fields?.labels;
  const listed = await membersOf(client, `inventories/${id}/labels/`, summary);
  const isWhole = listed.length >= (summary?.count ?? 0);
  const seen = isWhole
    ? listed
    : [...new Map([...listed, ...(summary?.results ?? [])].map((one) => [one.id, one])).values()];
  const names = seen.map(({ name }) => name);
  const count = Math.max(seen.length, summary?.count ?? 0);
  const ours = new Set([...(args.labels ?? []), ...((previous?.applied.labels as string[] | undefined) ?? [])]);
  for (const name of ours) {
    if (names.length === count || names.includes(name)) continue;
    if ((await client.count("inventories/", { id, labels__name: name })) > 0) names.push(name);
  }
  return { seen, names: isExclusive("labels") && names.length < count ? [...names, UNSEEN] : names, count };
}

/** Checks the change, and returns the writes that lead to `wanted`. */
export function planLabels(
  client: AwxClient,
  id: string,
  { seen, names, count }: Labels,
  wanted: readonly string[],
): (organization: number) => Promise<void> {
  const coming = wanted.filter((name) => !names.includes(name));
  const leaving = seen.filter(({ name }) => !wanted.includes(name));
  if (names.some((name) => !wanted.includes(name) && !seen.some((label) => label.name === name))) {
    throw new SteadyError(
      `labels: one that is to be removed is not visible to this user. ${needs("the Member role in the label's organization")}`,
    );
  }
  // One label more is accepted, and from then on AWX refuses every change to them, removal included.
  const total = count + coming.length - leaving.length;
  if (total > MOST_LABELS) {
    throw new SteadyError(
      `labels: with those that others attached there would be ${total}, and AWX allows ${MOST_LABELS}.`,
    );
  }

  const path = `inventories/${id}/labels/`;
  // Detaching a label's last use deletes it, also from an inventory that attaches it at that moment.
  const inItsTurn = (name: string, write: () => Promise<void>): Promise<void> =>
    inTurn(`awx label ${client.server} ${name}`, write);
  const detach = async (some: readonly AwxObject[]): Promise<void> => {
    for (const label of some) await inItsTurn(label.name, () => client.detach(path, label.id));
  };
  return async (organization) => {
    // Labels are added before others are removed, as far as there is room.
    await detach(leaving.splice(0, Math.max(0, count + coming.length - MOST_LABELS)));
    for (const name of coming) await inItsTurn(name, () => client.attach(path, { name, organization }));
    await detach(leaving);
  };
}
