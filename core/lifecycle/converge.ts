import { SteadyError } from "../errors";
import { Deadline, poll } from "../http/deadline";
import { find, type Node, writesIn } from "../schema/compare";
import { explain, publicPath } from "../schema/explain";
import { mergedView } from "../schema/views";
import type { Path } from "../values/path";
import { same } from "../values/same";
import type { ValueMap } from "../values/value";
import { isInPlace, nodesOf, stepsOf, whyNotInPlace } from "./effects";
import { Explained, type Operation, type Reading } from "./operation";

const DEFAULT_LAG_SECONDS = 5;

export interface Goal {
  readonly id: string;
  /** What was applied before. */
  readonly had: ValueMap;
  readonly ignored?: readonly Path[] | undefined;
  /** The places to write and verify; all of them by default. */
  readonly only?: readonly Node[] | undefined;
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

function within(only: readonly Node[] | undefined): (node: Node) => boolean {
  if (!only) return () => true;
  const places = new Set(only.map(({ id }) => id));
  const above = new Set(only.flatMap(ancestry));
  return (node) => above.has(node.id) || ancestry(node).some((id) => places.has(id));
}

/** Writes what differs, reads it back, and fails unless the server took all of it. */
export async function converge(
  operation: Operation,
  current: Reading,
  { id, had, ignored, only }: Goal,
): Promise<Reading> {
  const { args, secrets, old } = operation.scope;
  const isDue = within(only);
  const lines = (nodes: readonly Node[], { names = {} }: Reading): string =>
    explain(nodes, names, [...secrets, ...(old?.secrets ?? [])]);

  const tree = operation.compare(current, args, had, ignored);
  const steps = stepsOf(writesIn(tree).filter(isDue), current.live, args, operation.memo);
  if (steps.length === 0 && current.unsettled === undefined) return current;
  const stuck = steps.filter((step) => !isInPlace(step));
  if (old && stuck.length > 0) {
    throw new Explained(`This cannot be changed in place:\n${lines(nodesOf(stuck), current)}\n${whyNotInPlace(stuck)}`);
  }

  const changes = steps.filter(isInPlace);
  if (changes.length > 0 || current.unsettled !== undefined) {
    const patch = mergedView(tree, nodesOf(changes));
    await operation.definition.api().update({ ...(await operation.context()), id, current, patch, changes });
  }

  const untaken = (reading: Reading): Node[] =>
    writesIn(operation.compare(reading, args, had, ignored)).filter((node) => isDue(node) && !node.unreported);
  const after = await readBack(
    operation,
    id,
    (reading) => untaken(reading).length === 0 && reading.unsettled === undefined,
  );
  const missing = untaken(after);
  if (missing.length > 0) {
    const before = new Map(steps.map(({ node }) => [node.id, node.live]));
    const cause = missing.every((node) => same(node.live, before.get(node.id)))
      ? "The value did not move, so the server probably ignores this setting in its present mode or version, or a policy fixes it."
      : "The server or another writer changed the value; if the server always rewrites it, declare the live value.";
    throw new Explained(
      `The server accepted the write, but does not hold what was declared:\n${lines(missing, after)}\n${cause}`,
    );
  }
  if (after.unsettled !== undefined) throw new SteadyError(after.unsettled);
  return after;
}

/** Names each setting that cannot be verified or has no effect, when it is first applied. */
export async function noteCaveats(operation: Operation, reading: Reading, had: ValueMap): Promise<void> {
  const { args, secrets } = operation.scope;
  const tree = operation.compare(reading, args, had);
  const pathOf = ({ path }: Node): string => publicPath(path, secrets);
  const dormant = find(tree, (node) => node.dormant !== undefined && !node.equal && node.verdict === "note");
  for (const reason of new Set(dormant.map((node) => node.dormant))) {
    const paths = dormant.filter((node) => node.dormant === reason).map(pathOf);
    await operation.log("warning", `Not applied: ${paths.join(", ")}. ${reason}`);
  }
  const isUnverifiable = (node: Node): boolean =>
    node.unreported &&
    node.want !== undefined &&
    node.had === undefined &&
    !node.field.options.lasting &&
    [undefined, "unreported"].includes(node.traits.role);
  const paths = find(tree, (node) => isUnverifiable(node) && node.dormant === undefined).map(pathOf);
  if (paths.length > 0) {
    await operation.log(
      "info",
      `Unverifiable: the server does not report ${paths.join(", ")}, so a change made outside cannot be seen.`,
    );
  }
}
