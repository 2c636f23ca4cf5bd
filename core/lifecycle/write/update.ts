import { SteadyError, Taken, Untracked } from "../../errors";
import { isOutsideChange, type Node } from "../../schema/compare";
import { inWrittenOrder } from "../../schema/documents";
import { reachedView } from "../../schema/views";
import { covers } from "../../values/path";
import { same } from "../../values/same";
import type { Definition } from "../definition";
import { Explained, PartialFailure } from "../failures";
import { announceTracked } from "../identity/announce";
import { aboutHolder, aboutTaken } from "../identity/holder";
import { importAdvice } from "../identity/import";
import { type Inputs, pathsIn, respelled } from "../inputs";
import { observed } from "../observed";
import { Operation } from "../operation";
import { announceWantedParts } from "../parts/parts";
import { deleteAtEnd } from "../parts/postponed";
import type { Reading } from "../reading";
import { discardProvisional, nameBeforeAside } from "../replacement/set-aside";
import { outermost } from "../secrets";
import { type Plan, planned, type Session } from "../session";
import type { State } from "../state";
import { converge, reportCaveats, within } from "./converge";

/** What the program changed or newly claims, and the drift that the preview showed. Other drift waits for a refresh. */
function dueIn(old: State, plan: Plan, { names = {} }: Reading): (node: Node) => boolean {
  const isShown = within(plan.shown ?? []);
  const claimed = pathsIn(old.applied, "exclusive");
  return (node) =>
    isShown(node) || (node.extra ? !claimed.some((path) => covers(path, node.path)) : !isOutsideChange(node, names));
}

/** The failure, with what to do if another object stands in the way. */
async function explainFailure(
  operation: Operation,
  plan: Plan,
  old: State,
  current: Reading,
  error: unknown,
): Promise<string> {
  const { definition, scope } = operation;
  const failure = operation.describe(error);
  if (error instanceof Untracked)
    return `${failure}\nTo manage it instead, ${await importAdvice(operation, error.id, old)}`;
  if (error instanceof Taken) return `${failure}\n${await aboutTaken(operation, plan, error, old)}`;
  const field = definition.unique?.name;
  if (field === undefined || same(current.live[field], scope.args[field])) return failure;
  const holder = await definition
    .api()
    .find?.(await operation.context())
    .catch(() => undefined);
  if (holder === undefined || holder === old.id) return failure;
  const whose =
    nameBeforeAside(operation, old, current.live) &&
    "An interrupted replacement may have made it, and deleting it undoes that";
  return `${failure}\n${await aboutHolder(operation, plan, holder, { whose, own: old })}`;
}

/** The truth about an object that may be half updated. Both the old and the new secrets may be in it. */
async function stateAfterFailure(operation: Operation, plan: Plan, old: State): Promise<State> {
  const { definition, scope } = operation;
  const both = (part: "secrets" | "learned" | "unchecked"): State["secrets"] =>
    outermost(definition, scope.args, [...(old[part] ?? []), ...plan[part]]);
  const state = { ...old, secrets: both("secrets"), learned: both("learned"), unchecked: both("unchecked") };
  const reading = await operation.readAfterFailure(old.id);
  // An unfinished object that the server failed to build is made anew unasked, which only a failed creation allows.
  if (!reading) return { ...state, memo: operation.memo, incomplete: old.incomplete || !old.failedToBuild };
  const reached = reachedView(operation.compare(reading, scope.args, old.applied, plan.ignoreChanges));
  return { ...state, ...observed(operation, reading, reached) };
}

export async function update(session: Session, definition: Definition, old: State, inputs: Inputs): Promise<State> {
  const { key, plan } = session.requirePlan(inputs.key);
  const args = inWrittenOrder(
    definition.root,
    respelled(definition, old, inputs.args),
    plan.written,
    plan.ignoreChanges,
  );
  const operation = new Operation(session, definition, { ...plan, args, old, timeout: plan.timeouts?.update });
  const { id, applied: lastApplied } = old;

  return operation.guard(async () => {
    const current = await operation.read(id);
    if (!current)
      throw new SteadyError(
        `${operation.noun} ${id} no longer exists. Run \`pulumi up --refresh\` to create it again.`,
      );
    const isAside = nameBeforeAside(operation, old, current.live) !== undefined;
    const isDue = old.incomplete || isAside ? undefined : dueIn(old, plan, current);
    operation.claims.setUnfinished(id, true);
    try {
      await discardProvisional(operation, plan, old, current);
      const reading = await converge(operation, current, { id, lastApplied, ignored: plan.ignoreChanges, isDue });
      await reportCaveats(operation, reading, lastApplied);
      await operation.finish(id, reading);
      const state = { ...old, ...planned(key, plan), ...observed(operation, reading, args), incomplete: undefined };
      announceTracked(operation, plan, state);
      announceWantedParts(operation, plan, false);
      operation.claims.setUnfinished(id, false);
      await deleteAtEnd(operation, plan, state);
      return state;
    } catch (error) {
      const message = await explainFailure(operation, plan, old, current, error);
      const state = await stateAfterFailure(operation, plan, old);
      const isUntouched =
        !state.incomplete && !state.unsettled && same(state.outputs, old.outputs) && same(state.applied, lastApplied);
      throw isUntouched ? new Explained(message) : new PartialFailure(message, state);
    }
  });
}
