// From an update and the preview after it: what did not settle, and the stack's entries from now on.
import type { EngineEvent, StepEventMetadata } from "@pulumi/pulumi/automation";
import {
  bare,
  type Entry,
  entryKey,
  type Identity,
  identityKey,
  isDeclaredIn,
  type Lock,
  parseUrn,
  pathOf,
} from "../../core/lock/entry";
import { covers, overlaps, type Path, parsePath, withValueAt } from "../../core/values/path";
import { own, type Value, type ValueMap } from "../../core/values/value";
import { plannedSteps } from "../check/changes";
import { nameOf } from "../check/events";
import { touchesSecret } from "../check/masked";
import type { Outcome } from "../check/pulumi";
import { findingsOf } from "../check/report";
import { appliedBy, isWrite, providerVersions, remediations } from "./applied";
import { movedInputs, type Reason, reasonsFor } from "./explain";
import { outermost, suspectsOf } from "./suspects";

export interface Unsettled {
  urn: string;
  type: string;
  name: string;
  op: string;
  paths: Reason[];
}

export interface Lesson {
  stack: string;
  unsettled: Unsettled[];
  entries: Entry[];
  /** Without their values, which may have become secret. */
  dropped: (Identity & { path: string })[];
}

/** By URN and then by input, the URNs of the resources that its value is taken from. */
export type Dependencies = ReadonlyMap<string, Record<string, string[]> | undefined>;

export interface Run {
  update: Outcome;
  preview: Outcome;
  lock: Lock;
  isNarrowed: boolean;
}

/**
 * Of a run whose update failed, the resources that it wrote and that the preview then reached. What the preview plans for
 * the others, and the deletions that the update left undone, say nothing of settling.
 */
export function writtenPart({ update, preview, lock }: Run): Run {
  const { steps } = appliedBy(update.events);
  const stepOf = ({ resourcePreEvent, resOutputsEvent }: EngineEvent): StepEventMetadata | undefined =>
    (resourcePreEvent ?? resOutputsEvent)?.metadata;
  const isOfDeclared = ({ op }: StepEventMetadata): boolean => op !== "refresh" && !op.startsWith("delete");
  const reached = preview.events.flatMap((event) => stepOf(event) ?? []).filter(isOfDeclared);
  const written = new Set(reached.map(({ urn }) => urn).filter((urn) => isWrite(steps.get(urn))));
  const only = (outcome: Outcome, isKept: (step: StepEventMetadata) => boolean): Outcome => ({
    ...outcome,
    events: outcome.events.filter((event) => [stepOf(event)].every((step) => !step || isKept(step))),
  });
  return {
    update: only(update, ({ urn, type }) => written.has(urn) || type.startsWith("pulumi:providers:")),
    preview: only(preview, (step) => written.has(step.urn) && isOfDeclared(step)),
    lock,
    isNarrowed: true,
  };
}

/** Events do not say where a value comes from. Only a change beside another can follow from it. */
export function needsDependencies({ update, preview }: Run): boolean {
  const [planned, { steps }] = [plannedSteps(preview.events), appliedBy(update.events)];
  const mayFollow = (step: StepEventMetadata): boolean =>
    step.op !== "update" || movedInputs(step, steps.get(step.urn)).length > 0;
  return planned.length > 1 && planned.some(mayFollow);
}

/** The first rule that the pack reported at each input, by URN and input. */
function rulesFound({ events }: Outcome): Map<string, string> {
  return new Map(
    findingsOf(events)
      .filter(({ pack, policy }) => pack === "pulumi-steady" && !/^(observed-diff|volatile-input)/.test(policy))
      .toReversed()
      .map(({ urn, message, policy }) => [`${urn} ${/^[\w$-]*/.exec(message)}`, policy.replace(/-advisory$/, "")]),
  );
}

