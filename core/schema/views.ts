import { child } from "../values/path";
import { same } from "../values/same";
import { isMap, type Value, type ValueMap } from "../values/value";
import type { Node } from "./compare";
import { type Entry, fromEntries } from "./entries";
import type { Names } from "./field";

/** Stands for the value of an extra key, which may be someone else's password. */
export const NOT_SHOWN = "(not shown)";

type View = (node: Node, parent?: Node) => Value | undefined;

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
    const value = view(inner, node);
    if (value !== undefined) entries.push({ segment: segmentOf(inner) ?? "", value });
  }
  const isEmpty = entries.length === 0 && node.want === undefined;
  return isEmpty && !(shape.kind === "list" && node.live !== undefined) ? undefined : fromEntries(shape, entries);
}

const asMap = (value: Value | undefined): ValueMap => (isMap(value) ? value : {});

/** Whether the place is an entry whose value, unless it is ours, must not be kept or shown. */
export function isPrivate({ traits }: Node, parent: Node | undefined): boolean {
  const shape = parent?.field.shape;
  return (
    traits.secret === true || (shape?.kind === "map" && !shape.open) || (shape?.kind === "members" && !!shape.private)
  );
}

/** What stands for an extra entry that is private: enough to name it, and no more. */
function placeholder({ live }: Node, parent: Node | undefined): Value {
  const shape = parent?.field.shape;
  if (shape?.kind !== "members" || !shape.by) return NOT_SHOWN;
  return Object.fromEntries(shape.by.map((name) => [name, child(live, name) ?? null]));
}

/** The live value of a declared leaf: as the program spells it if they agree, and else in its notation. */
function liveAsDeclared({ field: { shape }, want, live, equal }: Node, names: Names): Value | undefined {
  if (equal) return want;
  if (live === undefined || want === undefined || shape.kind !== "leaf") return live;
  return shape.spell?.(live, want, names) ?? live;
}

/** What the server holds of what is ours. As inputs, it makes a preview show `live => declared`. */
export function ownedView(tree: Node, names: Names): ValueMap {
  const view: View = (node, parent) => {
    if (node.extra) return outputOf(node, parent, names);
    if (!node.children) {
      if (node.want === undefined) return undefined;
      return node.dormant === undefined ? liveAsDeclared(node, names) : node.want;
    }
    if (node.verdict === "set" || (node.want === undefined && node.field.shape.kind === "list")) return undefined;
    return rebuild(node, view);
  };
  return asMap(view(tree));
}

function outputOf(node: Node, parent: Node | undefined, names: Names): Value | undefined {
  if (node.want === undefined && isPrivate(node, parent)) return node.extra ? placeholder(node, parent) : undefined;
  if (!node.children) return liveAsDeclared(node, names);
  if (node.live === undefined && node.verdict === "set") return undefined;
  return rebuild(node, (inner) => outputOf(inner, node, names));
}

/** What the server holds, less what belongs to others and may be secret. */
export function outputView(tree: Node, names: Names): ValueMap {
  return asMap(outputOf(tree, undefined, names));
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
  return asMap(rebuild(tree, (node) => (touched.has(node.path[0]) ? view(node) : undefined)));
}

/** What counts as applied after a failed update: the new value where the server took it, and else the old. */
export function reachedView(tree: Node): ValueMap {
  const view: View = (node) => {
    if (node.verdict === "set" || node.verdict === "remove") return node.had;
    if (node.verdict === "note" || !node.children) return node.want;
    return node.want === undefined && node.had === undefined ? undefined : rebuild(node, view);
  };
  return asMap(view(tree));
}

/** The declared values, in the live side's spelling wherever the two mean the same. */
export function respelledView(tree: Node): ValueMap {
  const view: View = (node) => {
    if (node.want === undefined || node.verdict === "unknown") return node.want;
    if (node.children) return typeof node.want === "object" ? rebuild(node, view) : node.want;
    return node.equal && node.live !== undefined && same(node.target, node.want) ? node.live : node.want;
  };
  return asMap(view(tree));
}
