// Which inputs a planned change is about, where the provider does not say exactly.
import type { StepEventMetadata } from "@pulumi/pulumi/automation";
import { bare } from "../../core/lock/entry";
import { formatPath, type Path, valueAt } from "../../core/values/path";
import { same } from "../../core/values/same";
import { isMap, type Value } from "../../core/values/value";
import { type Difference, differencesOf, isNamed, isRecomputed, walk } from "../check/differences";
import { liveAt } from "../check/recorded";
import { observedRespelling } from "../check/respelling";

/** A list is one place if its members cannot be told apart by position: it has another length, or other plain members. */
function placeOf(path: Path, isSound: (list: Path) => boolean): Path {
  const depth = path.findIndex((segment, at) => typeof segment === "number" && !isSound(path.slice(0, at)));
  return depth === -1 ? path : path.slice(0, depth);
}

function pairsByPosition(step: StepEventMetadata, list: Path): boolean {
  const [live, desired] = [liveAt(step, list), bare(valueAt(step.new?.inputs, list))];
  if (!Array.isArray(live) || !Array.isArray(desired) || live.length !== desired.length) return false;
  const isPair = (item: Value, index: number): boolean =>
    isMap(item) || same(item, live[index]) || observedRespelling([...list, index], item, live[index]) !== undefined;
  return desired.every(isPair) && !(desired.some(isMap) && observedRespelling(list, desired, live));
}

/** Under each input, the server's own additions count only where nothing that is declared differs. */
function withoutAdditions(differences: Difference[], isExact: (path: Path) => boolean): Difference[] {
  const isDeclared = ({ after, isUnseen }: Difference): boolean => after !== undefined && !isUnseen;
  const explained = new Set(differences.filter(isDeclared).map(({ path }) => path[0]));
  return differences.filter((each) => isDeclared(each) || isExact(each.path) || !explained.has(each.path[0]));
}

/** Outputs need not echo every input, so an input that they lack is the cause only when no shared one differs. */
function whereUnnamed(step: StepEventMetadata): Difference[] {
  const shared = differencesOf({ ...step, keys: [] });
  const seen = shared.filter(({ isUnseen }) => !isUnseen);
  if (seen.length > 0 || step.keys?.length) return seen;
  const lacking = walk([], step.old?.outputs ?? {}, step.new?.inputs ?? {}).filter(
    ({ path, after, isUnseen }) => !isUnseen && (after !== undefined || path.length > 1),
  );
  const causes = withoutAdditions(lacking, () => false);
  const echoes = Object.keys(step.new?.inputs ?? {}).some(
    (key) => !key.startsWith("__") && step.old?.outputs?.[key] !== undefined,
  );
  return [...(echoes || causes.length === 1 ? causes : []), ...shared];
}

/**
 * Some providers compute all their outputs anew in any update, and name those too. Others name only the ones that the
 * server's reply lacks, and then these are a cause.
 */
function withoutConsequences(step: StepEventMetadata, paths: Path[]): Path[] {
  const others = paths.filter((path) => !isRecomputed(step, path));
  const lacking = paths.filter((path) => isRecomputed(step, path) && (liveAt(step, path) ?? undefined) === undefined);
  if (others.length + lacking.length === paths.length) return paths;
  return [others, lacking, paths].find(({ length }) => length > 0) ?? [];
}

/** The places that an update or a replacement is about. None lies inside another. */
export function suspectsOf(step: StepEventMetadata): Path[] {
  const exact = new Set(Object.keys(step.detailedDiff ?? {}));
  const named = isNamed(step) || step.keys?.length ? differencesOf(step) : [];
  const differences = [
    ...withoutAdditions(named, (path) => exact.has(formatPath(path))),
    ...(isNamed(step) ? [] : whereUnnamed(step)),
  ];
  const lists = new Map<string, boolean>();
  const isSound = (list: Path): boolean => {
    const key = formatPath(list);
    if (!lists.has(key)) lists.set(key, pairsByPosition(step, list));
    return lists.get(key) === true;
  };
  const members = (path: Path): Path[] => {
    const desired = valueAt(step.new?.inputs, path);
    if (!Array.isArray(desired) || desired.some(isMap) || !isSound(path)) return [path];
    const live = liveAt(step, path) as Value[];
    const differing = desired.flatMap((item, index) => (same(item, live[index]) ? [] : [[...path, index]]));
    return differing.length > 0 ? differing : [path];
  };
  return withoutConsequences(step, outermost(differences.flatMap(({ path }) => members(placeOf(path, isSound)))));
}

export function outermost(paths: readonly Path[]): Path[] {
  const byText = new Map(paths.map((path) => [formatPath(path), path]));
  return [...byText.values()].filter((path) => !path.some((_, depth) => byText.has(formatPath(path.slice(0, depth)))));
}
