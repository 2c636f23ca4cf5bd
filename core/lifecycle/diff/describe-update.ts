// What the resource's row says of an update in place.
import { changesIn, hasDrifted } from "../../schema/compare";
import { child, overlaps } from "../../values/path";
import { hasUnknown } from "../../values/unknown";
import { consentToDestroy, destroysData, isInPlace, type Step, whyNotInPlace } from "../effects";
import { Explained } from "../failures";
import type { Operation } from "../operation";
import type { Message } from "../session";
import type { State } from "../state";
import type { Assessment } from "./assessment";

/** Says of each dropped member that the server keeps it, since the row shows it like a removal. */
export async function describeReleases(operation: Operation, state: State, { tree }: Assessment): Promise<void> {
  for (const node of changesIn(tree)) {
    const { container, desired, lastApplied, live, path } = node;
    if (container?.kind !== "members" || !container.releases || desired !== undefined || live === undefined) continue;
    if (node.verdict === "remove") continue;
    const isSecret = [...state.secrets, ...(state.unchecked ?? [])].some((secret) => overlaps(secret, path));
    const identity = container.by?.map((name) => `${name}: ${child(lastApplied, name)}`).join(", ") ?? lastApplied;
    const member = operation.list([node]) + (isSecret ? "" : operation.mask(` (${identity})`));
    await operation.log("info", `${member} stays on the server. Dropping it from the program only stops managing it.`);
  }
}

/** Says on the resource's row what an update in place is about. Throws if the program asks for what cannot be done. */
export async function describeUpdate(operation: Operation, found: Assessment): Promise<void> {
  const { steps, names } = found;
  const refused = found.asked.filter((step) => typeof step.effect === "object" && found.isKnown(step));
  if (refused.length > 0)
    throw new Explained(`This change cannot be made:\n${found.lines(refused)}\n${whyNotInPlace(refused)}`);
  const { allowReplace, args } = operation.scope;
  const dropped = found.asked.filter(destroysData);
  // A member whose identity is not known yet may turn out to be the same one.
  if (!allowReplace && dropped.some(({ path: [field = ""] }) => !hasUnknown(args[field])))
    throw new Explained(consentToDestroy(found.lines(dropped)));
  const tell = async (
    level: Message["level"],
    about: readonly Step[],
    text: (about: readonly Step[]) => string,
  ): Promise<void> => {
    if (about.length > 0) await operation.log(level, text(about));
  };
  await tell(
    "info",
    steps.filter(({ node }) => hasDrifted(node, names)),
    (drifted) => `The server differs from the program:\n${found.lines(drifted)}`,
  );
  await tell(
    "warning",
    steps.filter((step) => !isInPlace(step) && found.isKnown(step)),
    (stuck) =>
      `${operation.list(stuck)} cannot be repaired in place, so this update will fail. ${whyNotInPlace(stuck)}`,
  );
  await tell("warning", steps.filter(destroysData), (toDelete) =>
    allowReplace
      ? `This update deletes these, and destroys their data:\n${found.lines(toDelete)}`
      : consentToDestroy(found.lines(toDelete)),
  );
  await tell(
    "warning",
    steps.filter(({ effect }) => effect === "restart"),
    (restarting) => `This update restarts the machine, to change ${operation.list(restarting)}.`,
  );
}
