import { lazy } from "../lazy";
import { below, child, type Path, type Segment } from "../values/path";
import { same } from "../values/same";
import { hasUnknown, UNKNOWN } from "../values/unknown";
import { isMap, type Value, type ValueMap } from "../values/value";
import { type Branch, entriesOf } from "./entries";
import { type Field, innerField, type Leaf, type Names, type Traits, UNREPORTED } from "./field";

/**
 * What one place needs:
 * - `same`: nothing.
 * - `note`: no write, but the state must learn of it, as when a key is claimed or released.
 * - `set`, `remove`: a write.
 * - `unknown`: possibly a write.
 */
export type Verdict = "same" | "note" | "set" | "remove" | "unknown";

/** One place in a resource, seen three ways. */
export interface Node {
  readonly field: Field;
  readonly traits: Traits;
  readonly path: Path;
  /** Identifies the place across comparisons, whatever the order of members. */
  readonly id: string;
  /** What the program declares. */
  readonly want: Value | undefined;
  /** What it declared when it was last applied. */
  readonly had: Value | undefined;
  /** What the server holds. For a value that it does not tell, what was last applied. */
  live: Value | undefined;
  /** The key or index under which the server holds it. */
  readonly liveSegment: Segment | undefined;
  /** An entry that nobody declared, in a collection that is ours whole. */
  readonly extra: boolean;
  unreported: boolean;
  verdict: Verdict;
  /** The value to write, for the verdict `set`. */
  target?: Value;
  /** Whether the server holds the declared value. */
  equal?: boolean;
  dormant?: string;
  children?: Node[];
}

export interface Comparison {
  readonly want: ValueMap;
  readonly had: ValueMap;
  readonly live: ValueMap;
  readonly names: Names;
  /** Collections that are ours whole. */
  readonly exclusive?: readonly Path[];
  /** Places that keep whatever the server holds. */
  readonly ignored?: readonly Path[];
  /** Leaves out the places that are not ours. They never differ, and only views of the whole object need them. */
  readonly oursOnly?: boolean;
}

interface Reach {
  readonly ignored: readonly Path[];
  readonly exclusive: readonly Path[];
  /** What becomes of this place if the program drops it. */
  readonly dropped: "remove" | "release" | "clear";
}

export function leavesEqual(leaf: Leaf, a: Value | undefined, b: Value | undefined, names: Names): boolean {
  if (a === undefined || b === undefined) return a === b;
  return a === b || same(leaf.canonical?.(a, names) ?? a, leaf.canonical?.(b, names) ?? b);
}

