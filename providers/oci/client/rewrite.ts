import { merging, parseJson, SteadyError, stringifyJson, type ValueMap, valueAt } from "../../../kit";
import { type OciClient, pathOf } from "./client";
import { isGone, type OciObject, type Reply } from "./model";
import { replyWith } from "./reads";
import { awaitWorkRequest } from "./work-requests";

export interface Rewrite<T> {
  readonly collection: string;
  readonly object: T;
  /** Nothing slow has come between the read of `object` and this write, so the first attempt needs no other. */
  readonly isFresh?: boolean;
}

/** Reads, merges and writes with `if-match`, each time anew. No body means that there is nothing to write. */
export function putMerged<T extends OciObject>(
  client: OciClient,
  { collection, object, isFresh }: Rewrite<T>,
  bodyFor: (live: T) => ValueMap | undefined,
): Promise<Reply<T | undefined> | undefined> {
  const path = pathOf(collection, object.id);
  return merging(async (isFirst) => {
    const known = isFirst && isFresh ? replyWith(object) : undefined;
    const { body: live, text, etag } = known ?? (await client.call<T>("GET", path));
    // Others' numbers must go back digit for digit.
    const exact = live.extendedMetadata && { extendedMetadata: valueAt(parseJson(text), "extendedMetadata") };
    const body = bodyFor({ ...live, ...(exact as object) });
    if (body && isGone(live)) throw new SteadyError(`${object.id} is ${live.lifecycleState}, and cannot be changed.`);
    return body && client.call<T | undefined>("PUT", path, { body: stringifyJson(body), etag });
  });
}

/** The same, and waits for the work that the write starts. */
export async function rewrite<T extends OciObject>(
  context: { readonly client: OciClient },
  target: Rewrite<T>,
  bodyFor: (live: T) => ValueMap | undefined,
): Promise<void> {
  const reply = await putMerged(context.client, target, bodyFor);
  await awaitWorkRequest(context.client, reply?.workRequestId);
}
