import { UNKNOWN } from "../../core/values/unknown";
import { own, type Value } from "../../core/values/value";
import { kept } from "../memo";
import type { Resource } from "../model";
import type { Spot } from "./places";

/** The one resource that an input depends on. */
export interface Origin {
  /** Its URN or name. */
  readonly reference: string;
  /** Dependencies are recorded for whole inputs, so a known part of one may be a literal beside the dependent part. */
  readonly sure: boolean;
}

const leaves = new WeakMap<object, { count: number; unknown: boolean }>();

function leavesOf(value: Value | undefined): { count: number; unknown: boolean } {
  if (typeof value !== "object" || value === null) return { count: 1, unknown: value === UNKNOWN };
  return kept(leaves, value, () => {
    const parts = Object.values(value).map(leavesOf);
    return { count: parts.reduce((sum, { count }) => sum + count, 0), unknown: parts.some(({ unknown }) => unknown) };
  });
}

export function dependenciesOf(resource: Resource, { path }: Spot): readonly string[] {
  return own(resource.propertyDependencies, String(path[0])) ?? [];
}

export function originOf(resource: Resource, spot: Spot): Origin | undefined {
  const dependencies = dependenciesOf(resource, spot);
  const [reference] = dependencies;
  if (reference === undefined || dependencies.some((other) => other !== reference)) return undefined;
  if (spot.value === UNKNOWN || spot.path.length === 1) return { reference, sure: true };
  const { count, unknown } = leavesOf(resource.props[String(spot.path[0])] as Value);
  // An unknown beside a known value accounts for the dependency.
  return unknown ? undefined : { reference, sure: count === 1 };
}
