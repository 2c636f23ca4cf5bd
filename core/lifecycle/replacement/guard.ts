// What must hold before a replacement starts.
import { SteadyError } from "../../errors";
import { find, writesIn } from "../../schema/compare";
import { same } from "../../values/same";
import { hasUnknown } from "../../values/unknown";
import { isInPlace, stepsOf } from "../effects";
import { Explained } from "../failures";
import { Operation } from "../operation";
import type { Reading } from "../reading";
import type { Plan } from "../session";
import type { Replaced, State } from "../state";
import { asideName } from "./set-aside";

/** Nothing tells a resource when the engine has deleted what it replaced. */
const MOST_REPLACED = 8;

/** The objects that a new one takes the place of. */
export function replacedBy({ predecessor: old, importedId }: Plan): Replaced[] {
  const all: Replaced[] = old ? [[old.id, old.key], ...(old.replaces ?? [])] : [];
  return all.filter(([id]) => id !== importedId).slice(0, MOST_REPLACED);
}

/** Whether the old object holds something that the new one needs, and cannot be made to give it up. */
export async function onlyDeletionFrees(operation: Operation, old: State, reading: Reading): Promise<boolean> {
  const { definition, scope } = operation;
  if (definition.collides?.(reading.live, scope.args) && !definition.api().setAside) return true;
  if (!definition.unique) return false;
  const { name, within = [] } = definition.unique;
  const differing = writesIn(operation.compare(reading, scope.args, old.applied)).map(({ path }) => path[0]);
  if ([name, ...within].some((field) => differing.includes(field))) return false;
  const aside = { [name]: asideName(String(scope.args[name]), old.id) };
  return !stepsOf(writesIn(operation.compare(reading, aside, {})), reading.live, aside, old.memo).every(isInPlace);
}

/** The old object may be deleted in a later run, which knows only the settings that were recorded with it. */
function refuseUnrecordedProtection(operation: Operation, old: State, isGone: boolean): void {
  const tree = operation.compare({ values: {}, live: {}, raw: undefined }, operation.scope.args, old.applied);
  const unrecorded = find(tree, ({ field: { options }, traits, children, desired, lastApplied }) => {
    const { protects } = options;
    if (children || protects === false || same(desired, lastApplied)) return false;
    return protects ? protects(desired) && !protects(lastApplied) : traits.role === "local";
  });
  if (unrecorded.length === 0) return;
  const advice = isGone
    ? `It is gone, so it cannot take that setting. Set PULUMI_STEADY_GONE=${old.id} for one \`pulumi refresh\`, which leaves ` +
      "any data that was kept of it on the server."
    : "Apply that setting in a `pulumi up` of its own, and then make the replacement.";
  throw new Explained(
    `The old object would be deleted with its old settings, which lack the new ${operation.list(unrecorded)}. ${advice}`,
  );
}

/** Throws unless the old object can be deleted afterwards, and the new one made without losing it. */
export async function guardReplacement(operation: Operation, plan: Plan, old: State): Promise<void> {
  const { session, definition, connection, scope } = operation;
  const api = definition.api();
  const retiring = Operation.on(session, definition, old, { urn: plan.urn });
  const current = plan.predecessorAsRead ?? (await retiring.guard(() => retiring.read(old.id)));
  if (!plan.retainOnDelete) refuseUnrecordedProtection(operation, old, !current);
  if (!current) operation.claims.gone(old.id).set("", true);
  const whyRead = operation.claims.whyRead(old.id);
  if (current && whyRead !== undefined && plan.deletesFirst && !plan.retainOnDelete) {
    throw new SteadyError(`This replacement deletes ${operation.noun} ${old.id} first, and ${whyRead}.`);
  }
  if (plan.deletesFirst && plan.retainOnDelete) operation.claims.retained([old.id, old.key]).set(plan.urn, true);
  else if (plan.deletesFirst) operation.claims.deletedFirst(old.id).set(plan.urn, true);

  const stack = await session.stack(plan);
  if (current && stack && !plan.retainOnDelete) {
    const leaves = (kind: string, id: string): boolean =>
      [...stack.withId(id).filter((other) => other.kind === kind), ...stack.withPart(kind, id)].some((other) =>
        connection.serves(other.state.server),
      );
    const needOf = (kind: string, id: string): string | undefined => operation.claims.whyRead(id, kind);
    const successor = plan.deletesFirst ? undefined : scope.args;
    await retiring
      .guard(async () =>
        api.checkDelete?.({ ...(await retiring.context()), id: old.id, current, successor, leaves, needOf }),
      )
      .catch(({ message }: Error) => {
        throw new Explained(`The replacement was not started, since the old object could not be deleted. ${message}`);
      });
  }
  if (plan.importId !== undefined || hasUnknown(scope.args)) return;
  if (plan.deletesFirst) {
    const deletedFirst = plan.retainOnDelete ? undefined : { id: old.id, args: old.applied, outputs: old.outputs };
    await api.validate?.({ ...(await operation.context()), deletedFirst });
  } else if (current && (await onlyDeletionFrees(operation, old, current))) {
    throw new SteadyError(
      `The replacement needs a name or an address that ${operation.noun} ${old.id} gives up only by being deleted. ` +
        "Choose another, or add the resource option `deleteBeforeReplace: true`, with which a failed creation leaves nothing.",
    );
  }
}
