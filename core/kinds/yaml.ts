import type { ParsedNode, Scalar, YAMLMap } from "yaml";
import { checkNesting, checkRepeats, checkSize } from "../values/limits";
import { lineAt } from "../values/lines";
import { CORE_TAG } from "../values/pyyaml-scalars";
import { compose, scalarText } from "../values/pyyaml-syntax";
import { type RefuseAt, yaml } from "../values/pyyaml-tokens";
import { shallowTokens } from "../values/yaml-limits";
import { invalid } from "./data";
import { canonicalScalar, impliedTag, type Version } from "./yaml-scalars";

/** A node in canonical form, with what an alias or a merge of it needs. */
interface Read {
  readonly key: string;
  readonly nodes: number;
  readonly height: number;
  readonly entries?: ReadonlyMap<string, Read>;
  readonly items?: readonly Read[];
}

const MERGE = '<merge>"<<"';

function collection(key: string, inner: Iterable<Read>): Read {
  let nodes = 1;
  let height = 1;
  for (const read of inner) {
    nodes += read.nodes;
    height = Math.max(height, read.height + 1);
  }
  checkNesting(height);
  return { key, nodes, height };
}

class Reader {
  private readonly anchors = new Map<string, Read>();
  private repeatedNodes = 0;
  private repeatedBytes = 0;

  constructor(
    private readonly text: string,
    private readonly version: Version,
    private readonly refuse: RefuseAt,
  ) {}

  document(root: ParsedNode | null): string {
    this.anchors.clear();
    return this.read(root).key;
  }

  private read(node: ParsedNode | null): Read {
    if (node === null) return { key: canonicalScalar(`${CORE_TAG}null`, "", this.version), nodes: 1, height: 0 };
    if (yaml().isAlias(node)) {
      const target = this.anchors.get(node.source);
      if (!target) return this.refuse(node.range[0], "an alias has no finished anchor before it; define the anchor");
      this.repeatedNodes += target.nodes;
      this.repeatedBytes += target.key.length;
      checkRepeats(this.repeatedNodes);
      checkSize(this.repeatedBytes);
      return target;
    }
    if (node.anchor) this.anchors.delete(node.anchor);
    let read: Read;
    if (yaml().isScalar(node)) read = this.scalar(node);
    else {
      const isMap = yaml().isMap(node);
      read = isMap ? this.map(node) : this.list(node.items);
      const isUsual = !node.tag || node.tag === "!" || node.tag === CORE_TAG + (isMap ? "map" : "seq");
      if (!isUsual) read = { ...read, key: JSON.stringify(node.tag) + read.key };
    }
    if (node.anchor && !this.anchors.has(node.anchor)) this.anchors.set(node.anchor, read);
    return read;
  }

  private scalar(node: Scalar.Parsed): Read {
    const text = this.version === "1.1" ? scalarText(node, this.text) : node.source;
    const isPlain = node.type === "PLAIN";
    const tag = node.tag ?? (isPlain ? impliedTag(text, this.version) : `${CORE_TAG}str`);
    const key = canonicalScalar(tag === "!" ? `${CORE_TAG}str` : tag, text, this.version);
    // Whoever defines a tag may read `1` and `"1"` differently.
    const isForeign = tag !== "!" && !tag.startsWith(CORE_TAG);
    const mayDiffer = isForeign && isPlain && impliedTag(text, this.version) !== `${CORE_TAG}str`;
    return { key: mayDiffer ? `?${key}` : key, nodes: 1, height: 0 };
  }

  private list(nodes: readonly ParsedNode[]): Read {
    const items = nodes.map((item) => this.read(item));
    return { ...collection(`[${items.map(({ key }) => key).join()}]`, items), items };
  }

  private map(node: YAMLMap.Parsed): Read {
    const entries = new Map<string, Read>();
    for (const pair of node.items) {
      const { key } = this.read(pair.key);
      if (entries.has(key)) this.refuse((pair.key ?? node).range[0], "a key is repeated; keep one");
      entries.set(key, this.read(pair.value));
    }
    const merged = this.version === "1.1" ? entries.get(MERGE) : undefined;
    if (merged) {
      entries.delete(MERGE);
      for (const source of merged.items ?? [merged]) {
        const inherited = source.entries ?? this.refuse(node.range[0], "only maps can be merged");
        for (const [key, value] of inherited) if (!entries.has(key)) entries.set(key, value);
      }
    }
    const members = Array.from(entries, ([key, value]) => `${key}:${value.key}`);
    return { ...collection(`{${members.sort().join()}}`, entries.values()), entries };
  }
}

/** Every document of a stream, in order. */
export function canonicalYaml(source: string, version: Version): string {
  const text = source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const refuse: RefuseAt = (offset, reason) => invalid(`line ${lineAt(text, offset)}: ${reason}`);
  const reader = new Reader(text, version, refuse);
  return compose(shallowTokens(text, refuse), refuse)
    .map(({ contents, directives: { yaml: stated }, range }) => {
      if (stated.explicit && stated.version !== version) refuse(range[0], `the document must be YAML ${version}`);
      return reader.document(contents);
    })
    .join("\n");
}
