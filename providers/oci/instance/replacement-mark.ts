// The mark by which a later run knows that a replacement of an instance was interrupted, and finds what it launched.
import { type Context, hasStatus, mapOf, pause, SteadyError, Untracked } from "../../../kit";
import type { Instance } from "../client/model";
import { listInstances } from "../client/reads";
import { unlessHidden } from "../client/refusals";
import { rewrite } from "../client/rewrite";
import type { InstanceTypes } from "./definition";
import { LIST_LAG_MS, untrackedAmong, warnOfLookAlikes } from "./earlier-launches";
import { launchMarkOf, markedMetadata, REPLACEMENT_KEY, replacementMarkOf, replacing } from "./launch-tag";

type Calling = Context<InstanceTypes>;

/** Twice what the server allows between its clock and ours. */
const CLOCK_DOUBT_MS = 600_000;

/** An instance whose metadata is full, or a user who may not update it, goes without. */
export async function markAsReplaced(context: Calling, old: Instance): Promise<void> {
  const mark = `${new Date().toISOString()} ${context.args.compartmentId}`;
  await rewrite(context, { collection: "instances", object: old, isFresh: true }, (live) => {
    const metadata = markedMetadata(live, REPLACEMENT_KEY, mark);
    return metadata && { metadata };
  }).catch((error: unknown) => {
    if (!hasStatus(error, 400, 403, 404)) throw error;
  });
}

export function unmarkAsReplaced(context: Calling, old: Instance): Promise<void> {
  return rewrite(context, { collection: "instances", object: old }, (live) => {
    const { [REPLACEMENT_KEY]: mark, ...metadata } = mapOf(live.metadata);
    return mark === undefined ? undefined : { metadata };
  });
}

/** The instance that was launched in place of one which has the mark, unless the stack tracks it. */
export async function successorOf(context: Calling, old: Instance): Promise<Instance | undefined> {
  const mark = replacementMarkOf(old);
  if (mark === undefined) return undefined;
  const [time = "", compartmentId = old.compartmentId] = mark.split(" ");
  const since = Math.max(Date.parse(time) - CLOCK_DOUBT_MS, Date.parse(String(old.timeCreated)));
  let newer: Instance[] = [];
  const search = async (): Promise<Instance | undefined> => {
    const listed = await unlessHidden(listInstances(context.client, compartmentId));
    if (!listed) {
      throw new SteadyError(
        `An interrupted replacement may have launched an instance in ${compartmentId}, which this user cannot list. ` +
          `Restore INSTANCE_READ there, or look there yourself and then remove the metadata key ${REPLACEMENT_KEY} from ${old.id}.`,
      );
    }
    newer = await untrackedAmong(
      context,
      listed.filter(({ id, timeCreated }) => id !== old.id && !(Date.parse(String(timeCreated)) < since)),
    );
    return newer.find((one) => launchMarkOf(one)?.endsWith(replacing(old.id)) || context.wasLeftBy(old.id, one.id));
  };
  const found = (await search()) ?? (await pause(LIST_LAG_MS).then(search));
  if (!found)
    warnOfLookAlikes(
      context,
      newer.filter((one) => launchMarkOf(one) === undefined),
    );
  return found;
}

export const untrackedSuccessor = ({ id }: Instance): Untracked =>
  new Untracked(
    `An interrupted replacement launched the instance ${id}, and this stack does not track it. Terminating it undoes that.`,
    id,
  );
