// Whether a difference replaces the object, and whether the user has consented to that.
import type { dynamic } from "@pulumi/pulumi";
import { SteadyError } from "../../errors";
import { isOutsideChange } from "../../schema/compare";
import { Explained } from "../failures";
import type { Operation } from "../operation";
import type { Reading } from "../reading";
import { onlyDeletionFrees } from "../replacement/guard";
import { othersData } from "../replacement/others-data";
import type { Plan } from "../session";
import type { State } from "../state";
import { type Assessment, topLevel } from "./assessment";

/** What a replacement would destroy, in words. Nothing if the object holds no data. */
async function atStake(
  operation: Operation,
  state: State,
  plan: Plan,
  reading: Reading | undefined,
): Promise<string | undefined> {
  if (!operation.definition.disposable) return "its data";
  const scope = { stack: await operation.session.stack(plan), ignored: plan.ignoreChanges };
  const places = reading ? othersData(operation, state, reading, scope) : [];
  return places.length === 0 ? undefined : `what others have written to it (${operation.list(places)})`;
}

const CONSENT = "To consent, set `allowReplace: true`";

/** The replacement, if one is due. Throws if it lacks consent. */
export async function planReplacement(
  operation: Operation,
  state: State,
  plan: Plan,
  found: Assessment,
): Promise<dynamic.DiffResult | undefined> {
  const { replacing, reading } = found;
  const anyField = Object.keys(operation.scope.args).slice(0, 1);
  const replace = (replaces: string[], deletesFirst: boolean): dynamic.DiffResult => {
    Object.assign(plan, { predecessor: state, predecessorAsRead: reading, deletesFirst });
    return { changes: true, replaces, deleteBeforeReplace: deletesFirst };
  };
  if (state.incomplete && reading?.failedToBuild && !importsAnother(state, plan)) {
    await operation.log("info", "The server failed to build this object, so it is made anew.");
    return replace(anyField, true);
  }
  // What is gone needs no consent.
  if (importsAnother(state, plan) && !reading) return replace(anyField, false);
  // The replacement ends by deleting what was kept of the object.
  if (state.isUndecided && state.unsettled && !reading && replacing.length === 0) {
    if (plan.allowReplace) return replace(anyField, false);
    throw new Explained(`${state.unsettled} A new object takes its place, which destroys that data. ${CONSENT}.`);
  }
  if (replacing.length === 0 && !importsAnother(state, plan)) return undefined;

  const loss = await atStake(operation, state, plan, reading);
  const unconsented = plan.allowReplace || loss === undefined ? [] : replacing.filter((step) => !found.isListed(step));
  const known = unconsented.filter((step) => found.isKnown(step));
  if (known.length > 0) {
    // Only the run that moves a name asks for this replacement. To a later one it is drift.
    const hasMoved = !plan.preview && known.every(({ node }) => isOutsideChange(node, reading?.names ?? state.names));
    const advice = hasMoved
      ? "This run has already given that name to another object. To consent, run `pulumi up --replace URN`."
      : `${CONSENT} or list the field in \`replaceOnChanges\`.`;
    throw new Explained(
      `Changing ${operation.list(known)} replaces this object and destroys ${loss}:\n${found.lines(known)}\n${advice}`,
    );
  }
  if (importsAnother(state, plan)) {
    if (plan.allowReplace || replacing.some((step) => found.isListed(step))) return replace(anyField, false);
    throw new SteadyError(
      `\`import\` names ${plan.importId}, but this resource already tracks ${state.id}, which the import would replace ` +
        `and delete. ${CONSENT}. Otherwise remove \`import\`.`,
    );
  }
  if (replacing.length > unconsented.length) {
    const deletesFirst =
      found.assessed.deleteBeforeReplace === true ||
      (loss === undefined && reading !== undefined && (await onlyDeletionFrees(operation, state, reading)));
    return replace(topLevel(replacing), deletesFirst);
  }
  await operation.log(
    "warning",
    `${operation.list(unconsented)} is not known yet. If it changes, the update stops and asks for consent to a replacement.`,
  );
  return undefined;
}

export const importsAnother = ({ id, importedAs }: State, { importId }: Plan): boolean =>
  importId !== undefined && importId !== id && importId !== importedAs;
