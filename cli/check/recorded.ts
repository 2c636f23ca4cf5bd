// Whether a planned change is one that the lock file records.
import type { StepEventMetadata, StepEventStateMetadata } from "@pulumi/pulumi/automation";
import { bare, type Entry, isDeclaredIn, isRespelling, pathOf } from "../../core/lock/entry";
import { type Path, valueAt } from "../../core/values/path";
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

export interface Recorded extends Difference {
  /** The entry that this difference is. Without one, the server holds another value than was recorded. */
  entry?: Entry;
}

/**
 * The differences at the places of a resource's entries.
 * @param stored the resource before the refresh. The file keeps a live value only for a respelling, and the state has the others.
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
      : isUnchanged && same(valueAt(stored?.inputs, path), valueAt(step.old?.inputs, path));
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
  const isPart = path.length > 1 || isRecomputed(step, path);
  return isPart && after === undefined && !wasDeclared && isAsStored(step, stored, path);
}
