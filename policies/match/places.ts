import { child, covers, type Path, parsePath, type Segment } from "../../core/values/path";
import { UNKNOWN } from "../../core/values/unknown";
import { isMap, type Value } from "../../core/values/value";
import { kept } from "../memo";
import type { Resource } from "../model";
import type { Place } from "../tables/rows";
import { placeIn } from "../terraform";

/** One place in a resource's inputs, and what is there. */
export interface Spot {
  readonly path: Path;
  readonly value: Value | undefined;
  /** The way to the place ends at an unknown value, so not even its presence is known. */
  readonly hidden?: true;
}

const parsed = new Map<Place, Path>();

export function rootOf(resource: Resource): Spot {
  return { path: [], value: resource.props as Value };
}

export function isSet(value: Value | undefined): value is NonNullable<Value> {
  return value !== undefined && value !== null;
}

export function isRelative(place: Place): boolean {
  return place.startsWith("./");
}

function step({ path, value }: Spot, segment: Segment): Spot {
  return { path: [...path, segment], value: child(value, segment) };
}

export function childrenOf(spot: Spot): Spot[] {
  const { value } = spot;
  const segments: Segment[] = Array.isArray(value) ? [...value.keys()] : isMap(value) ? Object.keys(value) : [];
  return segments.map((segment) => step(spot, segment));
}

function collect(spot: Spot, pattern: Path, depth: number, found: Spot[]): void {
  const segment = pattern[depth];
  if (segment === undefined) found.push(spot);
  else if (spot.value === UNKNOWN) found.push({ ...spot, hidden: true });
  else if (segment === "**") {
    // A search at any depth finds what is there, and not each place where it might have been.
    const sought = pattern[depth + 1] ?? "*";
    if (sought === "*" || child(spot.value, sought) !== undefined) collect(spot, pattern, depth + 1, found);
    for (const next of childrenOf(spot)) collect(next, pattern, depth, found);
  } else if (segment === "*") {
    for (const next of childrenOf(spot)) collect(next, pattern, depth + 1, found);
  } else collect(step(spot, segment), pattern, depth + 1, found);
}

/** The nearest object around a place. */
function holderOf(resource: Resource, { path }: Spot): Spot {
  const end = path.findLastIndex((segment) => typeof segment === "string");
  return path.slice(0, Math.max(end, 0)).reduce(step, rootOf(resource));
}

/** The places that `place` names, set or not. A relative one starts at the object that holds `anchor`. */
export function select(resource: Resource, place: Place, anchor?: Spot): Spot[] {
  const spelled = placeIn(resource.type, place);
  const pattern = kept(parsed, spelled, () => parsePath(spelled.replace(/^\.\//, "")));
  const found: Spot[] = [];
  collect(anchor && isRelative(place) ? holderOf(resource, anchor) : rootOf(resource), pattern, 0, found);
  return found;
}

const ignored = new WeakMap<readonly string[], Path[]>();

/** `rules[*]` counts as `rules`, since it leaves nothing in the list to compare. */
function ignoredPath(entry: string): Path {
  const path = parsePath(entry);
  return path.length > 1 && path.at(-1) === "*" ? path.slice(0, -1) : path;
}

export function isIgnored({ opts }: Resource, path: Path): boolean {
  const entries = opts?.ignoreChanges;
  if (!entries?.length) return false;
  const patterns = kept(ignored, entries, () => entries.map(ignoredPath).filter(({ length }) => length > 0));
  return patterns.some((pattern) => covers(pattern, path));
}
