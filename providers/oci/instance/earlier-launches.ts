// Finds the instances that earlier launches of a resource may have left.
import { type Context, Untracked } from "../../../kit";
import { type Instance, isGone } from "../client/model";
import type { InstanceTypes } from "./definition";
import { type Launch, launchMark, launchMarkOf } from "./launch-tag";

/** How long a list may lack an instance that has been launched. */
export const LIST_LAG_MS = 3000;

const MOST_NAMED = 3;

/** Those that still exist, and that the stack does not track. */
export async function untrackedAmong(
  { isTracked }: Context<InstanceTypes>,
  instances: readonly Instance[],
): Promise<Instance[]> {
  const tracked = await Promise.all(instances.map(({ id }) => isTracked(id)));
  return instances.filter((found, index) => !isGone(found) && !tracked[index]);
}

/** Whether a launch of this resource made it, and was not seen to end. A refresh may since have dropped what it replaced. */
export function isInterrupted(context: Pick<Launch, "origin" | "predecessor">, found: Instance): boolean {
  const mark = launchMarkOf(found);
  return context.predecessor === undefined ? mark?.startsWith(context.origin) === true : mark === launchMark(context);
}

/** A finished instance may be in use, let go of on purpose or by a stack of the same name, so it is never taken over. */
export const untracked = (id: string, wayOut: string): Untracked =>
  new Untracked(
    `An earlier launch of this resource made the instance ${id}, and this stack does not track it. ${wayOut}`,
    id,
  );

/** Whether it could be this resource's, for all that a list shows. The server's own names are `instance` and a time. */
export function looksAlike({ args }: Launch, found: Instance): boolean {
  if (launchMarkOf(found) !== undefined) return false;
  if (args.displayName !== undefined) return found.displayName === args.displayName;
  const isUnnamed = args.instanceConfigurationId !== undefined || /^instance-?\d/i.test(String(found.displayName));
  return isUnnamed && found.availabilityDomain.toLowerCase() === args.availabilityDomain.toLowerCase();
}

/** The last resort, for an instance with no mark that neither this machine nor the server's retry tokens remember. */
export function warnOfLookAlikes({ warn }: Context<InstanceTypes>, instances: readonly Instance[]): void {
  if (instances.length === 0) return;
  const newest = instances.toSorted((a, b) => Date.parse(String(b.timeCreated)) - Date.parse(String(a.timeCreated)));
  const more = newest.length > MOST_NAMED ? ` and ${newest.length - MOST_NAMED} older ones` : "";
  const named = newest.slice(0, MOST_NAMED).map(({ id }) => id);
  warn(
    `This stack does not track ${named.join(", ")}${more}, which an interrupted run could have launched for this ` +
      "resource. If one did, terminate that instance.",
  );
}
