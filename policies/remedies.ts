import { child, formatPath, type Path, valueAt } from "../core/values/path";
import type { Value, ValueMap } from "../core/values/value";
import { respelled, spellingOf } from "./forms";
import { matchesOf } from "./match/rows";
import { kept } from "./memo";
import type { Resource } from "./model";
import type { Form, Row } from "./tables/rows";

export interface Remedy {
  path: Path;
  value: unknown;
}

/** Renames keys map by map. A map is left alone if two of its keys would become one. */
function renamed(form: Form, props: ValueMap, paths: readonly Path[]): Remedy[] {
  const maps = new Map<string, { path: Path; keys: Set<unknown> }>();
  for (const path of paths) {
    const parent = path.slice(0, -1);
    kept(maps, formatPath(parent), () => ({ path: parent, keys: new Set<unknown>() })).keys.add(path.at(-1));
  }
  return [...maps.values()].flatMap(({ path, keys }) => {
    const entries = Object.entries(valueAt(props, path) as ValueMap);
    const value = Object.fromEntries(entries.map(([key, item]) => [keys.has(key) ? respelled(form, key) : key, item]));
    return Object.keys(value).length === entries.length ? [{ path, value }] : [];
  });
}

function remediesOf(row: Row, resource: Resource): Remedy[] {
  const { form } = row;
  if (!form || "noRemedy" in spellingOf(form)) return [];
  const spots = matchesOf(row, resource).map(({ spot }) => spot);
  if (row.keys)
    return renamed(
      form,
      resource.props as ValueMap,
      spots.map(({ path }) => path),
    );
  return spots.map(({ path, value }) => ({ path, value: respelled(form, value) }));
}

/** The edits that put a resource in the rows' forms, to be made in order. Each row sees the work of those before it. */
export function remedies(rows: readonly Row[], resource: Resource): Remedy[] {
  const edits: Remedy[] = [];
  let current = resource;
  for (const row of rows) {
    for (const edit of remediesOf(row, current)) {
      if (current === resource) current = { ...resource, props: structuredClone(resource.props) };
      const holder = edit.path.slice(0, -1).reduce(child, current.props as Value | undefined);
      Reflect.set(holder as object, edit.path.at(-1) ?? "", structuredClone(edit.value));
      edits.push(edit);
    }
  }
  return edits;
}
