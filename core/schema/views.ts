import { mapOf } from "../values/map-of";
import { child } from "../values/path";
import { same } from "../values/same";
import type { Value, ValueMap } from "../values/value";
import type { Node } from "./compare";
import { type Entry, fromEntries } from "./entries";
import { isShortForm, type Names } from "./field";

/** Stands for the value of an extra key, which may be someone else's password. */
export const NOT_SHOWN = "(not shown)";

type View = (node: Node) => Value | undefined;

function rebuild(
  node: Node,
  view: View,
  children = node.children,
  segmentOf = (inner: Node) => inner.path.at(-1),
): Value | undefined {
  const { shape } = node.field;
  if (shape.kind === "leaf") return undefined;
  const entries: Entry[] = [];
  for (const inner of children ?? []) {
    const value = view(inner);
    if (value !== undefined) entries.push({ segment: segmentOf(inner) ?? "", value });
  }
  const isEmpty = entries.length === 0 && node.desired === undefined;
  return isEmpty && !(shape.kind === "list" && node.live !== undefined) ? undefined : fromEntries(shape, entries);
}

/** Whether the place is an entry whose value, unless it is ours, must not be kept or shown. */
export function isPrivate({ traits, container: shape }: Node): boolean {
  return (
    traits.secret === true || (shape?.kind === "map" && !shape.open) || (shape?.kind === "members" && !!shape.private)
  );
}

/** What stands for an extra entry that is private: enough to name it, and no more. */
function placeholder({ live, container: shape }: Node): Value {
  if (shape?.kind !== "members" || !shape.by) return NOT_SHOWN;
  return Object.fromEntries(shape.by.map((name) => [name, child(live, name) ?? null]));
}

/** The live value of a declared leaf: as the program spells it if they agree, and else in its notation. */
function liveAsDeclared({ field: { shape }, desired, live, equal }: Node, names: Names): Value | undefined {
  if (equal) return desired;
  if (live === undefined || desired === undefined || shape.kind !== "leaf") return live;
  return shape.spell?.(live, desired, names) ?? live;
}

/**
 * What the server holds of what is ours. As inputs, it makes a preview show `live => declared`.
 * A reference that has drifted gives the id, since another object's name may be a secret.
 */
export function ownedView(tree: Node): ValueMap {
  const names = {};
  const view: View = (node) => {
    if (node.extra) return outputOf(node, names);
    if (!node.children) {
      if (node.desired === undefined) return undefined;
      return node.dormant === undefined ? liveAsDeclared(node, names) : node.desired;
    }
    if (node.verdict === "set" || (node.desired === undefined && node.field.shape.kind === "list")) return undefined;
    return rebuild(node, view);
  };
  return mapOf(view(tree));
}

function outputOf(node: Node, names: Names): Value | undefined {
  if (node.desired === undefined && isPrivate(node)) return node.extra ? placeholder(node) : undefined;
  if (!node.children) return isShortForm(node.field, node.desired) ? node.live : liveAsDeclared(node, names);
  if (node.live === undefined && node.verdict === "set") return undefined;
  return rebuild(node, (inner) => outputOf(inner, names));
}

/** What the server holds, less what belongs to others and may be secret. */
export function outputView(tree: Node, names: Names): ValueMap {
  return mapOf(outputOf(tree, names));
}

/** The top-level fields that the writes touch, each as it must be afterwards: others' parts are kept as they are. */
export function mergedView(tree: Node, writes: readonly Node[]): ValueMap {
  const written = new Set(writes);
  const view: View = (node) => {
    if (written.has(node)) return node.verdict === "remove" ? undefined : node.target;
    if (!node.children) return node.live;
    const { shape } = node.field;
    const position = new Map(Object.keys(node.live ?? {}).map((key, index) => [key, index]));
    const place = ({ liveSegment }: Node): number => position.get(String(liveSegment)) ?? position.size;
    const inLiveOrder = shape.kind === "list" ? node.children : node.children.toSorted((a, b) => place(a) - place(b));
    const merged = rebuild(node, view, inLiveOrder, (inner) => inner.liveSegment ?? inner.path.at(-1));
    return merged ?? (shape.kind === "leaf" || node.live === undefined ? undefined : fromEntries(shape, []));
  };
  const touched = new Set(writes.map(({ path }) => path[0]));
  return mapOf(rebuild(tree, (node) => (touched.has(node.path[0]) ? view(node) : undefined)));
}

/** What counts as applied after a failed update: the new value where the server took it, and else the old. */
export function reachedView(tree: Node): ValueMap {
  const view: View = (node) => {
    if (node.verdict === "set" || node.verdict === "remove") return node.lastApplied;
    if (node.verdict === "record" || !node.children) return node.desired;
    return node.desired === undefined && node.lastApplied === undefined ? undefined : rebuild(node, view);
  };
  return mapOf(view(tree));
}

/** The declared values, in the live side's spelling wherever the two mean the same. */
export function respelledView(tree: Node): ValueMap {
  const view: View = (node) => {
    if (node.desired === undefined || node.verdict === "unknown") return node.desired;
    if (node.children) return typeof node.desired === "object" ? rebuild(node, view) : node.desired;
    return node.equal && node.live !== undefined && same(node.target, node.desired) ? node.live : node.desired;
  };
  return mapOf(view(tree));
}
