// The library keeps every token until a document ends, and then builds its nodes: some 150 MB for each megabyte of text.
// So the finished items of a long list or map are taken from the parser as it goes, and kept as small nodes.
import type { CST, Pair, ParsedNode, YAMLMap, YAMLSeq } from "yaml";
import { lazy } from "../lazy";
import { checkValues } from "./limits";
import { yaml } from "./pyyaml-lexer";

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;
type Parsed = YAMLMap.Parsed | YAMLSeq.Parsed;
type Item = ParsedNode | Pair<ParsedNode, ParsedNode | null> | null;

/** The parser may still add to the last items. */
const UNFINISHED = 3;

const SHARED_TEXTS = 10_000;

/** A small node inherits its kind from one of the library's, and has only the parts that are read. */
const smallNodes = lazy(() => {
  const { Alias, Scalar, YAMLMap, YAMLSeq } = yaml();
  // Instances of a class are no larger than their members, unlike those of `Object.create`.
  const like = (node: object): (new () => object) => {
    class Small {
      declare start: number;
      declare end: number;

      get range(): number[] {
        return [this.start, this.end, this.end];
      }
    }
    Object.setPrototypeOf(Small.prototype, node);
    return Small;
  };
  return {
    Alias: like(new Alias("")),
    Plain: like(Object.assign(new Scalar(""), { type: Scalar.PLAIN })),
    Scalar: like(new Scalar("")),
    Map: like(new YAMLMap()),
    Seq: like(new YAMLSeq()),
    Pair: like(new (yaml().Pair)(null)),
  };
});

/** Until a list in brackets is closed, the parser holds each of its values as a key. */
function asListItem(item: CST.CollectionItem): CST.CollectionItem {
  const { start, key, sep, value } = item;
  const isPair = value || [...start, ...(sep ?? [])].some(({ type }) => /^(?:explicit-key|map-value)-ind$/.test(type));
  if (isPair || !sep) return item;
  return key
    ? { start, value: { ...key, end: [...((key as CST.FlowScalar).end ?? []), ...sep] } as CST.Token }
    : { start: [...start, ...sep] };
}

/** The composer takes an item to start where the last one ended, and would find its key too long after a gap. */
function markStart(item: CST.CollectionItem | undefined): void {
  const first = item?.key ?? item?.sep?.[0];
  if (first && item?.start.length === 0)
    item.start.push({ type: "space", offset: first.offset, indent: 0, source: "" });
}

function closed(token: Collection, items: CST.CollectionItem[]): Collection {
  if (token.type !== "flow-collection") return { ...token, items } as Collection;
  const isList = token.start.source === "[";
  const end = { ...token.start, type: isList ? "flow-seq-end" : "flow-map-end", source: isList ? "]" : "}" } as const;
  return { ...token, items: isList ? items.map(asListItem) : items, end: [end] };
}

export class Compactor {
  /** The items that were taken from after the first, by the offset of their collection's token and its type. */
  private readonly taken = new Map<string, Item[]>();
  private readonly texts = new Map<string, string>();
  private nodes = 0;

  /** @param compose builds the node of a collection, whose parts know their tokens */
  constructor(private readonly compose: (token: Collection) => ParsedNode | null) {}

  /** The first item stays with the parser, since only that one may lack a comma. */
  takeFinished(stack: readonly CST.Token[]): void {
    for (const token of stack) {
      if (!yaml().CST.isCollection(token) || token.items.length <= UNFINISHED + 1) continue;
      const items = token.items as CST.CollectionItem[];
      const batch = [...items.slice(0, 1), ...items.splice(1, items.length - UNFINISHED - 1)];
      markStart(items[1]);
      const taken = this.taken.get(keyOf(token)) ?? [];
      this.taken.set(keyOf(token), taken);
      for (const item of (this.compose(closed(token, batch)) as Parsed).items.slice(1)) taken.push(this.small(item));
    }
  }

  /** The whole tree, given that of what the parser kept. */
  restore(tree: ParsedNode | null): ParsedNode | null {
    return this.taken.size === 0 ? tree : (this.small(tree) as ParsedNode | null);
  }

  /** Keys and short values repeat, and one copy of each will do. */
  private shared(text: string): string {
    if (this.texts.size >= SHARED_TEXTS) this.texts.clear();
    const known = this.texts.get(text);
    if (known === undefined) this.texts.set(text, text);
    return known ?? text;
  }

  private small(item: Item): Item {
    if (item === null) return null;
    const { isAlias, isMap, isPair, isScalar } = yaml();
    const kinds = smallNodes();
    if (isPair(item))
      return Object.assign(new kinds.Pair(), { key: this.small(item.key), value: this.small(item.value) }) as Item;
    // A value has at most one key.
    checkValues(++this.nodes / 2);
    const isPlain = isScalar(item) && item.type === "PLAIN";
    const kind = isScalar(item)
      ? isPlain
        ? "Plain"
        : "Scalar"
      : isAlias(item)
        ? "Alias"
        : isMap(item)
          ? "Map"
          : "Seq";
    const node = new kinds[kind]() as Record<string, unknown>;
    [node.start, node.end] = item.range;
    if (isScalar(item) || isAlias(item)) node.source = this.shared(item.source);
    else {
      const kept = item.items.map((inner) => this.small(inner));
      const taken = item.srcToken && this.taken.get(keyOf(item.srcToken));
      node.items = taken ? kept.slice(0, 1).concat(taken, kept.slice(1)) : kept;
      if (item.flow) node.flow = true;
    }
    if (isScalar(item) && !isPlain) node.type = item.type;
    if (item.anchor) node.anchor = item.anchor;
    if (item.tag) node.tag = item.tag;
    return node as unknown as Item;
  }
}

const keyOf = ({ type, offset }: CST.Token): string => `${type} ${offset}`;
