import type { Path } from "../../core/values/path";
import { hasUnknown, UNKNOWN } from "../../core/values/unknown";
import { listOf } from "../memo";
import type { Resource } from "../model";
import type { Key, Place } from "../tables/rows";
import { sortedJson } from "./json";
import { keepsOrder, meaningOf } from "./meaning";
import { originOf } from "./origin";
import { childrenOf, isRelative, isSet, type Spot, select } from "./places";
import { accountOf } from "./provider";

/** A resource is filed under some tokens and looks others up. Two keys match when one looks up what the other is filed under. */
export type Side = "filed" | "sought";

/**
 * How a key stands to a resource, and the standings that it matches. Two known values are compared as values, even if
 * they come from one resource.
 */
const MATCHES = {
  itself: ["unknown", "known", "within"],
  unknown: ["itself", "unknown", "known"],
  known: ["itself", "unknown"],
  within: ["itself"],
} as const;

function linkTokens(standing: keyof typeof MATCHES, reference: string, side: Side): string[] {
  return (side === "filed" ? [standing] : MATCHES[standing]).map((name) => `${name} ${reference}`);
}

function keyTokens(resource: Resource, key: Key, side: Side, anchor?: Spot): string[] {
  if (typeof key === "string") return keyTokens(resource, { path: key }, side, anchor);
  if ("self" in key) {
    const references = resource.urn === undefined ? [resource.name] : [resource.urn, resource.name];
    return references.flatMap((reference) => linkTokens("itself", reference, side));
  }
  const valueToken = (text: string): string => `value ${key.caseless ? text.toLowerCase() : text}`;
  const spots = select(resource, key.path, anchor)
    .flatMap((spot) => (Array.isArray(spot.value) ? childrenOf(spot) : spot))
    .filter(({ value }) => isSet(value) && value !== "");
  if (spots.length === 0) return key.otherwise === undefined ? [] : [valueToken(key.otherwise)];
  return spots.flatMap((spot) => {
    const { value = null } = spot;
    const origin = originOf(resource, spot);
    const standing = value === UNKNOWN ? "unknown" : origin?.sure ? "known" : "within";
    const links = origin ? linkTokens(standing, origin.reference, side) : [];
    if (hasUnknown(value)) return links;
    const text = typeof value === "object" ? sortedJson(value) : String(value);
    const part = key.extract && text.match(key.extract)?.[1];
    return [valueToken(part ?? text), ...links];
  });
}

/** The tokens of keys that must all match, within the resource's account. */
export function tokensOf(
  resource: Resource,
  keys: readonly (Key | readonly Key[])[],
  side: Side,
  anchor?: Spot,
): string[] {
  let joined = [accountOf(resource)];
  for (const choices of keys) {
    const tokens = [...new Set(listOf(choices).flatMap((key) => keyTokens(resource, key, side, anchor)))];
    joined = joined.flatMap((start) => tokens.map((token) => `${start}\0${token}`));
    if (joined.length === 0) break;
  }
  return joined;
}

export function isRelativeKey(key: Key): boolean {
  return typeof key === "string" ? isRelative(key) : "path" in key && isRelative(key.path);
}

/** Parts the members of a content. No meaning holds it. */
const BETWEEN = "\0";

function contentOf(resource: Resource, spots: readonly Spot[], field?: Path): string | undefined {
  const items = spots.flatMap(({ value }) => (isSet(value) ? value : []));
  const meanings = items.map((item) => meaningOf(item, field));
  const content = (keepsOrder(field) ? meanings : meanings.sort()).join(BETWEEN);
  const unknown = spots.find(({ value }) => hasUnknown(value));
  if (!unknown) return content;
  const origin = originOf(resource, { ...unknown, value: UNKNOWN });
  return origin && `${content} from ${origin.reference}`;
}

/** Text that is equal for two places that hold the same, in any order or spelling; nothing if that cannot be known. */
export function contentAt(resource: Resource, place: Place, field?: Path): string | undefined {
  return contentOf(resource, select(resource, place), field);
}

/**
 * Gives a test of whether another place's content agrees with this place, or lies within it if the place names many.
 * An unknown member may turn out to be anything, so nothing is known to be left out of such a list.
 */
export function agreementAt(
  resource: Resource,
  place: Place,
  anchor?: Spot,
  field?: Path,
): ((content?: string) => boolean) | "always" {
  const spots = select(resource, place, anchor);
  const members = place.includes("*") ? spots : [];
  if (members.some(({ value }) => hasUnknown(value))) return "always";
  const contents = new Set([spots, ...members.map((spot) => [spot])].map((part) => contentOf(resource, part, field)));
  const isWithin = (content: string): boolean => content.split(BETWEEN).every((item) => contents.has(item));
  return (content) => content !== undefined && (contents.has(content) || isWithin(content));
}