export function learn({ update, preview, lock, isNarrowed }: Run, dependencies: Dependencies = new Map()): Lesson {
  const applied = appliedBy(update.events);
  const planned = new Map(plannedSteps(preview.events).map((step) => [step.urn, step]));
  const remediated = remediations([...update.events, ...preview.events]);
  const used = new Set([...(update.settled ?? []), ...(preview.settled ?? [])]);
  const [versions, rules] = [providerVersions(applied), rulesFound(update)];

  /** One resource's reasons, if it did not settle, and its entries from now on. */
  function lessonOf(urn: string): { paths: Reason[]; entries: readonly Entry[] } {
    const { stack, ...identity } = parseUrn(urn);
    const [step, done, earlier] = [planned.get(urn), applied.steps.get(urn), lock.of({ stack, ...identity })];
    if (!step && earlier.length === 0) return { paths: [], entries: [] };

    const remedy = remediated.get(urn);
    const given = bare(remedy?.before ?? done?.new?.inputs ?? {}) as ValueMap;
    const isRewritten = (entry: Entry): boolean =>
      used.has(entryKey(entry)) ||
      (remedy !== undefined && isDeclaredIn(entry, given) && !isDeclaredIn(entry, bare(remedy.after)));
    const rewritten = earlier.filter((entry) => isRewritten(entry) && !touchesSecret(done?.new?.inputs, pathOf(entry)));
    const declared: Value = rewritten.reduce((all, entry) => withValueAt(all, pathOf(entry), entry.declared), given);

    const widened = (path: Path): Path => rewritten.map(pathOf).find((outer) => covers(outer, path)) ?? path;
    const suspects = step?.old && step.new ? outermost(suspectsOf(step).map(widened)) : [];
    const sourcesOf = (input: string): StepEventMetadata[] =>
      (own(dependencies.get(urn) ?? undefined, input) ?? []).flatMap((source) => planned.get(source) ?? []);
    const ruleAt = (input: string): string | undefined => rules.get(`${urn} ${input}`);
    const paths = step?.old ? reasonsFor(suspects, { planned: step, applied: done, declared, sourcesOf, ruleAt }) : [];
    if (!done || (isNarrowed && !isWrite(done))) return { paths, entries: earlier };

    const providerVersion = versions.get(done.provider);
    const learned = paths.flatMap(({ recorded, ...reason }) =>
      recorded ? { ...identity, ...reason, providerVersion } : [],
    );
    const meets = (entry: Entry, places: readonly Path[]): boolean =>
      places.some((path) => overlaps(path, pathOf(entry)));
    const relearned = learned.map(({ path }) => parsePath(path));
    const mayStillDiffer = (entry: Entry): boolean => step?.op === "create" || meets(entry, suspects);
    const stands = (entry: Entry): boolean =>
      rewritten.includes(entry) || (isDeclaredIn(entry, declared) && mayStillDiffer(entry));
    return { paths, entries: [...learned, ...earlier.filter((entry) => !meets(entry, relearned) && stands(entry))] };
  }

  const urns = [...new Set([...applied.steps.keys(), ...planned.keys()])];
  const lessons = new Map(urns.map((urn) => [urn, lessonOf(urn)]));
  const { stack } = parseUrn(urns[0] ?? "");
  const identities = (of: Iterable<string>): Set<string> => new Set([...of].map((urn) => identityKey(parseUrn(urn))));
  const [judged, deleted] = [identities(urns), identities(applied.deleted)];
  const before = lock.stacks.get(stack) ?? [];
  const isSkipped = (entry: Entry): boolean =>
    isNarrowed && !judged.has(identityKey(entry)) && !deleted.has(identityKey(entry));
  const entries = [...[...lessons.values()].flatMap((lesson) => lesson.entries), ...before.filter(isSkipped)];
  const remaining = new Set(entries.map(entryKey));
  return {
    stack,
    unsettled: [...planned.values()].map(({ urn, type, op }) => {
      return { urn, type, name: nameOf(urn), op, paths: lessons.get(urn)?.paths ?? [] };
    }),
    entries,
    dropped: before
      .filter((entry) => !remaining.has(entryKey(entry)))
      .map(({ resource, type, parent, path }) => ({ resource, type, parent, path })),
  };
}
