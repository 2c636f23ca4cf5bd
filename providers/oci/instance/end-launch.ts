import { mapOf, type ValueMap } from "../../../kit";
import type { Instance } from "../client/model";
import { getById } from "../client/reads";
import { codeOf, isDenied } from "../client/refusals";
import { putMerged } from "../client/rewrite";
import { awaitWorkRequest } from "../client/work-requests";
import { LAUNCH_KEY, launchMarkOf } from "./launch-tag";
import type { Update } from "./merge";
import { type InstanceRaw, readNextAs } from "./read";

function unmarked(instance: Instance): ValueMap | undefined {
  const entries = ["metadata", "freeformTags"].flatMap((name) => {
    const { [LAUNCH_KEY]: mark, ...rest } = mapOf(instance[name]);
    return mark === undefined ? [] : [[name, rest]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Returns whether the mark has gone. */
async function removeMark(context: Update, isOnlyWrite: boolean): Promise<boolean> {
  const { client, id, current } = context;
  const raw = current.raw as InstanceRaw;
  const target = { collection: "instances", object: raw.instance, isFresh: isOnlyWrite };
  const reply = await putMerged(client, target, unmarked);
  if (!reply) return true;
  if (reply.body?.id === id && launchMarkOf(reply.body) === undefined) {
    if (isOnlyWrite) readNextAs(context, { instance: reply.body, parts: raw });
    return true;
  }
  await awaitWorkRequest(client, reply.workRequestId);
  return launchMarkOf(await getById<Instance>(client, "instances", id)) === undefined;
}

/** Takes the launch's mark off. A user may be allowed to launch but not to update, and the launch must still end. */
export async function endLaunch(context: Update, isOnlyWrite: boolean): Promise<void> {
  const { memo, current, warn } = context;
  if (launchMarkOf((current.raw as InstanceRaw).instance) === undefined) return;
  let why = "";
  const isRemoved = await removeMark(context, isOnlyWrite).catch((error: unknown) => {
    if (!isDenied(error) && codeOf(error) !== "InvalidParameter") throw error;
    why = ` ${(error as Error).message}`;
    return false;
  });
  if (!isRemoved && !memo.keepsMark)
    warn(`The key ${LAUNCH_KEY} stays in the instance's metadata, and can be removed.${why}`);
  memo.keepsMark = isRemoved ? undefined : true;
}
