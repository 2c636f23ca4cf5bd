// Taking over the object of another class, through an alias.
import type { dynamic } from "@pulumi/pulumi";
import { SteadyError } from "../../errors";
import { type Node, writesIn } from "../../schema/compare";
import type { Definition } from "../definition";
import { diff } from "../diff/diff";
import { isInPlace, nodesOf, stepsOf } from "../effects";
import { Explained } from "../failures";
import type { Inputs } from "../inputs";
import { type Observed, observed } from "../observed";
import { Operation } from "../operation";
import type { Reading } from "../reading";
import { type Plan, planned, type Session } from "../session";
import type { State } from "../state";
import { reportCaveats } from "../write/converge";
import { update } from "../write/update";
import { announceHeld, announceTracked } from "./announce";
import { identify } from "./import";

/** What an alias of another type brings: a hand-written dynamic resource, or one of another class of this library. */
export interface FormerClass {
  readonly id: string;
  readonly token?: string;
  readonly state?: State;
}

function takingOver(
  session: Session,
  definition: Definition,
  former: FormerClass,
  { args }: Inputs,
  plan: Plan,
): Operation {
  const { state, token } = former;
  const operation = new Operation(session, definition, {
    ...plan,
    args,
    former: state,
    memo: state?.memo,
    timeout: plan.timeouts?.update,
  });
  if (state && (state.kind ?? token) !== definition.kind)
    throw new SteadyError(
      `The alias names a ${token?.replace(":", ".")}, which cannot become a ${operation.noun}. Remove it.`,
    );
  if (state) operation.connection.assertServes(state.server);
  return operation;
}

/** The former class left work that only a write can finish. */
const isUnfinished = ({ claims }: Operation, { state }: FormerClass): boolean =>
  state !== undefined && (state.incomplete === true || state.unsettled !== undefined || claims.isUnfinished(state.id));

/** What the server never reports is taken as declared, unless the former class knew the object to be otherwise. */
function unlikeFormer(operation: Operation, plan: Plan, reading: Reading, { applied }: State): Node[] {
  const { definition, scope, memo } = operation;
  const known = Object.fromEntries(Object.entries(applied).filter(([name]) => Object.hasOwn(definition.fields, name)));
  const writes = writesIn(operation.compare(reading, scope.args, known, plan.ignoreChanges));
  const steps = stepsOf(writes, reading.live, scope.args, memo);
  return nodesOf(steps.filter(({ node, effect }) => node.unreported && effect === "replace"));
}

/** @param isUpdated whether an update follows, which can mend what differs */
async function observeAsDeclared(operation: Operation, plan: Plan, id: string, isUpdated: boolean): Promise<Observed> {
  const { noun, connection, scope } = operation;
  const { args, former } = scope;
  const reading = await operation.read(id);
  if (!reading) {
    throw new SteadyError(
      `There is no ${noun} ${id} on ${connection.server}. Run \`pulumi up --refresh\` to create it again.`,
    );
  }
  const writes = writesIn(operation.compare(reading, args, args, plan.ignoreChanges));
  const differences = [
    ...nodesOf(stepsOf(writes, reading.live, args, operation.memo).filter((step) => !(isUpdated && isInPlace(step)))),
    ...(former ? unlikeFormer(operation, plan, reading, former) : []),
  ];
  // The values are left out, since the former class may have held any of them as a secret, under another path.
  if (differences.length > 0) {
    throw new Explained(
      `Nothing was taken over, because ${noun} ${id} differs from the program in ${operation.list(differences)}. ` +
        "Declare the live values, change the class, and then change them.",
    );
  }
  await reportCaveats(operation, reading, {});
  return observed(operation, reading, args);
}

export async function planTakeover(
  session: Session,
  definition: Definition,
  former: FormerClass,
  inputs: Inputs,
): Promise<dynamic.DiffResult> {
  const plan = session.plan(inputs.key);
  if (!plan) return { changes: false };
  const operation = takingOver(session, definition, former, inputs, plan);
  if (former.state) announceHeld(operation, plan, former.state);
  const writes = isUnfinished(operation, former)
    ? "Its last operation is then finished, with the declared values."
    : "Nothing is written.";
  await operation.log("info", `Taking ${former.id} over from the resource's former class. ${writes}`);
  return { changes: true };
}

/** Only an update stores our state and our loader, so there is one even if nothing differs. */
export async function planInheritance(
  session: Session,
  definition: Definition,
  inherited: State,
  inputs: Inputs,
): Promise<dynamic.DiffResult> {
  const result = await diff(session, definition, inherited, inputs);
  const { urn, shown } = session.requirePlan(inputs.key).plan;
  const writes = shown?.length ? "Only what the program has changed is written." : "Nothing is written.";
  const text = `Taking ${inherited.id} over from the hand-written resource. ${writes}`;
  if (shown) await session.log({ urn, level: "info", text });
  return { ...result, changes: true };
}

export async function takeOver(
  session: Session,
  definition: Definition,
  former: FormerClass,
  inputs: Inputs,
): Promise<State> {
  const { key, plan } = session.requirePlan(inputs.key);
  const operation = takingOver(session, definition, former, inputs, plan);
  return operation.guard(async () => {
    const id = former.state?.id ?? (await identify(operation, former.id));
    const incomplete = isUnfinished(operation, former) || undefined;
    const importedAs = plan.importId === id ? undefined : plan.importId;
    if (importedAs !== undefined && (await identify(operation, importedAs)) !== id)
      throw new SteadyError(`\`import\` names ${importedAs}, but the alias brings ${id}. Remove one of the two.`);
    const state = {
      ...planned(key, plan),
      ...(await observeAsDeclared(operation, plan, id, incomplete === true)),
      id,
      importedAs,
      replaces: former.state?.replaces,
      incomplete,
    };
    announceTracked(operation, plan, state);
    return incomplete ? update(session, definition, state, inputs) : state;
  });
}
