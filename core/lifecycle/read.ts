import type { InputRecord } from "../dynamic-host/codec";
import { withoutInternals } from "../dynamic-host/codec";
import type { Request } from "../dynamic-host/request";
import { nameIn } from "../dynamic-host/stack";
import { SteadyError } from "../errors";
import { object } from "../schema/collections";
import { writesIn } from "../schema/compare";
import { publicPath } from "../schema/explain";
import type { Names } from "../schema/field";
import { brokenRules, parseArgs } from "../schema/parse";
import { ownedView } from "../schema/views";
import { shortHash } from "../values/hash";
import { valueAt } from "../values/path";
import type { ValueMap } from "../values/value";
import { commonFields, type Definition } from "./definition";
import { identify, refuseForeignDeletion } from "./identity/import";
import { observed } from "./observed";
import { Operation } from "./operation";
import { textsIn } from "./secret-texts";
import { outermost } from "./secrets";
import type { Session } from "./session";
import { refreshedParts } from "./stable-outputs";
import type { State } from "./state";

function argsOfGet(definition: Definition, props: ValueMap): ValueMap {
  const { args, problems } = parseArgs(object(commonFields), { reveal: props.reveal ?? null });
  const rules = definition.rules.filter(({ on }) => on[0] === "reveal");
  const [problem] = [...problems, ...brokenRules(rules, args)];
  if (problem) throw new SteadyError(`${publicPath(problem.path, [])}: ${problem.reason}`);
  // Someone else's `read` may need any argument to find the object.
  return definition.delegation ? { ...withoutInternals(props), ...args } : args;
}

/** The static `get`: an object that the stack looks at and never manages. This run does not delete it. */
export async function get(session: Session, definition: Definition, request: Request, props: ValueMap): Promise<State> {
  const { urn, secrets = [], get: { given = "", managed = undefined, dropsNothing = false } = {} } = request;
  const operation = new Operation(session, definition, { args: argsOfGet(definition, props), secrets, urn });
  const { claims, noun, scope } = operation;
  claims.held(null).set(urn, `"${nameIn(urn)}" could not tell whether it reads this object`);
  return operation.guard(async () => {
    const id = await identify(operation, given);
    const reason = `"${nameIn(urn)}" reads it with \`get\``;
    claims
      .kept(id)
      .set(urn, { reason, remedy: "Remove that `get`", unlessDestroying: dropsNothing && managed === undefined });
    claims.read(id).set(nameIn(urn), nameIn(urn));
    claims.held(null).set(urn, undefined);
    if (managed !== undefined && managed !== id) {
      throw new SteadyError(
        `This resource manages ${noun} ${managed}, and \`get\` names another object. Give the \`get\` a logical name of its own.`,
      );
    }
    refuseForeignDeletion(operation, request, id);
    const reading = await operation.read(id, { extent: "everything" });
    if (!reading) throw new SteadyError(`There is no ${noun} ${id} on ${operation.connection.server}.`);
    if (reading.warning) await operation.log("warning", operation.mask(reading.warning));
    return { ...observed(operation, reading, scope.args), id, key: shortHash(urn), secrets, external: true };
  });
}

/** The state of an object that is gone is all that leads to the data which was kept of it. */
async function unlessNothingRemains(operation: Operation, old: State): Promise<State | undefined> {
  const { id, outputs, external } = old;
  const { describeRemains } = operation.definition.api();
  if (external || !describeRemains) return undefined;
  const remains = await describeRemains({ ...(await operation.context()), id, outputs, successor: undefined });
  if (remains === undefined) return undefined;
  const isLetGo = operation.isSaidToBeGone(id);
  const unsettled = operation.mask(remains);
  const outcome = isLetGo
    ? "PULUMI_STEADY_GONE lets go of it, so what was kept is yours to delete."
    : "The resource stays in the state until `pulumi up` has replaced it, or it is deleted.";
  await operation.log("warning", `${unsettled} ${outcome}`);
  return isLetGo ? undefined : { ...old, unsettled, isUndecided: true };
}

/** `check` may put a stored name in place of an id that the program gives in clear, so it learns no secret one. */
function namesInClear({ names, applied, secrets, unchecked = [], echoes = [] }: State): Names {
  const hidden = new Set([...secrets, ...unchecked, ...echoes].flatMap((path) => textsIn(valueAt(applied, path))));
  const inClear = (table: Names[string]): Names[string] =>
    Object.fromEntries(Object.entries(table).filter(([, name]) => !hidden.has(name)));
  return hidden.size === 0
    ? names
    : Object.fromEntries(Object.entries(names).map(([kind, table]) => [kind, inClear(table)]));
}

/** What the stack's state shows is noted on this machine, since the run that follows a preview may erase it at once. */
async function wasInterrupted({ session, claims }: Operation, old: State): Promise<boolean> {
  if (!claims.isUnfinished(old.id) && (await session.wasUpdating(old))) claims.setUnfinished(old.id, true);
  return claims.isUnfinished(old.id);
}

/** The state as the server has it now, with the inputs that make a preview show drift. Nothing if the object is gone. */
export async function refresh(
  session: Session,
  definition: Definition,
  old: State,
): Promise<{ state: State; inputs: { args: ValueMap; record: Partial<InputRecord> } | undefined } | undefined> {
  const operation = Operation.on(session, definition, old);
  const extent = old.external ? "everything" : undefined;
  const reading = await operation.guard(() => operation.read(old.id, { shared: true, extent }));
  if (!reading) {
    const state = await operation.guard(() => unlessNothingRemains(operation, old));
    if (!state) operation.claims.dropped([old.id, old.key]).set("", true);
    return state && { state, inputs: undefined };
  }
  const tree = operation.compare(reading, old.applied, old.applied);
  // The state has not heard of what a killed update wrote, and that may be a secret.
  const drifted = writesIn(tree).map(({ path }) => path);
  const wasKilled = drifted.length > 0 && (await wasInterrupted(operation, old));
  const unchecked = outermost(definition, old.applied, [...(old.unchecked ?? []), ...(wasKilled ? drifted : [])]);
  const echoed = new Set(old.echoes?.map(([name]) => name));
  const inClear = Object.fromEntries(Object.entries(old.outputs).filter(([name]) => !echoed.has(name)));
  const state = { ...old, ...observed(operation, reading, old.applied, tree, inClear), unchecked };
  session.names.set(old.key, namesInClear(state));
  if (reading.warning) session.warnings.set(old.key + old.id, operation.mask(reading.warning));
  if (old.external) return { state, inputs: undefined };
  const parts = refreshedParts(definition, old, state);
  const isUndrifted = (): boolean =>
    [tree, operation.compare({ ...reading, live: old.outputs, names: old.names }, old.applied, old.applied)].every(
      (compared) => writesIn(compared).length === 0,
    );
  // New inputs would lack the stable outputs among the stored ones, and the row would show that as a difference.
  if (old.mayHoldStableInputs && !parts && !old.incomplete && isUndrifted()) return { state, inputs: undefined };
  const record = { key: state.key, learned: state.learned, refreshed: parts && { parts } };
  return { state: { ...state, mayHoldStableInputs: undefined }, inputs: { args: ownedView(tree), record } };
}
