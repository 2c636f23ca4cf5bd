import {
  Backoff,
  type CheckDeleteContext,
  Deadline,
  type DeleteContext,
  hasStatus,
  merging,
  type ReadContext,
  SteadyError,
  waitFor,
} from "../../kit";
import type { AwxClient } from "./client";
import type { AwxKind, AwxTypes } from "./declarations";
import type { Row } from "./objects";
import { mayNot, needs, roleOn } from "./rights";

const PENDING =
  "its deletion is still pending. If it stays so the deletion is stuck: AWX never retries a lost deletion task, and an administrator must finish it";

/** An object that someone has just deleted is usually gone within this time. */
const USUAL_DELETION_MS = 3000;

/** For an object that is known to be on its way out, a refusal is worth a few seconds of asking again. */
async function getDuringDeletion(client: AwxClient, collection: string, id: string): Promise<Row | undefined> {
  for (const backoff = new Backoff(); ; ) {
    try {
      return await client.get(collection, id);
    } catch (error) {
      if (!(hasStatus(error, 403) && (await backoff.wait("fault", error.message)))) throw error;
    }
  }
}

/** The object's row, after a short wait if it is being deleted. */
export async function settledRow(
  { client, id, shared, wait }: ReadContext<AwxTypes>,
  { collection, noun }: AwxKind,
): Promise<Row | undefined> {
  const first = await client.get(collection, id, shared);
  if (!first?.pending_deletion) return first;
  const deadline = new Deadline(USUAL_DELETION_MS);
  const probe = async (): Promise<{ row: Row | undefined } | undefined> => {
    const row = await getDuringDeletion(client, collection, id);
    return row && !deadline.expired ? undefined : { row };
  };
  return (await wait(`${noun} ${id} to answer`, probe, { deadline })).row;
}

/** Waits for a deletion that the server has accepted. */
export async function waitUntilGone(client: AwxClient, kind: AwxKind, id: string, why = ""): Promise<void> {
  const probe = async (report: (state: string) => void): Promise<true | undefined> =>
    (await getDuringDeletion(client, kind.collection, id)) ? void report(PENDING) : true;
  await waitFor(`${kind.noun} ${id}${why}`, probe, { quietMs: 2000 });
}

export const titleOf = ({ noun }: AwxKind, id: string): string =>
  `${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${id}`;

const isForced = ({ args, successor }: DeleteContext<AwxTypes>): boolean =>
  !!(args.forceDestroy || successor?.forceDestroy);

export async function checkDelete(context: CheckDeleteContext<AwxTypes>, kind: AwxKind): Promise<void> {
  const { client, id, current, leaves, needOf } = context;
  const { row } = current.raw;
  if (row.pending_deletion) return;
  if (mayNot("delete", row)) {
    throw new SteadyError(`This user may not delete ${kind.noun} ${id}. ${needs(roleOn(kind.collection))}`);
  }
  // The object's own counters lag, so the lists are asked.
  const counting = (kind.holds?.(row) ?? []).map(async ({ relation, kind: token, noun }) => {
    const contents = await client.list(`${kind.collection}/${id}/${relation}/`, { order_by: "id" });
    for (const content of contents) {
      const need = needOf(token, String(content.id));
      if (need) throw new SteadyError(`${titleOf(kind, id)} holds ${noun} ${content.id}, and ${need}.`);
    }
    const count = contents.filter((content) => !leaves(token, String(content.id))).length;
    return count === 0 ? [] : `${count} ${noun}${count === 1 ? "" : "s"}`;
  });
  const held = (await Promise.all(counting)).flat();
  if (held.length === 0 || isForced(context)) return;
  throw new SteadyError(
    `${titleOf(kind, id)} still holds ${held.join(", ")}, which would be deleted with it. Remove them first, or set ` +
      "`forceDestroy: true` and run `pulumi up` before deleting.",
  );
}

/** Succeeds if the object is gone, or on its way out already. */
export async function deleteObject(context: DeleteContext<AwxTypes>, kind: AwxKind): Promise<void> {
  const { client, id, current } = context;
  const { collection, holds, remove } = kind;
  await merging(async (isFirst) => {
    const row = isFirst ? current.raw.row : await getDuringDeletion(client, collection, id);
    if (!row || row.pending_deletion) return;
    if (remove) return remove(client, row);
    // A container is checked again after a wait. The job that it waited for may have been a sync, which brings hosts.
    if (!isFirst && !isForced(context))
      await checkDelete({ ...context, leaves: () => false, needOf: () => undefined }, kind);
    try {
      await client.request("DELETE", `${collection}/${id}/`, { accept: [404], merged: holds !== undefined });
    } catch (error) {
      if (!(hasStatus(error, 400) && /already (pending deletion|being deleted)/.test(error.reason))) throw error;
    }
  });
  await waitUntilGone(client, kind, id);
}
