import { SteadyError } from "../../errors";
import { Deadline, poll } from "../../http/deadline";
import { backOffFromRace, merging, mergingScope } from "../../http/merging";
import { find, type Node, writesIn } from "../../schema/compare";
import { mergedView } from "../../schema/views";
import type { Path } from "../../values/path";
import { same } from "../../values/same";
import type { ValueMap } from "../../values/value";
import type { AnyTypes, UpdateContext } from "../api";
import { consentToDestroy, destroysData, isInPlace, nodesOf, type Step, stepsOf, whyNotInPlace } from "../effects";
import { Explained } from "../failures";
import type { Operation } from "../operation";
import type { Reading } from "../reading";

const DEFAULT_LAG_SECONDS = 5;

export interface Goal {
  readonly id: string;
  /** What was applied before. */
  readonly lastApplied: ValueMap;
  readonly ignored?: readonly Path[] | undefined;
  /** Which places to write and verify; all of them by default. */
  readonly isDue?: ((node: Node) => boolean) | undefined;
  /** Leaves alone whatever else the server calls unsettled about the object. */
  readonly onlyValues?: boolean;
}

/** Reads until the reading is acceptable or the server has had time to catch up, and returns the last one. */
export async function readBack(
  operation: Operation,
  id: string,
  isAcceptable: (reading: Reading) => boolean = () => true,
): Promise<Reading> {
  const deadline = new Deadline((operation.definition.lagSeconds ?? DEFAULT_LAG_SECONDS) * 1000);
  const timedOut = (): string => `The server accepted the write, but then did not return ${operation.noun} ${id}.`;
  const probe = async (): Promise<Reading | undefined> => {
    const reading = await operation.read(id);
    return reading && (isAcceptable(reading) || deadline.expired) ? reading : undefined;
  };
  return poll(probe, { deadline, timedOut });
}

function ancestry({ id }: Node): string[] {
  return [...id.matchAll(/\0/g)].map(({ index }) => id.slice(0, index + 1));
}

/** A test for the places themselves, and for those above and inside them. */
export function within(nodes: readonly Node[]): (node: Node) => boolean {
  const places = new Set(nodes.map(({ id }) => id));
  const above = new Set(nodes.flatMap(ancestry));
  return (node) => above.has(node.id) || ancestry(node).some((id) => places.has(id));
}

/** One try at writing: what was read, and what is to be sent. It keeps no comparison, which is as large as the object. */
interface Attempt extends Pick<UpdateContext<AnyTypes>, "patch" | "changes"> {
  readonly current: Reading;
  readonly steps: readonly Step[];
}

/** Whether someone else wrote to a collection at the same time as we did: an entry that we left alone has changed. */
function lostRace(before: Node, after: Node, written: readonly Node[], untaken: readonly Node[]): boolean {
  const isWritten = within(written);
  const fields = new Set(untaken.map(({ path }) => path[0]));
  const othersIn = (tree: Node): ValueMap => {
    const leaves = find(tree, (node) => !node.children && fields.has(node.path[0]) && !isWritten(node));
    const entries = leaves.filter(({ container, live }) => container?.kind !== "object" && live !== undefined);
    return Object.fromEntries(entries.map(({ id, live = null }) => [id, live]));
  };
  return !same(othersIn(before), othersIn(after));
}

