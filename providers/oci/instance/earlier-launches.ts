// Finds the instances that earlier launches and replacements of a resource may have left.

import { pause, SteadyError, Untracked } from "../../../kit";
import { type Instance, isGone } from "../client/model";
import { listInstances } from "../client/reads";
import { unlessHidden } from "../client/refusals";
import { shortDomain } from "./kinds";
import { type Lineage, launchMark, launchMarkOf, REPLACEMENT_KEY, replacementMarkOf, replacing } from "./marks";
import type { Calling } from "./types";

/** How long a list may lack an instance that has been launched. */
export const LIST_LAG_MS = 3000;

const MOST_NAMED = 3;

/** Twice what the server allows between its clock and ours. */
const CLOCK_DOUBT_MS = 600_000;

/** Those that still exist, and that the stack does not track. */
export async function untrackedAmong({ isTracked }: Calling, instances: readonly Instance[]): Promise<Instance[]> {
  const tracked = await Promise.all(instances.map(({ id }) => isTracked(id)));
  return instances.filter((found, index) => !isGone(found) && !tracked[index]);
}

/** Whether a launch of this resource made it, and was not seen to end. A refresh may since have dropped what it replaced. */
export function isInterrupted(context: Lineage, found: Instance): boolean {
  const mark = launchMarkOf(found);
  return context.predecessor === undefined ? mark?.startsWith(context.origin) === true : mark === launchMark(context);
}

/** A finished instance may be in use, let go of on purpose or by a stack of the same name, so it is never taken over. */
export const untracked = (id: string, origin: string, wayOut = "Terminating it undoes that."): Untracked =>
  new Untracked(`${origin} the instance ${id}, and this stack does not track it. ${wayOut}`, id);

/** Whether it could be this resource's, for all that a list shows. The server's own names are `instance` and a time. */
export function looksAlike({ args }: Calling, found: Instance): boolean {
  if (launchMarkOf(found) !== undefined) return false;
  if (args.displayName !== undefined) return found.displayName === args.displayName;
  const isUnnamed = args.instanceConfigurationId !== undefined || /^instance-?\d/i.test(String(found.displayName));
  return isUnnamed && shortDomain(found.availabilityDomain) === shortDomain(args.availabilityDomain);
}

/** The last resort, for an instance with no mark that neither this machine nor the server's retry tokens remember. */
export function warnOfLookAlikes({ warn }: Calling, instances: readonly Instance[]): void {
  if (instances.length === 0) return;
  const newest = instances.toSorted((a, b) => Date.parse(b.timeCreated) - Date.parse(a.timeCreated));
  const more = newest.length > MOST_NAMED ? ` and ${newest.length - MOST_NAMED} older ones` : "";
  const named = newest.slice(0, MOST_NAMED).map(({ id }) => id);
  warn(
    `This stack does not track ${named.join(", ")}${more}, which an interrupted run could have launched for this ` +
      "resource. If one did, terminate that instance.",
  );
}

/** The instance that was launched in place of one which has the replacement's mark, unless the stack tracks it. */
export async function successorOf(context: Calling, old: Instance): Promise<Instance | undefined> {
  const mark = replacementMarkOf(old);
  if (mark === undefined) return undefined;
  const [time = "", compartmentId = old.compartmentId] = mark.split(" ");
  const since = Math.max(Date.parse(time) - CLOCK_DOUBT_MS, Date.parse(old.timeCreated));
  let unmarked: Instance[] = [];
  const search = async (): Promise<Instance | undefined> => {
    const listed = await unlessHidden(listInstances(context.client, compartmentId));
    if (!listed) {
      throw new SteadyError(
        `An interrupted replacement may have launched an instance in ${compartmentId}, which this user cannot list. ` +
          `Restore INSTANCE_READ there, or look there yourself and then remove the metadata key ${REPLACEMENT_KEY} from ${old.id}.`,
      );
    }
    const recent = listed.filter(({ id, timeCreated }) => id !== old.id && !(Date.parse(timeCreated) < since));
    const newer = await untrackedAmong(context, recent);
    unmarked = newer.filter((one) => launchMarkOf(one) === undefined);
    return newer.find((one) => launchMarkOf(one)?.endsWith(replacing(old.id)) || context.wasLeftBy(old.id, one.id));
  };
  const found = (await search()) ?? (await pause(LIST_LAG_MS).then(search));
  if (!found) warnOfLookAlikes(context, unmarked);
  return found;
}
