import { Untracked } from "../../../core/errors";
import { type Instance, isGone } from "../client/model";
import { primaryVnic, unlessHidden } from "../client/reads";
import { type Launch, launchMark, launchTagOf } from "./launch-tag";

/** How long a list may lack an instance that has been launched. */
export const LIST_LAG_MS = 3000;

const others = ({ predecessor }: Launch, instances: readonly Instance[]): Instance[] =>
  instances.filter((found) => found.id !== predecessor && !isGone(found));

/** The instance of a launch of this resource that was not seen to end. */
export function interrupted(context: Launch, instances: readonly Instance[]): Instance | undefined {
  return others(context, instances).find((found) => launchTagOf(found)?.startsWith(context.origin));
}

/** A finished instance may be in use, let go of on purpose or by a stack of the same name, so it is never taken over. */
export const untracked = (id: string): Untracked =>
  new Untracked(
    `An earlier launch of this resource made the instance ${id}, and this stack does not track it. ` +
      "To launch another beside it, give it another displayName.",
    id,
  );

/** After a kill at the very end of a launch the tag is only on the VNIC, which no list shows, so names narrow the search. */
export async function refuseFinished(context: Launch, instances: readonly Instance[]): Promise<void> {
  const { client, args, origin, predecessor } = context;
  const { displayName, availabilityDomain } = args;
  const namesakes = others(context, instances).filter((old) =>
    displayName === undefined
      ? old.availabilityDomain.toLowerCase() === availabilityDomain.toLowerCase()
      : old.displayName === displayName,
  );
  const marks = await Promise.all(
    namesakes.map((old) =>
      client.lookups.once(["launch mark", old.id], async () =>
        launchTagOf(await unlessHidden(primaryVnic(client, old))),
      ),
    ),
  );
  // A replacement that deleted first has lost its predecessor by the next run.
  const isOurs = (mark = ""): boolean =>
    predecessor === undefined ? mark.startsWith(origin) : mark === launchMark(context);
  const found = namesakes[marks.findIndex(isOurs)];
  if (found) throw untracked(found.id);
}
