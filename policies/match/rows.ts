import { isMap } from "../../core/values/value";
import { respelled, spellingOf } from "../forms";
import { kept, listOf } from "../memo";
import type { Resource } from "../model";
import type { Sought, Stack } from "../stack";
import { tableFor } from "../tables";
import type { Cause, Other, Row } from "../tables/rows";
import { holds, isLocal, testsOf } from "./conditions";
import { isRelativeKey } from "./keys";
import { childrenOf, isIgnored, isRelative, isSet, type Spot, select } from "./places";
import { isSpared } from "./standing";
import { isOfType } from "./types";

/** A place where a row applies. For a row that judges keys, the spot's value is the key. */
export interface Match {
  readonly spot: Spot;
  readonly partner?: Resource;
  /** The two values are one, unless order or spelling has a meaning there, as the field's name suggests. */
  readonly isLookAlike?: boolean;
}

export interface TypeRows {
  /** Rows that one resource is enough for. */
  readonly alone: readonly Row[];
  readonly inStack: readonly Row[];
}

function needsStack(row: Row): boolean {
  return row.with !== undefined || testsOf(row.when).some(({ from }) => from !== undefined);
}

const rowsByType = new Map<string, readonly Row[]>();

/** Gives the rows of one cause for a type. */
export function rowsOf(cause: Cause): (type: string) => TypeRows {
  const byType = new Map<string, TypeRows>();
  return (type) =>
    kept(byType, type, () => {
      const all = kept(rowsByType, type, () => (tableFor(type)?.rows ?? []).filter((row) => isOfType(type, row.type)));
      const rows = all.filter((row) => row.cause === cause);
      return { alone: rows.filter((row) => !needsStack(row)), inStack: rows.filter(needsStack) };
    });
}

function judged(row: Row, spot: Spot): Spot[] {
  const { value } = spot;
  if (spot.hidden) return [];
  if (row.missing) return isSet(value) ? [] : [spot];
  if (row.keys) return isMap(value) ? Object.keys(value).map((key) => ({ path: [...spot.path, key], value: key })) : [];
  if (row.form && Array.isArray(value) && "text" in spellingOf(row.form)) return childrenOf(spot);
  if (value === null) return testsOf(row.when).some(({ is }) => is?.includes(null)) ? [spot] : [];
  return value === undefined ? [] : [spot];
}

const byFieldName = new WeakMap<Other, Sought>();

function partnerOf(stack: Stack, resource: Resource, other: Other, anchor?: Spot): Omit<Match, "spot"> | undefined {
  const [partner] = stack.partners(resource, other, 1, anchor);
  const [place] = other.unlessSame ?? [];
  if (partner || place === undefined) return partner && { partner };
  // Both sides are read by one name, so that equal values always agree.
  const stricter = kept(byFieldName, other, () => ({ ...other, field: place.match(/\w+/g) ?? [] }));
  const [lookAlike] = stack.partners(resource, stricter, 1, anchor);
  return lookAlike && { partner: lookAlike, isLookAlike: true };
}

function paired(spots: Spot[], resource: Resource, { with: other }: Row, stack?: Stack): Match[] {
  if (!other) return spots.map((spot) => ({ spot }));
  if (!stack || spots.length === 0) return [];
  const local =
    other.on.some(([outer]) => listOf(outer).some(isRelativeKey)) || isRelative(other.unlessSame?.[0] ?? "");
  const shared = local ? undefined : partnerOf(stack, resource, other);
  return spots.flatMap((spot) => {
    const found = local ? partnerOf(stack, resource, other, spot) : shared;
    return found ? { spot, ...found } : [];
  });
}

export function matchesOf(row: Row, resource: Resource, stack?: Stack): Match[] {
  if (isSpared(row, resource)) return [];
  const { form, when = [] } = row;
  let spots = listOf(row.path)
    .flatMap((place) => select(resource, place))
    .flatMap((spot) => judged(row, spot))
    .filter(({ path, value }) => !isIgnored(resource, path) && (!form || respelled(form, value) !== undefined));
  for (const condition of when) {
    if (spots.length === 0) break;
    if (spots.length === 1 || isLocal(condition))
      spots = spots.filter((spot) => holds(condition, { resource, spot, stack }));
    else if (!holds(condition, { resource, stack })) return [];
  }
  return paired(spots, resource, row, stack);
}
