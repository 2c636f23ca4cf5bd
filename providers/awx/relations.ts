import type { AwxClient, AwxObject } from "./client";

/** Stands among the live members for those that the user may not see, so that they count as a difference. */
export const UNSEEN = "(not visible to this user)";

/** The first few members of a relation, as an object's `summary_fields` holds them. */
export interface Summary {
  readonly count: number;
  readonly results: readonly AwxObject[];
}

/** The members of an unordered relation, with no request when the summary is complete. */
export async function membersOf(client: AwxClient, path: string, summary?: Summary): Promise<readonly AwxObject[]> {
  return summary && summary.count === summary.results?.length ? summary.results : client.list(path, { order_by: "id" });
}

/**
 * An ordered relation can only be appended to, so members stay only as far as they already come in the wanted order.
 * Each member that is to leave or to be appended is attached first. That changes nothing for one that is there, takes
 * the same right as detaching it, and so meets any refusal while the old list is still whole.
 */
export async function reorder(
  client: AwxClient,
  path: string,
  live: readonly number[],
  wanted: readonly number[],
): Promise<void> {
  const inPlace = (present: readonly number[]): number =>
    present.reduce((kept, id) => (id === wanted[kept] ? kept + 1 : kept), 0);
  const appended = wanted.slice(inPlace(live));
  const leaving = live.filter((id) => !wanted.includes(id));
  const present = [...live];
  try {
    for (const id of [...leaving, ...appended]) {
      await client.attach(path, { id });
      if (!present.includes(id)) present.push(id);
    }
  } catch (error) {
    for (const id of present.slice(live.length)) await client.detach(path, id).catch(() => undefined);
    throw error;
  }
  for (const id of wanted.slice(inPlace(present))) {
    await client.detach(path, id);
    await client.attach(path, { id });
  }
  for (const id of leaving) await client.detach(path, id);
}
