// Why one resource still differs straight after an update.
import type { StepEventMetadata } from "@pulumi/pulumi/automation";
import { canonicalAs } from "../../core/kinds/catalogue";
import { bare } from "../../core/lock/entry";
import { child, formatPath, type Path, valueAt } from "../../core/values/path";
import { same } from "../../core/values/same";
import { hasUnknown } from "../../core/values/unknown";
import type { Value } from "../../core/values/value";
import { isNamed, isOurs, isRecomputed, walk } from "../check/differences";
import { isMarked, touchesSecret } from "../check/masked";
import { liveAt } from "../check/recorded";
import { observedRespelling } from "../check/respelling";
import { isWrite } from "./applied";
import { holdsCredential } from "./credentials";

/** Why nothing can be learned from a difference. */
export type Obstacle = "volatile-input" | "follow-on" | "unknown" | "secret" | "file" | "not-written" | "drift";

export interface Reason {
  path: string;
  /** A rule of the policy pack, or for a difference that is not recorded an `Obstacle`. */
  cause: string;
  recorded: boolean;
  declared?: Value;
  live?: Value;
  kind?: string;
}

export interface Evidence {
  /** The step that the preview plans. */
  planned: StepEventMetadata;
  /** The step that the update made, if it finished. */
  applied: StepEventMetadata | undefined;
  /** The inputs before `settle()` or a remediation rewrote them. */
  declared: Value | undefined;
  /** The planned steps of the resources that an input is taken from. */
  sourcesOf(input: string): StepEventMetadata[];
  /** The rule of a finding at this input. */
  ruleAt(input: string): string | undefined;
}

const holdsFile = (value: Value | undefined): boolean =>
  isMarked(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsFile));

const touchesFile = (value: Value | undefined, [first, ...rest]: Path): boolean =>
  first === undefined ? holdsFile(value) : isMarked(value) || touchesFile(child(value, first), rest);

/** What the provider's check fills in, such as a generated name, is made anew for each replacement. */
function isFilledIn({ new: next }: StepEventMetadata, [input]: Path): boolean {
  return [next?.inputs?.__defaults].flat().includes(input);
}

/** The places at which the program gave the preview other inputs than it gave the update. */
export function movedInputs(planned: StepEventMetadata, applied: StepEventMetadata | undefined): Path[] {
  if (!applied?.new || !planned.new) return [];
  return walk([], applied.new.inputs ?? {}, planned.new.inputs ?? {})
    .filter(({ path, isUnseen }) => !isUnseen && !isFilledIn(planned, path))
    .map(({ path }) => path);
}

function obstacleAt(path: Path, { planned, applied, declared, sourcesOf }: Evidence): Obstacle | undefined {
  const sources = sourcesOf(String(path[0]));
  const desired = valueAt(planned.new?.inputs, path);
  if (hasUnknown(desired)) return sources.length > 0 ? "follow-on" : "unknown";
  // The replacement of a source that is deleted first takes its dependents along, whatever their values.
  if (planned.op !== "update" && sources.some(({ op }) => op !== "update")) return "follow-on";
  const bags = [planned.old?.inputs, planned.old?.outputs, planned.new?.inputs, applied?.new?.inputs];
  if (bags.some((bag) => touchesSecret(bag, path))) return sources.length > 0 ? "follow-on" : "secret";
  if (applied && !same(bare(desired), bare(valueAt(applied.new?.inputs, path))))
    return sources.length > 0 ? "follow-on" : "volatile-input";
  if (!applied || !isWrite(applied)) return "not-written";
  if (isOurs(planned) || planned.type.startsWith("pulumi:providers:")) return "drift";
  if (bags.some((bag) => touchesFile(bag, path))) return "file";
  return holdsCredential(path, valueAt(declared, path)) ? "secret" : undefined;
}

function likelyCause(declared: Value | undefined, live: Value | undefined): string {
  if (canonicalAs("empty", live) === "") return "unreturned-field";
  if (declared === undefined) return "server-default";
  return typeof live === "boolean" ? "ignored-field" : "server-default";
}

function reasonAt(place: Path, evidence: Evidence): Reason | [] {
  const path = formatPath(place);
  const obstacle = obstacleAt(place, evidence);
  if (obstacle) return { path, cause: obstacle, recorded: false };
  const [declared, live] = [valueAt(evidence.declared, place), liveAt(evidence.planned, place)];
  const isAsSent = same(live, bare(valueAt(evidence.planned.new?.inputs, place)));
  // A dynamic provider may list an input as forcing a replacement whether or not it changed.
  if (isAsSent && !isNamed(evidence.planned)) return [];
  // What two documents do not share, such as a comment, may be a credential too.
  const mayRespell =
    !isAsSent && !same(declared, live) && !isRecomputed(evidence.planned, place) && !holdsCredential(place, live);
  const respelling = mayRespell ? observedRespelling(place, declared, live) : undefined;
  if (respelling) return { path, cause: respelling.cause, recorded: true, declared, live, kind: respelling.kind };
  return { path, cause: evidence.ruleAt(String(place[0])) ?? likelyCause(declared, live), recorded: true, declared };
}

export function reasonsFor(suspects: readonly Path[], evidence: Evidence): Reason[] {
  const { planned, applied } = evidence;
  // If the provider names nothing, an input that has moved explains the change, and it may accept the other differences.
  const moved = isNamed(planned) ? [] : movedInputs(planned, applied);
  const places =
    moved.length > 0 ? [...moved, ...suspects.filter(([input]) => planned.keys?.includes(String(input)))] : suspects;
  const reasons = places
    .filter((path) => planned.op === "update" || !isFilledIn(planned, path))
    .flatMap((path) => reasonAt(path, evidence));
  return [...new Map(reasons.map((reason) => [reason.path, reason])).values()];
}
