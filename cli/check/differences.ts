import type { StepEventMetadata } from "@pulumi/pulumi/automation";
import { decodeInputRecord, META, withoutInternals } from "../../core/dynamic-host/codec";
import { typeTokenFor } from "../../core/dynamic-host/loader";
import { unpackEach } from "../../core/dynamic-host/packing";
import { canonicalAs } from "../../core/kinds/catalogue";
import { child, type Path, parsePath, type Segment, valueAt, withValueAt } from "../../core/values/path";
import { same } from "../../core/values/same";
import { hasUnknown, UNKNOWN } from "../../core/values/unknown";
import { isMap, own, type Value, type ValueMap } from "../../core/values/value";
import { hasSecret, isMarked } from "./masked";
import { respellingOf } from "./respelling";

export interface Difference {
  path: Path;
  before: Value | undefined;
  after: Value | undefined;
  /** Both sides are masked, and nothing says whether they differ. */
  isUnseen?: boolean;
}

const isInternal = (key: Segment, depth: number): boolean =>
  depth === 0 ? String(key).startsWith("__") : key === "__defaults";

function keysOf(before: Value | undefined, after: Value | undefined): Segment[] | undefined {
  if (isMarked(before) || isMarked(after)) return undefined;
  if (isMap(before) && isMap(after)) return Object.keys({ ...after, ...before });
  if (Array.isArray(before) && Array.isArray(after)) return [...(before.length > after.length ? before : after).keys()];
  return undefined;
}

const isReordered = (path: Path, before: Value | undefined, after: Value | undefined): boolean =>
  Array.isArray(before) && Array.isArray(after) && !same(before, after) && !!respellingOf(path, before, after);

/** In a longer list, a member that comes or goes would show as a change to each of those after it. */
const MOST_BY_POSITION = 10;

/** The texts that a long list has lost and gained, if the others keep their order. */
function lostAndGained(path: Path, before: Value | undefined, after: Value | undefined): Difference[] | undefined {
  if (!Array.isArray(before) || !Array.isArray(after) || before.length <= MOST_BY_POSITION) return undefined;
  if ([...before, ...after].some((item) => typeof item !== "string" || item === UNKNOWN || hasSecret(item)))
    return undefined;
  const [old, next] = [new Set(before), new Set(after)];
  if (
    !same(
      before.filter((item) => next.has(item)),
      after.filter((item) => old.has(item)),
    )
  )
    return undefined;
  return [
    ...before.flatMap((item, at) => (next.has(item) ? [] : { path: [...path, at], before: item, after: undefined })),
    ...after.flatMap((item, at) => (old.has(item) ? [] : { path: [...path, at], before: undefined, after: item })),
  ];
}

/**
 * The innermost places that differ. With `sharedOnly`, a key of a map counts only if both sides have it.
 * @param byMember whether a long list is compared by its members where it can be, and not by position
 */
export function walk(
  path: Path,
  before: Value | undefined,
  after: Value | undefined,
  sharedOnly = false,
  byMember = false,
): Difference[] {
  const members = byMember ? lostAndGained(path, before, after) : undefined;
  if (members) return members;
  const keys = isReordered(path, before, after) ? undefined : keysOf(before, after);
  if (!keys) {
    if (!same(before, after) || hasUnknown(after)) return [{ path, before, after }];
    return hasSecret(after) ? [{ path, before, after, isUnseen: true }] : [];
  }
  return keys.flatMap((key) => {
    const [a, b] = [child(before, key), child(after, key)];
    const isSkipped = sharedOnly && typeof key === "string" && (a === undefined || b === undefined);
    return isSkipped || isInternal(key, path.length) ? [] : walk([...path, key], a, b, sharedOnly, byMember);
  });
}

/** Whether the provider says which inputs changed. A dynamic one says at most which of them force a replacement. */
export const isNamed = ({ diffs, detailedDiff }: StepEventMetadata): boolean =>
  Boolean(diffs?.length) || Object.keys(detailedDiff ?? {}).length > 0;

/** Whether the provider plans to compute an attribute anew for which the program gives nothing. */
export function isRecomputed({ new: next }: StepEventMetadata, path: Path): boolean {
  return valueAt(next?.outputs, path) === UNKNOWN && canonicalAs("empty", valueAt(next?.inputs, path)) === "";
}

/** Resources of this package and of its kit. */
export const isOurs = ({ type, old, new: next }: StepEventMetadata): boolean =>
  type.startsWith(typeTokenFor("")) && [old, next].some((state) => own(state?.inputs, META) !== undefined);

/** The engine blanks a config secret wherever it stands in a text, which may then be JSON no more. */
function readablyUnpacked(values: ValueMap): ValueMap {
  try {
    return unpackEach(values);
  } catch {
    return values;
  }
}

/** The inputs without the stable outputs that are kept among them. */
function declared(inputs: ValueMap): ValueMap {
  return decodeInputRecord(inputs).stable.reduce(
    (args, path) => withValueAt(args, path, undefined),
    readablyUnpacked(withoutInternals(inputs)),
  );
}

/** Providers report a reordered list member by member, so the list around a path is looked at first. */
function atNamedPath(path: Path, old: ValueMap, inputs: ValueMap): Difference[] {
  const outer = path.map((_, depth) => path.slice(0, depth));
  const place = outer.find((each) => isReordered(each, valueAt(old, each), valueAt(inputs, each))) ?? path;
  return walk(place, valueAt(old, place), valueAt(inputs, place));
}

/** Where an update or replacement differs from the refreshed state. A path may come twice, from inputs and outputs. */
export function differencesOf(step: StepEventMetadata): Difference[] {
  if (!step.old || !step.new) return [];
  const [lastApplied, live, desired] = [step.old.inputs ?? {}, step.old.outputs ?? {}, step.new.inputs ?? {}];
  if (isOurs(step)) return walk([], declared(lastApplied), declared(desired), false, true);

  const detailed = Object.entries(step.detailedDiff ?? {});
  const named =
    detailed.length > 0
      ? detailed.map(([text, { inputDiff }]) => ({ path: parsePath(text), inputDiff }))
      : [...new Set([...(step.diffs ?? []), ...(step.keys ?? [])])].map((key) => ({ path: [key], inputDiff: false }));
  if (named.length === 0) return [...walk([], live, desired, true), ...walk([], lastApplied, desired)];

  const judged = new Set<string>();
  return named.flatMap(({ path, inputDiff }) => {
    if (isInternal(path[0] ?? "", 0)) return [];
    // Every member of a reordered list leads to the same list, which is compared once.
    if (path.some((_, depth) => judged.has(JSON.stringify(path.slice(0, depth))))) return [];
    const found = (inputDiff ? [lastApplied] : [live, lastApplied]).flatMap((old) => atNamedPath(path, old, desired));
    if (found.length === 0) return [{ path, before: valueAt(live, path), after: valueAt(desired, path) }];
    const [first] = found;
    if (first && found.every((each) => each.path.length < path.length)) judged.add(JSON.stringify(first.path));
    return found.map((each) => ({ ...each, isUnseen: each.isUnseen && each.path.length > path.length }));
  });
}
