import {
  type Change,
  child,
  covers,
  type Field,
  mapOf,
  UNREPORTED,
  type UpdateContext,
  type Value,
  type ValueMap,
  valueAt,
} from "../../../kit";
import type { InstanceTypes } from "./definition";
import { fieldOf } from "./read";

export type Update = UpdateContext<InstanceTypes>;

export const changesAt = ({ changes }: Update, ...path: string[]): Change[] =>
  changes.filter((change) => covers(path, change.path));

function mergedMap({ shape }: Field, live: Value | undefined, changes: readonly Change[], depth: number): ValueMap {
  const fold = (key: string): string => (shape.kind === "map" && shape.foldKey?.(key)) || key;
  const entries = new Map(Object.entries(mapOf(live)).map(([key, value]) => [fold(key), [key, value] as const]));
  for (const { path, to } of changes) {
    const key = String(path[depth]);
    if (to === undefined) entries.delete(fold(key));
    else entries.set(fold(key), [entries.get(fold(key))?.[0] ?? key, to]);
  }
  return Object.fromEntries(entries.values());
}

/** Our changes laid over what the server has at this moment, since a write replaces a map or a block whole. */
function laidOver(context: Update, path: readonly string[], field: Field, live: Value | undefined): Value | undefined {
  const { shape } = field;
  const changes = changesAt(context, ...path);
  const patched = valueAt(context.patch as ValueMap, path);
  if (live === UNREPORTED) return patched;
  if (changes.length === 0) return live;
  if (shape.kind === "map") return mergedMap(field, live, changes, path.length);
  if (shape.kind === "object") {
    const inner = Object.entries(shape.fields).map(([name, part]) => [
      name,
      laidOver(context, [...path, name], part, child(live, name)),
    ]);
    return Object.fromEntries(inner.filter(([, value]) => value !== undefined));
  }
  if (shape.kind !== "members" || !Array.isArray(live)) return patched;
  const ours = changes.map((change) => valueAt(context.args as ValueMap, change.path.slice(0, path.length + 1)));
  return [...new Map([...live, ...ours].map((member = null) => [child(member, "name"), member])).values()];
}

/** Those of `names` below `prefix` that change, each as it must be afterwards. */
export function merged(context: Update, prefix: readonly string[], names: readonly string[], live: ValueMap): ValueMap {
  const changed = names.filter((name) => changesAt(context, ...prefix, name).length > 0);
  return Object.fromEntries(
    changed.map((name) => [name, laidOver(context, [...prefix, name], fieldOf(...prefix, name), live[name]) ?? null]),
  );
}
