import type { AwxClient, AwxObject } from "./client";

/** The first few members of a relation, as an object's `summary_fields` holds them. */
export interface Summary {
  readonly count: number;
  readonly results: readonly AwxObject[];
}

/** The members of an unordered relation, with no request when the summary is complete. */
export async function membersOf(client: AwxClient, path: string, summary?: Summary): Promise<readonly AwxObject[]> {
  return summary && summary.count === summary.results?.length ? summary.results : client.list(path, { order_by: "id" });
}

/** An ordered relation can only be appended to, so members stay only as far as they already come in the wanted order. */
export async function reorder(
  client: AwxClient,
  path: string,
  live: readonly number[],
  wanted: readonly number[],
): Promise<void> {
  let kept = 0;
  for (const id of live) {
    if (id === wanted[kept]) kept++;
    else await client.detach(path, id);
  }
  for (const id of wanted.slice(kept)) await client.attach(path, { id });
}
