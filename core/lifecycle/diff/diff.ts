import type { dynamic } from "@pulumi/pulumi";
import { changesIn, writesIn } from "../../schema/compare";
import { covers, type Path } from "../../values/path";
import type { ValueMap } from "../../values/value";
import type { Definition } from "../definition";
import { nodesOf, stepsOf } from "../effects";
import { announceName, announceTracked } from "../identity/announce";
import { isNameInDoubt, isNameOutdated } from "../identity/references";
import { type Inputs, respelled } from "../inputs";
import { Operation } from "../operation";
import {
  announceWantedParts,
  describeParts,
  hasUndeclaredParts,
  hasUnrecordedRetention,
  refuseImportedParts,
} from "../parts/parts";
import { othersData } from "../replacement/others-data";
import { carrySecrets } from "../secrets";
import type { Plan, Session } from "../session";
import type { State } from "../state";
import { assessment, compareOurs, readAgain, topLevel } from "./assessment";
import { describeReleases, describeUpdate } from "./describe-update";
import { importsAnother, planReplacement } from "./plan-replacement";

/**
 * With no `check` before it, `diff` is either the second half of a refresh, or asks whether a dependent must go before
 * what it depends on is replaced. Neither may fail, and neither carries the user's consent.
 */
async function diffUnchecked(
  session: Session,
  definition: Definition,
  state: State,
  args: ValueMap,
): Promise<dynamic.DiffResult> {
  const steps = stepsOf(
    writesIn(compareOurs(definition, state.outputs, state.names, args)),
    state.outputs,
    args,
    state.memo,
  );
  const changes = steps.length > 0 || state.unsettled !== undefined;
  const orphaned = steps.filter(({ node, effect }) => node.verdict === "unknown" && effect === "replace");
  if (!definition.disposable || orphaned.length === 0) return { changes };
  const operation = Operation.on(session, definition, state);
  if (operation.claims.read(state.id).first !== undefined) return { changes };
  const reading = await readAgain(session, definition, state, args);
  const stack = await session.stack({});
  if (reading && othersData(operation, state, reading, { stack }).length > 0) return { changes };
  operation.claims.deletedFirst(state.id).set("", true);
  return { changes, replaces: topLevel(orphaned) };
}

/** What has changed in the state's own record, which only an update can store. */
function bookkeeping(state: State, plan: Plan, server: string): string[] {
  const checked = (paths: readonly Path[]): string =>
    JSON.stringify(paths.filter((path) => !plan.unchecked.some((pattern) => covers(pattern, path))));
  const reasons = [
    state.incomplete && "The last operation did not finish; this update completes it.",
    state.server !== server && `Recording that the server has moved to ${server}.`,
    checked(state.secrets) !== checked(plan.secrets) && "Recording which values are secret.",
    state.deleteTimeout !== plan.timeouts?.delete && "Recording the time allowed for deletion.",
    state.retention !== undefined && state.retention !== plan.retention && "Recording `retainOnDelete`.",
  ];
  return reasons.filter((reason) => typeof reason === "string");
}

export async function diff(
  session: Session,
  definition: Definition,
  state: State,
  inputs: Inputs,
): Promise<dynamic.DiffResult> {
  const args = respelled(definition, state, inputs.args);
  const plan = session.plan(inputs.key);
  if (!plan) return diffUnchecked(session, definition, state, args);
  carrySecrets(definition, state, args, plan);
  const operation = new Operation(session, definition, { ...plan, args, old: state });
  const { claims } = operation;
  const warning = session.warnings.get(state.key + state.id);
  if (warning) await operation.log("warning", warning);

  // Nothing is destroyed on the word of old state, and a killed run has left none.
  const stored = await assessment(operation, state, plan);
  const wasInterrupted = claims.isUnfinished(state.id);
  const needsRead =
    wasInterrupted ||
    state.isUndecided ||
    importsAnother(state, plan) ||
    stored.follows ||
    isNameInDoubt(operation, args, state) ||
    (state.incomplete && state.failedToBuild) ||
    stored.replacing.some((step) => definition.disposable || stored.isKnown(step));
  const reading = needsRead ? await readAgain(session, definition, state, args, plan) : undefined;
  const found = reading ? await assessment(operation, state, plan, reading) : stored;
  await operation.prepareToExplain(nodesOf(found.steps));

  const replacement = await planReplacement(operation, state, plan, found);
  if (replacement) return replacement;
  refuseImportedParts(operation, plan, state);
  await describeParts(operation, found.steps);
  await describeUpdate(operation, found);
  await describeReleases(operation, state, found);
  plan.shown = writesIn(found.tree);
  announceTracked(operation, plan, state);
  const isRenamed = found.steps.some(({ path }) => path[0] === definition.unique?.name);
  if (isRenamed) announceName(operation, plan, state);
  else if (state.replaces) announceName(operation, plan, { replaces: state.replaces }, "earlier");

  const unsettled = reading ? reading.unsettled && operation.mask(reading.unsettled) : state.unsettled;
  const reasons = [...bookkeeping(state, plan, operation.connection.server), ...(unsettled ? [unsettled] : [])];
  if (found.follows || isNameOutdated(operation, args, state) || (found.steps.length === 0 && stored.steps.length > 0))
    reasons.push("Recording the present name of an object that this one refers to, or another change already made.");
  if (await hasUndeclaredParts(operation, state)) reasons.push("Deleting what the program no longer declares.");
  if (await hasUnrecordedRetention(operation, plan, state)) reasons.push("Recording `retainOnDelete`.");
  if (wasInterrupted && !reading) reasons.push("An earlier run was interrupted, and the object is gone.");
  if (changesIn(found.tree).length === 0 && reasons.length === 0) {
    if (wasInterrupted && !plan.preview) claims.setUnfinished(state.id, false);
    return { changes: false };
  }
  if (reasons.length > 0 && (found.steps.length === 0 || unsettled)) await operation.log("info", reasons.join(" "));
  announceWantedParts(operation, plan, true);
  return { changes: true };
}
