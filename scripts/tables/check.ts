import { type Path, parsePath } from "../../core/values/path";
import { listOf } from "../../policies/memo";
import type { Condition, Key, Other, Place, Table, Types } from "../../policies/tables/rows";
import type { ResourceType } from "./sdk";

/** A Kubernetes group with a domain of its own holds custom resources, which no SDK declares. */
const CUSTOM_KIND = /^kubernetes:(?![^/]*k8s\.io\/)[^/]*\./;

/** What `./` is relative to: the object that holds a place, be the place a property or an item of one. */
function holdersOf(place: Place): Path[] {
  const path = parsePath(place);
  return [path.slice(0, -1), ...(/\[(\*|\d+)\]$/.test(place) ? [path.slice(0, -2)] : [])];
}

/**
 * What a table names and its SDKs lack. Where a row has several types, each place must exist on one of them, and each
 * of them must have one of the row's own places and one of each set of keys.
 */
export function problemsOf(table: Table, known: readonly ResourceType[]): string[] {
  const problems = new Set<string>();
  const providers = new Set(known.map(({ token }) => token.split(":")[0]));
  const matches = new Map<string, ResourceType[]>();

  function typesOf(types: Types): ResourceType[] {
    return listOf(types).flatMap((pattern) => {
      const expression = new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`);
      const found = matches.get(pattern) ?? known.filter(({ token }) => expression.test(token));
      matches.set(pattern, found);
      if (found.length === 0 && !CUSTOM_KIND.test(pattern)) problems.add(`${pattern}: no such type`);
      return found;
    });
  }

  function input(types: Types, place: Place, own: readonly Place[] = []): void {
    const found = typesOf(types);
    const paths = place.startsWith("./")
      ? [...own.flatMap(holdersOf), ...(own.length ? [] : [[]])].map((holder) => [
          ...holder,
          ...parsePath(place.slice(2)),
        ])
      : [parsePath(place)];
    if (found.length > 0 && !found.some((type) => paths.some(type.hasInput))) {
      problems.add(`${listOf(types).join(", ")}: no input ${place}`);
    }
  }

  function alternatives(types: Types, places: readonly Place[], own?: readonly Place[]): void {
    for (const place of places) input(types, place, own);
    if (places.length === 0 || places.some((place) => place.startsWith("./"))) return;
    for (const pattern of listOf(types)) {
      const found = typesOf(pattern);
      if (found.length > 0 && !found.some((type) => places.map(parsePath).some(type.hasInput))) {
        problems.add(`${pattern}: no input ${places.join(" or ")}`);
      }
    }
  }

  function conditions(types: Types, when: readonly Condition[] = [], own: readonly Place[] = []): void {
    for (const condition of when) {
      if ("anyOf" in condition) {
        conditions(types, condition.anyOf, own);
        continue;
      }
      for (const place of [condition.path, condition.differsFrom]) if (place) input(types, place, own);
      // A value may come from another provider, whose SDK this table does not name.
      typesOf(listOf(condition.from ?? []).filter((pattern) => providers.has(pattern.split(":")[0])));
    }
  }

  function keys(types: Types, given: Key | readonly Key[], own: readonly Place[]): void {
    const all = listOf(given).map((key) => (typeof key === "string" ? { path: key } : key));
    const places = all.flatMap((key) => ("path" in key ? key.path : []));
    if (all.some((key) => "self" in key || "otherwise" in key)) for (const place of places) input(types, place, own);
    else alternatives(types, places, own);
  }

  function other(outer: Types, inner: Other | undefined, own: readonly Place[] = []): void {
    if (!inner) return;
    typesOf(inner.type);
    for (const [left, right] of [...inner.on, ...(inner.unlessSame ? [inner.unlessSame] : [])]) {
      keys(outer, left, own);
      keys(inner.type, right, []);
    }
    conditions(inner.type, inner.when);
    other(inner.type, inner.with);
  }

  for (const row of table.rows) {
    const own = listOf(row.path);
    const { form } = row;
    alternatives(row.type, own);
    if (typeof form === "object" && "uniqueBy" in form) {
      alternatives(
        row.type,
        own.map((place) => `${place}[*].${form.uniqueBy}`),
      );
    }
    conditions(row.type, row.when, own);
    other(row.type, row.with, own);
  }
  for (const { type, path } of table.triggers ?? []) alternatives(type, [path]);
  for (const { type, outputs } of table.outputs ?? []) {
    const found = typesOf(type);
    for (const output of found.length > 0 ? outputs : []) {
      const path = parsePath(output);
      if (!found.some((each) => each.hasOutput(path))) problems.add(`${listOf(type).join(", ")}: no output ${output}`);
      for (const { token } of found.filter((each) => each.hasInput(path)))
        problems.add(`${token}: ${output} is an input`);
    }
  }
  return [...problems];
}
