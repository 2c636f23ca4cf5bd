// Whether a planned change is one that the lock file records.
import type { StepEventMetadata, StepEventStateMetadata } from "@pulumi/pulumi/automation";
import { canonicalAs } from "../../core/kinds/catalogue";
import { bare, type Entry, isDeclaredIn, isRespelling, pathOf } from "../../core/lock/entry";
import { formatPath, type Path, valueAt } from "../../core/values/path";
import { same } from "../../core/values/same";
import type { Value } from "../../core/values/value";
import { type Difference, isNamed, isRecomputed } from "./differences";

/** What the server holds. Inputs that a refresh has changed say so in the program's own terms, so they come first. */
export function liveAt({ old, new: next }: StepEventMetadata, path: Path): Value | undefined {
  const [input, output, desired] = [old?.inputs, old?.outputs, next?.inputs].map((bag) => bare(valueAt(bag, path)));
  // The bridge cuts a list of blocks to the length that was declared.
  const isCut = Array.isArray(input) && Array.isArray(output) && input.length < output.length;
  return isCut || same(input, desired) ? output : input;
}

/** Whether the refresh found the server as the state had it. */
const isAsStored = (step: StepEventMetadata, stored: StepEventStateMetadata | undefined, path: Path): boolean =>
  stored !== undefined && same(valueAt(stored.outputs, path), valueAt(step.old?.outputs, path));

/**
 * Whether an entry without a live value still tells that this is the one that was seen. The state is no witness, since
 * any refresh puts drift there.
 */
function isImplied({ declared, cause }: Entry, live: Value | undefined): boolean {
  const isEmpty = canonicalAs("empty", live) === "";
  return (
    (isEmpty && cause === "unreturned-field") || (typeof declared === "boolean" && (isEmpty || live === !declared))
  );
}

export interface Recorded extends Difference {
  /** The entry that this difference is. Without one, the server may hold another value than it did then. */
  entry?: Entry;
}

/**
 * The differences at the places of a resource's entries.
 * @param stored the resource before the refresh
 */
export function atRecordedPlaces(
  step: StepEventMetadata,
  entries: readonly Entry[],
  stored: StepEventStateMetadata | undefined,
  differsAt: (path: Path) => boolean,
): Recorded[] {
  const desired = entries.length > 0 ? bare(step.new?.inputs) : undefined;
  return entries.flatMap((entry): Recorded | [] => {
    const path = pathOf(entry);
    const [before, after] = [liveAt(step, path), valueAt(desired, path)];
    if (isNamed(step) ? !differsAt(path) : same(before, after)) return [];
    if (!isDeclaredIn(entry, desired))
      return isRespelling(entry) && same(after, entry.live) ? { path, before, after } : [];
    const isUnchanged = isAsStored(step, stored, path);
    const isKnown = isRespelling(entry)
      ? same(before, entry.live) && (isUnchanged || same(bare(valueAt(step.old?.outputs, path)), entry.live))
      : isUnchanged && isImplied(entry, before);
    return { path, before, after, ...(isKnown && { entry }) };
  });
}

/** A computed attribute or a part of a block, which the program never declared and which has not changed. */
export function isBystander(
  step: StepEventMetadata,
  stored: StepEventStateMetadata | undefined,
  { path, after }: Difference,
): boolean {
  const wasDeclared = valueAt(stored?.inputs, path) !== undefined;
  // What the provider names exactly, it plans to change.
  const isPart = isRecomputed(step, path) || (path.length > 1 && !step.detailedDiff?.[formatPath(path)]);
  return isPart && after === undefined && !wasDeclared && isAsStored(step, stored, path);
}
