import type { EngineEvent, StepEventMetadata } from "@pulumi/pulumi/automation";
import { type Entry, Lock, parseUrn } from "../../core/lock/entry";
import { covers, formatPath, overlaps } from "../../core/values/path";
import { same } from "../../core/values/same";
import type { Value } from "../../core/values/value";
import { type Difference, differencesOf, isOurs, isRecomputed } from "./differences";
import { isChange, nameOf } from "./events";
import { readable, SECRET, touchesSecret } from "./masked";
import { atRecordedPlaces, isBystander, type Recorded } from "./recorded";
import { respellingOf } from "./respelling";

/** A `known` diff is one that the lock file records. A `respelling` is a guess. */
export type Verdict = "real" | "respelling" | "known";

type Stored = StepEventMetadata["old"];

export interface PathChange {
  path: string;
  verdict: Verdict;
  cause?: string;
  kind?: string;
  before?: Value;
  after?: Value;
}

export interface Change {
  urn: string;
  type: string;
  name: string;
  op: string;
  verdict: Verdict;
  paths: PathChange[];
  /** Secrets that may have changed as well. Masked values all look alike. */
  unseenSecrets: string[];
}

const REPLACING = ["replace", "create-replacement", "import-replacement"];

function pathChange(step: StepEventMetadata, { path, before, after }: Difference, mayRespell: boolean): PathChange {
  const real = { path: formatPath(path), verdict: "real" as const };
  if ([step.old?.inputs, step.old?.outputs, step.new?.inputs].some((bag) => touchesSecret(bag, path))) {
    const masked = (value: Value | undefined): Value | undefined => (value === undefined ? value : SECRET);
    return { ...real, before: masked(before), after: masked(after) };
  }
  const respelling = mayRespell && !same(before, after) ? respellingOf(path, before, after) : undefined;
  const values = { before: readable(before), after: readable(after) };
  return respelling ? { ...real, verdict: "respelling", ...respelling, ...values } : { ...real, ...values };
}

/** The differences of a step, with those at recorded places in the lock file's own terms. */
function withRecorded(step: StepEventMetadata, entries: readonly Entry[], stored: Stored): [Recorded[], Difference[]] {
  const all = differencesOf(step);
  const recorded = atRecordedPlaces(step, entries, stored, (place) => all.some(({ path }) => overlaps(place, path)));
  const isRecorded = ({ path }: Difference): boolean => recorded.some((each) => covers(each.path, path));
  const known = new Set(recorded.flatMap(({ path, entry }) => (entry ? path[0] : [])));
  const isIdle = (each: Difference): boolean =>
    (known.has(each.path[0]) || (known.size > 0 && isRecomputed(step, each.path))) && isBystander(step, stored, each);
  // A list that is respelled as a whole may be recorded member by member.
  const isCovered = ({ path, before, after }: Difference): boolean =>
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length === after.length &&
    recorded.some((each) => covers(path, each.path)) &&
    after.every((item, index) => same(item, before[index]) || isRecorded({ path: [...path, index], before, after }));
  return [recorded, all.filter((each) => !isRecorded(each) && !isIdle(each) && !isCovered(each))];
}

function recordedChange(step: StepEventMetadata, { entry, ...difference }: Recorded): PathChange {
  const change = pathChange(step, difference, false);
  if (!entry || change.after === SECRET) return change;
  return { ...change, verdict: "known", cause: entry.cause, ...(entry.kind && { kind: entry.kind }) };
}

function changeOf(step: StepEventMetadata, entries: readonly Entry[], stored: Stored): Change {
  const { urn, type, op } = step;
  const mayRespell = op === "update" && !isOurs(step);
  const [recorded, differences] = op === "update" || op === "replace" ? withRecorded(step, entries, stored) : [[], []];
  const seen = differences.filter(({ isUnseen }) => !isUnseen);
  const byPath = new Map<string, PathChange>();
  for (const each of [
    ...recorded.map((one) => recordedChange(step, one)),
    ...seen.map((one) => pathChange(step, one, mayRespell)),
  ]) {
    const earlier = byPath.get(each.path);
    if (!earlier || (earlier.verdict !== "real" && each.verdict === "real")) byPath.set(each.path, each);
  }
  const paths = [...byPath.values()];
  const unseen = new Set(differences.map(({ path }) => formatPath(path)).filter((path) => !byPath.has(path)));
  const has = (verdict: Verdict): boolean => paths.some((each) => each.verdict === verdict);
  const isReal = paths.length === 0 || unseen.size > 0 || Boolean(step.old?.initErrors?.length) || has("real");
  const verdict = isReal ? "real" : has("respelling") ? "respelling" : "known";
  return { urn, type, name: nameOf(urn), op, verdict, paths, unseenSecrets: [...unseen] };
}

/** The engine makes and drops these by itself, and does not count them. */
const isDefaultProvider = ({ type, urn }: StepEventMetadata): boolean =>
  type.startsWith("pulumi:providers:") && /^default(_|$)/.test(nameOf(urn));

/** The steps that would change something, ordered by URN, with their planned outputs. The three steps of a replacement are one `replace`. */
export function plannedSteps(events: readonly EngineEvent[]): StepEventMetadata[] {
  const ends = events.flatMap(({ resOutputsEvent }) => resOutputsEvent?.metadata ?? []);
  const outputs = new Map(ends.map(({ op, urn, new: next }) => [`${op} ${urn}`, next?.outputs]));
  const steps = events
    .flatMap(({ resourcePreEvent }) => resourcePreEvent?.metadata ?? [])
    .filter((step) => isChange(step.op) && !isDefaultProvider(step))
    .map((step) => ({
      ...step,
      new: step.new && { ...step.new, outputs: outputs.get(`${step.op} ${step.urn}`) ?? {} },
    }));
  const replaced = new Map(
    steps.filter(({ op }) => REPLACING.includes(op)).map((step) => [step.urn, { ...step, op: "replace" as const }]),
  );
  const isPart = ({ op, urn }: StepEventMetadata): boolean =>
    replaced.has(urn) && (REPLACING.includes(op) || op === "delete-replaced");
  return [...replaced.values(), ...steps.filter((step) => !isPart(step))].sort((a, b) =>
    a.urn.localeCompare(b.urn, "en"),
  );
}

export function changesOf(events: readonly EngineEvent[], lock = new Lock()): Change[] {
  const refreshes = events.flatMap(({ resourcePreEvent: event }) =>
    event?.metadata.op === "refresh" ? event.metadata : [],
  );
  const stored = new Map(refreshes.map(({ urn, old }) => [urn, old]));
  return plannedSteps(events).map((step) => changeOf(step, lock.of(parseUrn(step.urn)), stored.get(step.urn)));
}
