import { type CheckDeleteContext, type DeleteContext, merging, SteadyError } from "../../kit";
import type { AwxKind, AwxTypes, Call } from "./declarations";
import { idsOf } from "./objects";
import { mayNot, needs, roleOn } from "./rights";

const PENDING =
  "its deletion is still pending. If it stays so the deletion is stuck: AWX never retries a lost deletion task, and an administrator must finish it";

/** Waits for a deletion that the server has accepted. */
export async function waitUntilGone({ client, wait, model }: Call, id: string, why = ""): Promise<void> {
  const probe = async (report: (state: string) => void): Promise<true | undefined> =>
    (await client.getDuringDeletion(model.collection, id)) ? void report(PENDING) : true;
  await wait(`${model.noun} ${id}${why}`, probe, { quietMs: 2000 });
}

export const titleOf = ({ noun }: AwxKind, id: string): string =>
  `${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${id}`;

const plural = (noun: string): string => `${noun.replace(/y$/, "ie")}s`;

const isForced = ({ args, successor }: DeleteContext<AwxTypes>): boolean =>
  !!(args.forceDestroy || successor?.forceDestroy);

export async function checkDelete(context: Call<CheckDeleteContext<AwxTypes>>): Promise<void> {
  const { client, model, id, current, leaves, needOf } = context;
  const { row } = current.raw;
  if (row.pending_deletion) return;
  if (mayNot("delete", row)) {
    throw new SteadyError(`This user may not delete ${model.noun} ${id}. ${needs(roleOn(model.collection))}`);
  }
  // The object's own counters lag, so the lists are asked.
  const counting = (model.holds?.(row) ?? []).map(async (held) => {
    const { relation, column, reverse, kind = "", noun, consequence = "deleted with it" } = held;
    const path = column ? `${relation}/` : `${model.collection}/${id}/${relation}/`;
    const contents = await client.list(path, { ...(column && { [column]: id }), order_by: "id" });
    for (const content of contents) {
      const need = needOf(kind, String(content.id));
      if (need) throw new SteadyError(`${titleOf(model, id)} holds ${noun} ${content.id}, and ${need}.`);
    }
    const count = contents.filter((one) => !one.pending_deletion && !leaves(kind, String(one.id))).length;
    if (count > 0) return [{ consequence, what: `${count} ${count === 1 ? noun : plural(noun)}` }];
    const hasMore = reverse && (await client.hasUnlisted(model.collection, id, reverse, idsOf(contents)));
    return hasMore ? [{ consequence, what: `${plural(noun)} that this user cannot see` }] : [];
  });
  const held = (await Promise.all(counting)).flat();
  if (held.length === 0 || isForced(context)) return;
  const losses = [...new Set(held.map(({ consequence }) => consequence))].map((consequence) => {
    const those = held.flatMap((one) => (one.consequence === consequence ? one.what : []));
    return `${those.join(", ")}, which would be ${consequence}`;
  });
  throw new SteadyError(
    `${titleOf(model, id)} still holds ${losses.join(", and ")}. Remove them first, or set ` +
      "`forceDestroy: true` and run `pulumi up` before deleting.",
  );
}

export async function deleteObject(context: Call<DeleteContext<AwxTypes>>): Promise<void> {
  const { client, model, id, current } = context;
  const { collection, holds, remove } = model;
  await merging(async (isFirst) => {
    const row = isFirst ? current.raw.row : await client.getDuringDeletion(collection, id);
    if (!row || row.pending_deletion) return;
    if (remove) return remove(client, row);
    // A container is checked again after a wait. The job that it waited for may have been a sync, which brings hosts.
    if (!isFirst && !isForced(context)) await checkDelete({ ...context, leaves: () => false, needOf: () => undefined });
    await client.delete(collection, id, holds !== undefined);
  });
  await waitUntilGone(context, id);
}
