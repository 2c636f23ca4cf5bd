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
 * - `record`: no write, but the state must learn of it, as when a key is claimed or released.
 * - `set`, `remove`: a write.
 * - `unknown`: possibly a write.
 */
export type Verdict = "same" | "record" | "set" | "remove" | "unknown";

/** One place in a resource, seen three ways. */
export interface Node {
  readonly field: Field;
  readonly traits: Traits;
  readonly path: Path;
  /** Identifies the place across comparisons, whatever the order of members. */
  readonly id: string;
  /** What the program declares. */
  readonly desired: Value | undefined;
  /** What it declared when it was last applied. */
  readonly lastApplied: Value | undefined;
  /** What the server holds. For a value that it does not tell, what was last applied. */
  live: Value | undefined;
  /** The key or index under which the server holds it. */
  readonly liveSegment: Segment | undefined;
  /** The collection or block that it is part of. */
  readonly container: Branch | undefined;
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
  readonly desired: ValueMap;
  readonly lastApplied: ValueMap;
  readonly live: ValueMap;
  readonly names: Names;
  /** The names as they were for `lastApplied`. A member stays ours when its name passes to another object. */
  readonly formerNames?: Names | undefined;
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
  if (a === b || a === leaf.shortForm?.(b) || b === leaf.shortForm?.(a)) return true;
  return same(leaf.canonical?.(a, names) ?? a, leaf.canonical?.(b, names) ?? b);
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
export function sparing(
  desired: Value | undefined,
  live: Value | undefined,
  ignored: readonly Path[],
): Value | undefined {
  if (isWhole(ignored)) return live;
  if (ignored.length === 0 || typeof desired !== "object" || desired === null) return desired;
  const at = (segment: Segment): Value | undefined =>
    sparing(child(desired, segment), child(live, segment), below(ignored, segment));
  if (Array.isArray(desired)) return desired.map((item, index) => at(index) ?? item);
  const entries = Object.keys({ ...desired, ...(isMap(live) && live) }).map((key) => [key, at(key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function inherit(outer: Traits, { options }: Field): Traits {
  const { secret = outer.secret, onChange = outer.onChange, dormant = outer.dormant, role = outer.role } = options;
  return { secret, onChange, dormant, role, public: options.public ?? outer.public };
}

/** The one walk that decides, place by place, what differs and whose it is. */
export function compare(root: Field, comparison: Comparison): Node {
  const { names, formerNames = names } = comparison;
  const after = lazy(() => overlay(comparison.live, comparison.desired));

  function judgeDeclared(node: Node, leaf: Leaf, desired: Value, reach: Reach): Verdict {
    const { lastApplied, traits } = node;
    if (hasUnknown(desired)) return "unknown";
    node.target = reach.ignored.length === 0 ? desired : sparing(desired, node.live, reach.ignored);
    const live = node.live === undefined && reach.dropped === "clear" && !node.unreported ? leaf.cleared : node.live;
    node.equal = leavesEqual(leaf, node.target, live, names);
    node.dormant = traits.dormant?.(after());
    if (node.equal) return lastApplied === undefined ? "record" : "same";
    if (node.dormant !== undefined) return leavesEqual(leaf, desired, lastApplied, names) ? "same" : "record";
    return traits.role === "trigger" && desired !== true ? "record" : "set";
  }

  function judgeDropped(node: Node, reach: Reach): Verdict {
    const { shape } = node.field;
    if (node.lastApplied === undefined && !node.extra) return "same";
    if (node.live === undefined || node.traits.dormant?.(after()) !== undefined) return "record";
    if (reach.dropped === "remove") return "remove";
    if (reach.dropped === "release" || shape.kind !== "leaf") return "record";
    if (shape.cleared === undefined)
      return node.container?.kind === "object" && node.container.others ? "remove" : "record";
    node.target = shape.cleared;
    return leavesEqual(shape, node.live, shape.cleared, names) ? "record" : "set";
  }

  function judge(node: Node, reach: Reach): Verdict {
    const { desired, lastApplied, live, field } = node;
    const { shape } = field;
    if (shape.kind === "leaf") {
      return desired === undefined ? judgeDropped(node, reach) : judgeDeclared(node, shape, desired, reach);
    }
    const isEntry = reach.dropped !== "clear";
    const isOurs = desired !== undefined || lastApplied !== undefined || node.extra;
    const isDropped = isOurs && desired === undefined && (isEntry || shape.kind === "list");
    node.children = descend(node, shape, reach);
    if (desired === UNKNOWN || (shape.kind === "members" && Array.isArray(desired) && desired.includes(UNKNOWN)))
      return "unknown";
    if (isDropped) return judgeDropped(node, reach);
    node.target = desired;
    if (desired !== undefined && live === undefined && isEntry) return hasUnknown(desired) ? "unknown" : "set";
    return shape.kind === "list" && desired !== undefined && lastApplied === undefined && same(desired, [])
      ? "record"
      : "same";
  }

  function descend(node: Node, shape: Branch, reach: Reach): Node[] {
    const desiredEntries = entriesOf(shape, node.desired, names);
    const appliedEntries = entriesOf(shape, node.lastApplied, names, formerNames);
    const lives = entriesOf(shape, node.live, names);
    const whole =
      shape.kind === "list" ? node.desired !== undefined : shape.kind !== "object" && isWhole(reach.exclusive);
    const isKept = (member: Value | undefined): boolean =>
      shape.kind === "members" &&
      shape.releases === true &&
      !(whole && member !== undefined && shape.deletable?.(member, comparison));
    const deeper = reach.exclusive.filter((pattern) => pattern.length > 0);
    const others = comparison.oursOnly && !whole && reach.exclusive.length === 0 ? [] : lives.keys();
    return [...new Set([...desiredEntries.keys(), ...appliedEntries.keys(), ...others])].map((key) => {
      const [desired, lastApplied, live] = [desiredEntries.get(key), appliedEntries.get(key), lives.get(key)];
      const segment = (desired ?? lastApplied ?? live)?.segment ?? key;
      const typed = shape.kind === "map" ? shape.itemFor?.(String(segment), names) : undefined;
      const field = typed ?? innerField(node.field, segment) ?? node.field;
      const dropped = shape.kind === "object" ? "clear" : isKept(live?.value) ? "release" : "remove";
      const inner: Node = {
        field,
        traits: inherit(node.traits, field),
        path: [...node.path, segment],
        id: `${node.id}${key}\u0000`,
        desired: desired?.value,
        lastApplied: lastApplied?.value,
        live: live?.value,
        liveSegment: live?.segment,
        container: shape,
        extra: whole && dropped !== "release" && !desired && !lastApplied,
        unreported: node.unreported,
        verdict: "same",
      };
      const exclusive = below(deeper, segment);
      return visit(inner, { ignored: below(reach.ignored, segment), exclusive, dropped });
    });
  }

  function visit(node: Node, reach: Reach): Node {
    const { role } = node.traits;
    if (role !== undefined || node.live === UNREPORTED) {
      node.live = node.lastApplied;
      node.unreported = true;
    }
    const { shape } = node.field;
    if (node.live === null && !(shape.kind === "leaf" && shape.takesNull)) node.live = undefined;
    const verdict = judge(node, reach);
    const isQuiet = role === "createOnly" || isWhole(reach.ignored);
    node.verdict = isQuiet ? "same" : role === "local" && verdict !== "same" ? "record" : verdict;
    return node;
  }

  const { desired, lastApplied, live, ignored = [], exclusive = [] } = comparison;
  const place = { path: [], id: "", liveSegment: undefined, container: undefined, extra: false, unreported: false };
  return visit(
    { ...place, field: root, traits: {}, desired, lastApplied, live, verdict: "same" },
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
  return changesIn(tree).filter(({ verdict }) => verdict !== "record");
}

/** Whether the program still asks for what it asked last time, so that the difference is the server's doing. */
export function isOutsideChange({ field: { shape }, desired, lastApplied, extra }: Node, names: Names): boolean {
  return (
    extra || (shape.kind === "leaf" ? leavesEqual(shape, desired, lastApplied, names) : same(desired, lastApplied))
  );
}

/** Whether the server no longer holds what was last applied. */
export function hasDrifted({ field: { shape }, lastApplied, live, extra }: Node, names: Names): boolean {
  if (extra || lastApplied === undefined) return extra;
  return shape.kind === "leaf" ? !leavesEqual(shape, lastApplied, live, names) : live === undefined;
}
