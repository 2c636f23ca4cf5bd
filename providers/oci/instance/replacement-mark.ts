// The tag by which a later run knows that a replacement of an instance was interrupted, and finds what it launched.
import { SteadyError, Untracked } from "../../../core/errors";
import { pause } from "../../../core/http/clock";
import { hasStatus } from "../../../core/http/status";
import type { Context } from "../../../core/lifecycle/api";
import { mapOf } from "../../../core/values/map-of";
import { type Instance, isGone } from "../client/model";
import { listInstances, primaryVnic, unlessHidden } from "../client/reads";
import { rewrite } from "../client/rewrite";
import type { InstanceTypes } from "./definition";
import { LIST_LAG_MS } from "./earlier-launches";
import { hasRoom, launchTagOf, REPLACEMENT_TAG, replacementTagOf, replacing } from "./launch-tag";

type Calling = Context<InstanceTypes>;

/** Twice what the server allows between its clock and ours. */
const CLOCK_DOUBT_MS = 600_000;

/** An instance with ten tags, or a user who may not update it, goes without. */
export async function markAsReplaced(context: Calling, old: Instance): Promise<void> {
  const mark = `${new Date().toISOString()} ${context.args.compartmentId}`;
  await rewrite(context, { collection: "instances", object: old, isFresh: true }, ({ freeformTags }) => {
    const { [REPLACEMENT_TAG]: _, ...others } = mapOf(freeformTags);
    return hasRoom(others) ? { freeformTags: { ...others, [REPLACEMENT_TAG]: mark } } : undefined;
  }).catch((error: unknown) => {
    if (!hasStatus(error, 400, 403, 404)) throw error;
  });
}

export function unmarkAsReplaced(context: Calling, old: Instance): Promise<void> {
  return rewrite(context, { collection: "instances", object: old }, (live) => {
    const { [REPLACEMENT_TAG]: mark, ...freeformTags } = mapOf(live.freeformTags);
    return mark === undefined ? undefined : { freeformTags };
  });
}

/** The instance that was launched in place of one which has the tag, unless the stack tracks it. */
export async function successorOf({ client, isTracked }: Calling, old: Instance): Promise<Instance | undefined> {
  const mark = replacementTagOf(old);
  if (mark === undefined) return undefined;
  const [time = "", compartmentId = old.compartmentId] = mark.split(" ");
  const search = async (): Promise<Instance | undefined> => {
    const listed = await unlessHidden(listInstances(client, compartmentId));
    if (!listed) {
      throw new SteadyError(
        `An interrupted replacement may have launched an instance in ${compartmentId}, which this user cannot list. ` +
          `Restore the access, or look there yourself and then remove the tag ${REPLACEMENT_TAG} from ${old.id}.`,
      );
    }
    for (const found of listed) {
      const isOlder = Date.parse(String(found.timeCreated)) < Date.parse(time) - CLOCK_DOUBT_MS;
      if (found.id === old.id || isGone(found) || isOlder) continue;
      const launch = launchTagOf(found) ?? launchTagOf(await unlessHidden(primaryVnic(client, found)));
      if (launch?.endsWith(replacing(old.id)) && !(await isTracked(found.id))) return found;
    }
    return undefined;
  };
  return (await search()) ?? pause(LIST_LAG_MS).then(search);
}

export const untrackedSuccessor = ({ id }: Instance): Untracked =>
  new Untracked(
    `An interrupted replacement launched the instance ${id}, and this stack does not track it. Terminating it undoes that.`,
    id,
  );
