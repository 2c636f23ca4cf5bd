import { child, type Segment } from "../values/path";
import { hasUnknown } from "../values/unknown";
import { isMap, own, type Value } from "../values/value";
import { leafKey } from "./collections";
import { innerField, type Leaf, type Members, type Names, type Shape } from "./field";

export type Branch = Exclude<Shape, Leaf>;

export interface Entry {
  readonly segment: Segment;
  readonly value: Value;
}

/** What identifies a member; nothing while that is unknown. */
export function memberKey({ item, by = [] }: Members, member: Value, names: Names): string | undefined {
  const parts = item.shape.kind === "leaf" ? [{ field: item, value: member }] : [];
  for (const name of by) parts.push({ field: innerField(item, name) ?? item, value: child(member, name) ?? null });
  if (hasUnknown(member) && (!isMap(member) || parts.some(({ value }) => hasUnknown(value)))) return undefined;
  return parts.map(({ field: { shape }, value }) => (shape.kind === "leaf" ? leafKey(shape, value, names) : "")).join();
}

/** The id of each member that went by a name, and is still known, perhaps by another. */
function idsByFormerName(shape: Branch, names: Names, formerNames: Names): Map<Value, string> {
  const target = shape.kind === "members" && shape.item.shape.kind === "leaf" ? shape.item.shape.target : undefined;
  if (!target || formerNames === names) return new Map();
  const now = own(names, target.kind);
  const known = Object.entries(own(formerNames, target.kind) ?? {}).filter(([id]) => own(now, id) !== undefined);
  return new Map(known.flatMap(([id, name]) => (target.id.test(name) ? [] : [[name, id]])));
}

/** The parts of a value, by the key that matches them with the parts of another. `formerNames` held when it was written. */
export function entriesOf(
  shape: Branch,
  value: Value | undefined,
  names: Names,
  formerNames = names,
): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  if (Array.isArray(value)) {
    const ids = idsByFormerName(shape, names, formerNames);
    for (const [index, item] of value.entries()) {
      const key = shape.kind === "members" ? memberKey(shape, ids.get(item) ?? item, names) : undefined;
      entries.set(key ?? `#${index}`, { segment: index, value: item });
    }
  } else if (isMap(value)) {
    for (const [key, inner] of Object.entries(value)) {
      if (inner === undefined || (shape.kind === "object" && !shape.others && !Object.hasOwn(shape.fields, key)))
        continue;
      entries.set((shape.kind === "map" && shape.foldKey?.(key)) || key, { segment: key, value: inner });
    }
  }
  return entries;
}

export function fromEntries(shape: Branch, entries: readonly Entry[]): Value {
  if (shape.kind === "list" || shape.kind === "members") return entries.map(({ value }) => value);
  return Object.fromEntries(entries.map(({ segment, value }) => [segment, value]));
}
