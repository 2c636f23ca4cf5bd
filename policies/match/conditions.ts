import { tidied } from "../../core/kinds/catalogue";
import { numberOf } from "../../core/kinds/scalars";
import { same } from "../../core/values/same";
import { hasUnknown, UNKNOWN } from "../../core/values/unknown";
import type { Value } from "../../core/values/value";
import type { Resource } from "../model";
import type { Condition } from "../tables/rows";
import { originOf } from "./origin";
import { isRelative, isSet, rootOf, type Spot, select } from "./places";
import { isOfType } from "./types";

export type Test = Exclude<Condition, { anyOf: unknown }>;

export interface Subject {
  readonly resource: Resource;
  /** The row's own place. */
  readonly spot?: Spot;
  readonly stack?: { typeOf(reference: string): string | undefined };
}

const ABSENT: Spot = { path: [], value: undefined };
const VALUE_TESTS = ["empty", "is", "isNot", "matches", "matchesNot", "below", "above", "differsFrom"] as const;

export function testsOf(conditions: readonly Condition[] = []): Test[] {
  return conditions.flatMap((condition) => ("anyOf" in condition ? testsOf(condition.anyOf) : condition));
}

/** Whether the answer may differ from one of a row's places to the next. */
export function isLocal(condition: Condition): boolean {
  return testsOf([condition]).some(({ path = "./", differsFrom = "" }) => isRelative(path) || isRelative(differsFrom));
}

function sizeOf(value: Value | undefined): number {
  if (typeof value === "object" && value !== null) return Object.keys(value).length;
  return numberOf(tidied("number", value)) ?? Number.NaN;
}

function isEmpty(value: Value): boolean {
  return value === "" || (typeof value === "object" && sizeOf(value) === 0);
}

function differs(value: Value | undefined, others: readonly Spot[]): boolean {
  const known = (item: Value | undefined): boolean => isSet(item) && !hasUnknown(item);
  return known(value) && others.length > 0 && others.every((other) => known(other.value) && !same(value, other.value));
}

function valuePasses(test: Test, value: Value | undefined, { resource, spot }: Subject): boolean {
  const among = (values: readonly unknown[]): boolean => values.includes(value);
  const text = typeof value === "string" || typeof value === "number" ? String(value) : undefined;
  if (test.empty !== undefined && !(isSet(value) && isEmpty(value) === test.empty)) return false;
  if (test.is && !among(test.is)) return false;
  if (test.isNot && (!isSet(value) || among(test.isNot))) return false;
  if (test.matches && (text === undefined || text.search(test.matches) === -1)) return false;
  if (test.matchesNot && (text === undefined || text.search(test.matchesNot) !== -1)) return false;
  if (test.below !== undefined && !(sizeOf(value) < test.below)) return false;
  if (test.above !== undefined && !(sizeOf(value) > test.above)) return false;
  return test.differsFrom === undefined || differs(value, select(resource, test.differsFrom, spot));
}

function passes(test: Test, spot: Spot, subject: Subject): boolean {
  if (spot.hidden) return false;
  if (test.set !== undefined && isSet(spot.value) !== test.set) return false;
  if (test.from !== undefined) {
    const origin = isSet(spot.value) ? originOf(subject.resource, spot) : undefined;
    const type = origin?.sure ? subject.stack?.typeOf(origin.reference) : undefined;
    if (type === undefined || !isOfType(type, test.from)) return false;
  }
  if (spot.value === UNKNOWN) return VALUE_TESTS.every((name) => test[name] === undefined);
  return valuePasses(test, spot.value, subject);
}

export function holds(condition: Condition, subject: Subject): boolean {
  if ("anyOf" in condition) return condition.anyOf.some((option) => holds(option, subject));
  const { resource, spot = rootOf(resource) } = subject;
  const spots = condition.path === undefined ? [spot] : select(resource, condition.path, spot);
  return (spots.length > 0 ? spots : [ABSENT]).some((candidate) => passes(condition, candidate, subject));
}
