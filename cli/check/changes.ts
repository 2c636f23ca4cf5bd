import type { EngineEvent, StepEventMetadata } from "@pulumi/pulumi/automation";
import { formatPath } from "../../core/values/path";
import { same } from "../../core/values/same";
import type { Value } from "../../core/values/value";
import { type Difference, differencesOf, isOurs } from "./differences";
import { isChange, nameOf } from "./events";
import { readable, SECRET, touchesSecret } from "./masked";
import { type Respelling, respellingOf } from "./respelling";

export type Verdict = "real" | "respelling";

export interface PathChange extends Partial<Respelling> {
  path: string;
  verdict: Verdict;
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

function changeOf(step: StepEventMetadata): Change {
  const { urn, type } = step;
  const op = REPLACING.includes(step.op) ? "replace" : step.op;
  const mayRespell = op === "update" && !isOurs(step);
  const differences = op === "update" || op === "replace" ? differencesOf(step) : [];
  const seen = differences.filter(({ isUnseen }) => !isUnseen);
  const byPath = new Map<string, PathChange>();
  for (const difference of seen) {
    const each = pathChange(step, difference, mayRespell);
    const earlier = byPath.get(each.path);
    if (!earlier || (earlier.verdict !== "real" && each.verdict === "real")) byPath.set(each.path, each);
  }
  const paths = [...byPath.values()];
  const unseen = new Set(differences.map(({ path }) => formatPath(path)).filter((path) => !byPath.has(path)));
  const isRespelling =
    paths.length > 0 &&
    unseen.size === 0 &&
    !step.old?.initErrors?.length &&
    paths.every(({ verdict }) => verdict === "respelling");
  const verdict = isRespelling ? "respelling" : "real";
  return { urn, type, name: nameOf(urn), op, verdict, paths, unseenSecrets: [...unseen] };
}

/** The engine makes and drops these by itself, and does not count them. */
const isDefaultProvider = ({ type, urn }: StepEventMetadata): boolean =>
  type.startsWith("pulumi:providers:") && /^default(_|$)/.test(nameOf(urn));

/** The planned changes, ordered by URN. The three steps of a replacement are one change. */
export function changesOf(events: readonly EngineEvent[]): Change[] {
  const steps = events
    .flatMap(({ resourcePreEvent }) => resourcePreEvent?.metadata ?? [])
    .filter((step) => isChange(step.op) && !isDefaultProvider(step));
  const replaced = new Map(steps.filter(({ op }) => REPLACING.includes(op)).map((step) => [step.urn, step]));
  const isPart = ({ op, urn }: StepEventMetadata): boolean =>
    replaced.has(urn) && (REPLACING.includes(op) || op === "delete-replaced");
  return [...replaced.values(), ...steps.filter((step) => !isPart(step))]
    .map(changeOf)
    .sort((a, b) => a.urn.localeCompare(b.urn, "en"));
}