/** Writes what differs, reads it back, and fails unless the server took all of it. */
export async function converge(operation: Operation, first: Reading, goal: Goal): Promise<Reading> {
  const { id, lastApplied, ignored, isDue = () => true, onlyValues } = goal;
  const { args, old } = operation.scope;
  const treeOf = (reading: Reading): Node => operation.compare(reading, args, lastApplied, ignored);
  const unsettledIn = (reading: Reading): string | undefined => (onlyValues ? undefined : reading.unsettled);
  const untakenIn = (tree: Node): Node[] => writesIn(tree).filter((node) => isDue(node) && !node.unreported);

  function attemptOn(reading: Reading): Attempt {
    const tree = treeOf(reading);
    const steps = stepsOf(writesIn(tree).filter(isDue), reading.live, args, operation.memo);
    const changes = steps.filter(isInPlace);
    const current = onlyValues ? { ...reading, unsettled: undefined, failedToBuild: undefined } : reading;
    return { steps, current, changes, patch: mergedView(tree, nodesOf(changes)) };
  }

  /** Returns the last attempt, or nothing if there was nothing to do. */
  async function write(reading: Reading): Promise<Attempt | undefined> {
    let attempt = attemptOn(reading);
    const { steps, current, changes, patch } = attempt;
    if (steps.length === 0 && current.unsettled === undefined) return undefined;
    const stuck = steps.filter((step) => !isInPlace(step));
    if (old && stuck.length > 0) {
      const lines = operation.explain(nodesOf(stuck), reading.names);
      throw new Explained(`This cannot be changed in place:\n${lines}\n${whyNotInPlace(stuck)}`);
    }
    const unconsented = operation.scope.allowReplace ? [] : steps.filter(destroysData);
    if (unconsented.length > 0)
      throw new Explained(consentToDestroy(operation.explain(nodesOf(unconsented), reading.names)));
    const scope = mergingScope();
    const requestsBefore = scope?.requests;
    const merge: UpdateContext<AnyTypes>["merge"] = (send) => {
      const isFresh = scope?.requests === requestsBefore;
      return merging(async (isFirst) => {
        if (!(isFirst && isFresh)) attempt = { ...attemptOn(await readBack(operation, id)), steps };
        await send(attempt);
      });
    };
    if (changes.length > 0 || current.unsettled !== undefined) {
      operation.isWritten = true;
      await operation.definition.api().update({ ...(await operation.context()), id, current, patch, changes, merge });
    }
    return attempt;
  }

  for (let current = first, lost = 0, isFresh = true; ; isFresh = false) {
    const written = await merging(async (isFirst) => {
      if (!(isFirst && isFresh)) current = await readBack(operation, id);
      return write(current);
    });
    if (!written) return current;
    const raced = ({ isOverwritten }: Reading, tree: Node): boolean =>
      isOverwritten || lostRace(treeOf(written.current), tree, nodesOf(written.steps), untakenIn(tree));
    current = await readBack(operation, id, (reading) => {
      const tree = treeOf(reading);
      return untakenIn(tree).length === 0 ? unsettledIn(reading) === undefined : raced(reading, tree);
    });
    const tree = treeOf(current);
    const missing = untakenIn(tree);
    const unsettled = unsettledIn(current);
    if (missing.length === 0 && unsettled !== undefined) throw new SteadyError(unsettled);
    if (missing.length === 0) return current;
    const isRace = raced(current, tree);
    if (isRace && (await backOffFromRace(++lost))) continue;
    const before = new Map(written.steps.map(({ node }) => [node.id, node.live]));
    const cause = isRace
      ? "Another writer kept changing the same object. Run `pulumi up` again once it has finished."
      : missing.every((node) => same(node.live, before.get(node.id)))
        ? "The value did not move, so the server probably ignores this setting in its present mode or version, or a policy fixes it."
        : "The server or another writer changed the value; if the server always rewrites it, declare the live value.";
    const lines = operation.explain(missing, current.names);
    throw new Explained(`The server accepted the write, but does not hold what was declared:\n${lines}\n${cause}`);
  }
}

/** Names each setting that cannot be verified or has no effect, when it is first applied. */
export async function reportCaveats(operation: Operation, reading: Reading, lastApplied: ValueMap): Promise<void> {
  const { args } = operation.scope;
  const tree = operation.compare(reading, args, lastApplied);
  const dormant = find(tree, (node) => node.dormant !== undefined && !node.equal && node.verdict === "record");
  for (const reason of new Set(dormant.map((node) => node.dormant))) {
    const paths = operation.list(dormant.filter((node) => node.dormant === reason));
    await operation.log("warning", `Not applied: ${paths}. ${reason}`);
  }
  const isUnverifiable = (node: Node): boolean =>
    node.unreported &&
    node.desired !== undefined &&
    node.lastApplied === undefined &&
    !node.field.options.immutable &&
    [undefined, "unreported"].includes(node.traits.role);
  const paths = find(tree, (node) => isUnverifiable(node) && node.dormant === undefined);
  if (paths.length > 0) {
    await operation.log(
      "info",
      `Unverifiable: the server does not report ${operation.list(paths)}, so a change made outside cannot be seen.`,
    );
  }
}
