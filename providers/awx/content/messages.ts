// Messages about thousands of members must stay short.
import { formatPath } from "../../../kit";
import type { Collection } from "./types";

const SHOWN_NAMES = 10;

export function listOf(places: readonly string[]): string {
  const more = places.length > SHOWN_NAMES ? `, and ${places.length - SHOWN_NAMES} more` : "";
  return places.slice(0, SHOWN_NAMES).join(", ") + more;
}

/** What there is to say of a member, if anything. */
export type Remark = readonly [Collection, name: string, reason: string | undefined];

/** A line for each reason, with the members that it is about. */
export function grouped(remarks: readonly Remark[]): string[] {
  const places = new Map<string, string[]>();
  for (const [collection, name, reason] of remarks) {
    const place = formatPath([collection, name]);
    if (reason !== undefined) places.get(reason)?.push(place) ?? places.set(reason, [place]);
  }
  return [...places].map(([reason, all]) => `${listOf(all)}: ${reason}`);
}
