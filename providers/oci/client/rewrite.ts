import { merging } from "../../../core/http/merging";
import { parseJson, stringifyJson } from "../../../core/values/json";
import { valueAt } from "../../../core/values/path";
import type { ValueMap } from "../../../core/values/value";
import { type OciClient, pathOf } from "./client";
import type { OciObject, Wait } from "./model";
import { replyWith } from "./reads";
import { awaitWorkRequest } from "./work-requests";

export interface Rewrite<T> {
  readonly collection: string;
  readonly object: T;
  /** Nothing slow has come between the read of `object` and this write, so the first attempt needs no other. */
  readonly isFresh?: boolean;
}

/** Reads, merges and writes with `if-match`, each time anew. No body means that there is nothing to write. */
export async function rewrite<T extends OciObject>(
  context: Wait & { readonly client: OciClient },
  { collection, object, isFresh }: Rewrite<T>,
  bodyFor: (live: T) => ValueMap | undefined,
): Promise<void> {
  const { client, deadline } = context;
  const path = pathOf(collection, object.id);
  const reply = await merging(async (isFirst) => {
    const known = isFirst && isFresh ? replyWith(object) : undefined;
    const { body: live, text, etag } = known ?? (await client.call<T>("GET", path, { deadline }));
    // Others' numbers must go back digit for digit.
    const exact = live.extendedMetadata && { extendedMetadata: valueAt(parseJson(text), "extendedMetadata") };
    const body = bodyFor({ ...live, ...(exact as object) });
    return body && client.call("PUT", path, { body: stringifyJson(body), etag, deadline });
  });
  if (reply?.workRequestId) await awaitWorkRequest(client, reply.workRequestId, context);
}