/** `over` laid on `base`, key by key. */
export function overlay(base: ValueMap, over: ValueMap): ValueMap {
  const merged = Object.entries(over).map(([key, value]) => {
    const under = child(base, key);
    return [key, isMap(under) && isMap(value) ? overlay(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}

const isWhole = (patterns: readonly Path[]): boolean => patterns.some((pattern) => pattern.length === 0);

/** The declared value, with the server's in each ignored place inside it. */
function sparing(want: Value | undefined, live: Value | undefined, ignored: readonly Path[]): Value | undefined {
  if (isWhole(ignored)) return live;
  if (ignored.length === 0 || typeof want !== "object" || want === null) return want;
  const at = (segment: Segment): Value | undefined =>
    sparing(child(want, segment), child(live, segment), below(ignored, segment));
  if (Array.isArray(want)) return want.map((item, index) => at(index) ?? item);
  const entries = Object.keys({ ...want, ...(isMap(live) && live) }).map((key) => [key, at(key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function inherit(outer: Traits, { options }: Field): Traits {
  const { secret = outer.secret, onChange = outer.onChange, dormant = outer.dormant, role = outer.role } = options;
  return { secret, onChange, dormant, role };
}

/** The one walk that decides, place by place, what differs and whose it is. */
export function compare(root: Field, comparison: Comparison): Node {
  const { names } = comparison;
  const after = lazy(() => overlay(comparison.live, comparison.want));

  function judgeDeclared(node: Node, leaf: Leaf, want: Value, reach: Reach): Verdict {
    const { had, traits } = node;
    if (hasUnknown(want)) return "unknown";
    node.target = reach.ignored.length === 0 ? want : sparing(want, node.live, reach.ignored);
    const live = node.live === undefined && reach.dropped === "clear" && !node.unreported ? leaf.cleared : node.live;
    node.equal = leavesEqual(leaf, node.target, live, names);
    node.dormant = traits.dormant?.(after());
    if (node.equal) return had === undefined ? "note" : "same";
    if (node.dormant !== undefined) return leavesEqual(leaf, want, had, names) ? "same" : "note";
    return traits.role === "order" && want !== true ? "note" : "set";
  }

  function judgeDropped(node: Node, reach: Reach): Verdict {
    const { shape } = node.field;
    if (node.had === undefined && !node.extra) return "same";
    if (node.live === undefined || node.traits.dormant?.(after()) !== undefined) return "note";
    if (reach.dropped === "remove") return "remove";
    if (reach.dropped === "release" || shape.kind !== "leaf" || shape.cleared === undefined) return "note";
    node.target = shape.cleared;
    return leavesEqual(shape, node.live, shape.cleared, names) ? "note" : "set";
  }

  function judge(node: Node, reach: Reach): Verdict {
    const { want, had, live, field } = node;
    const { shape } = field;
    if (shape.kind === "leaf") {
      return want === undefined ? judgeDropped(node, reach) : judgeDeclared(node, shape, want, reach);
    }
    const isEntry = reach.dropped !== "clear";
    const isOurs = want !== undefined || had !== undefined || node.extra;
    const isDropped = isOurs && want === undefined && (isEntry || shape.kind === "list");
    node.children = descend(node, shape, reach);
    if (want === UNKNOWN || (shape.kind === "members" && Array.isArray(want) && want.includes(UNKNOWN)))
      return "unknown";
    if (isDropped) return judgeDropped(node, reach);
    node.target = want;
    if (want !== undefined && live === undefined && isEntry) return hasUnknown(want) ? "unknown" : "set";
    return shape.kind === "list" && want !== undefined && had === undefined && same(want, []) ? "note" : "same";
  }

  function descend(node: Node, shape: Branch, reach: Reach): Node[] {
    const wants = entriesOf(shape, node.want, names);
    const hads = entriesOf(shape, node.had, names);
    const lives = entriesOf(shape, node.live, names);
    const whole = shape.kind === "list" ? node.want !== undefined : shape.kind !== "object" && isWhole(reach.exclusive);
    const dropped =
      shape.kind === "object" ? "clear" : shape.kind === "members" && shape.releases ? "release" : "remove";
    const others = comparison.oursOnly && !whole && reach.exclusive.length === 0 ? [] : lives.keys();
    return [...new Set([...wants.keys(), ...hads.keys(), ...others])].map((key) => {
      const [want, had, live] = [wants.get(key), hads.get(key), lives.get(key)];
      const segment = (want ?? had ?? live)?.segment ?? key;
      const typed = shape.kind === "map" ? shape.itemFor?.(String(segment), names) : undefined;
      const field = typed ?? innerField(node.field, segment) ?? node.field;
      const inner: Node = {
        field,
        traits: inherit(node.traits, field),
        path: [...node.path, segment],
        id: `${node.id}${key}\u0000`,
        want: want?.value,
        had: had?.value,
        live: live?.value,
        liveSegment: live?.segment,
        extra: whole && !want && !had,
        unreported: node.unreported,
        verdict: "same",
      };
      const exclusive = isWhole(reach.exclusive) ? [] : below(reach.exclusive, segment);
      return visit(inner, { ignored: below(reach.ignored, segment), exclusive, dropped });
    });
  }

  function visit(node: Node, reach: Reach): Node {
    const { role } = node.traits;
    if (role !== undefined || node.live === UNREPORTED) {
      node.live = node.had;
      node.unreported = true;
    }
    const { shape } = node.field;
    if (node.live === null && !(shape.kind === "leaf" && shape.takesNull)) node.live = undefined;
    const verdict = judge(node, reach);
    const isQuiet = role === "createOnly" || isWhole(reach.ignored);
    node.verdict = isQuiet ? "same" : role === "local" && verdict !== "same" ? "note" : verdict;
    return node;
  }

  const { want, had, live, ignored = [], exclusive = [] } = comparison;
  const place = { path: [], id: "", liveSegment: undefined, extra: false, unreported: false };
  return visit(
    { ...place, field: root, traits: {}, want, had, live, verdict: "same" },
    { ignored, exclusive, dropped: "clear" },
  );
}

/** The outermost places for which `test` holds. */
export function find(node: Node, test: (node: Node) => boolean): Node[] {
  return test(node) ? [node] : (node.children?.flatMap((inner) => find(inner, test)) ?? []);
}

export function changesIn(tree: Node): Node[] {
  return find(tree, ({ verdict }) => verdict !== "same");
}

export function writesIn(tree: Node): Node[] {
  return changesIn(tree).filter(({ verdict }) => verdict !== "note");
}

/** Whether the program still asks for what it asked last time, so that the difference is the server's doing. */
export function isOutsideChange({ field: { shape }, want, had, extra }: Node, names: Names): boolean {
  return extra || (shape.kind === "leaf" ? leavesEqual(shape, want, had, names) : same(want, had));
}

/** Whether the server no longer holds what was last applied. */
export function hasDrifted({ field: { shape }, had, live, extra }: Node, names: Names): boolean {
  if (extra || had === undefined) return extra;
  return shape.kind === "leaf" ? !leavesEqual(shape, had, live, names) : live === undefined;
}
