import { queriedHostFilter } from "../host-filter";
import type { Kind } from "../store/kinds";
import { compileLookup, type Lookup } from "../store/lookup";
import type { Call } from "./call";

const NOT_FILTERS = ["page", "page_size", "format", "order", "order_by", "search", "type", "count_disabled"];

/** What the request's query asks of an object. Filters reach related objects whoever may see those. */
export function filtersOf(call: Call, kind: Kind): Lookup[] {
  const { store } = call.server;
  const all: Lookup[] = [];
  const any: Lookup[] = [];
  for (const [key, value] of call.query) {
    if (key === "search") all.push(anyOf(["name", "description"].flatMap((field) => searching(call, kind, field))));
    const isHostFilter = kind === "host" && key === "host_filter";
    if (isHostFilter && value) all.push({ test: queriedHostFilter(store, value) });
    if (isHostFilter || NOT_FILTERS.includes(key)) continue;
    const [, join, negated, rest = ""] = /^(or__|chain__)?(not__)?(.*)$/s.exec(key) ?? [];
    const lookup = compileLookup(store, kind, rest, value);
    (join === "or__" ? any : all).push(negated ? { test: (row) => !lookup.test(row) } : lookup);
  }
  if (any.length > 0) all.push(anyOf(any));
  return all;
}

function searching({ server: { store }, query }: Call, kind: Kind, field: string): Lookup[] {
  return field in store.columns[kind]
    ? [compileLookup(store, kind, `${field}__search`, query.get("search") ?? "")]
    : [];
}

function anyOf(lookups: readonly Lookup[]): Lookup {
  if (!lookups.every(({ candidates }) => candidates)) return { test: (row) => lookups.some(({ test }) => test(row)) };
  const candidates = new Set(lookups.flatMap((lookup) => [...(lookup.candidates ?? [])]));
  return { test: (row) => candidates.has(row.id), candidates };
}
