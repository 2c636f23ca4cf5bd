import type { ParsedNode, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { InvalidValue } from "../errors";
import { escapeKey, isExactNumber } from "./exact";
import { mapInOrder } from "./key-order";
import { checkNesting, checkRepeats, checkSize, checkTextSize } from "./limits";
import { lineAt } from "./lines";
import { CORE_TAG, plainType, scalarValue, UNKNOWN_TAG } from "./pyyaml-scalars";
import { parseTree, scalarText } from "./pyyaml-syntax";
import { type RefuseAt, yaml } from "./pyyaml-tokens";
import type { Value, ValueMap } from "./value";

type Node = ParsedNode | null;

interface Key {
  /** The key as Python writes it in JSON. */
  name: string;
  /** For a key that is not text: the same for all that Python holds equal, such as 1, 1.0 and true. */
  identity?: string;
}

interface Entry extends Key {
  node: Node;
  value: Value;
}

function typedKey(value: Value): Key {
  if (typeof value === "string") return { name: escapeKey(value) };
  if (typeof value === "boolean") return { name: String(value), identity: value ? "1" : "0" };
  if (isExactNumber(value)) {
    const name = value.$number;
    return { name, identity: /[.e]/.test(name) ? String(BigInt(Number(name))) : name };
  }
  const tiny = typeof value === "number" && value !== 0 && Math.abs(value) < 1e-4;
  const name = tiny ? value.toExponential().replace(/e-(\d)$/, "e-0$1") : String(value);
  return { name, identity: name };
}

/** Ansible's own tags, which its JSON spells as a mapping of one key. */
const ANSIBLE_TAGS = new Map([
  ["!vault", "!vault"],
  ["!vault-encrypted", "!vault"],
  ["!unsafe", "!unsafe"],
]);

/** What single nodes of a document mean. */
interface Parts {
  valueOf(node: Node): Value;
  /** What `<<` brings in, given the node after it. */
  mergedBy(node: Node): ValueMap;
  /** Nothing for `<<`. */
  nameOf(key: Node): string | undefined;
}

export interface ReadYaml extends Parts {
  /** The whole. In a text with aliases it must be read before any part. */
  value(): Value;
  /** The text to which all offsets refer: without a byte order mark, and with line feeds. */
  readonly text: string;
  readonly tree: Node;
  readonly comments: readonly number[];
}

/** Turns a tree into a value. Aliases are read anew each time, on a budget, so the result shares no part. */
class Constructor {
  private readonly path: (string | number)[] = [];
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly open = new Set<ParsedNode>();
  private aliases = 0;
  private merges = 0;
  private unsafeDepth = 0;
  private repeatedNodes = 0;
  private repeatedBytes = 0;

  constructor(
    private readonly text: string,
    private readonly line: (offset: number) => number,
  ) {}

  value(given: Node): Value {
    return this.enter(given, (node) => {
      if (node === null) return null;
      const type = this.explicitType(node);
      if (type === "!vault" && !yaml().isScalar(node))
        this.refuse(node, "!vault takes the encrypted text, not a list or map");
      if (type !== "!unsafe") return this.typed(node, type);
      if (this.path.length === 0) this.refuse(node, "!unsafe cannot stand on the whole document; put it on the values");
      this.unsafeDepth++;
      const value = this.typed(node, yaml().isScalar(node) ? "str" : undefined);
      this.unsafeDepth--;
      return value;
    });
  }

  /** Reads a part of the tree once more, after the whole. Its anchors are then known, as they are behind an alias. */
  private again<T>(read: () => T): T {
    [this.aliases, this.repeatedNodes, this.repeatedBytes] = [1, 0, 0];
    return read();
  }

  readonly parts: Parts = {
    valueOf: (node) => this.again(() => this.value(node)),
    mergedBy: (node) => this.again(() => mapInOrder(this.merged(node, true).map(({ name, value }) => [name, value]))),
    nameOf: (node) => {
      const key = this.again(() => this.key(node));
      return key === "merge" ? undefined : key.name;
    },
  };

  private typed(node: ParsedNode, type: string | undefined): Value {
    if (yaml().isScalar(node)) {
      const value = this.scalar(node, type);
      return this.unsafeDepth > 0 && typeof value === "string" ? { __ansible_unsafe: value } : value;
    }
    checkNesting(this.path.length + 1);
    if (yaml().isMap(node) && (type ?? "map") === "map") return this.map(node);
    if (!yaml().isSeq(node)) return this.refuse(node, UNKNOWN_TAG);
    if ((type ?? "seq") === "seq") return this.list(node, (item) => this.value(item));
    if (type === "omap" || type === "pairs") return this.list(node, (item) => this.pair(item));
    return this.refuse(node, UNKNOWN_TAG);
  }

  private refuse(node: Node, reason: string): never {
    throw new InvalidValue(`line ${this.line(node?.range[0] ?? 0)}: ${reason}`, [...this.path]);
  }

  private at<T>(step: string | number, read: () => T): T {
    this.path.push(step);
    const result = read();
    this.path.pop();
    return result;
  }

  private repeat(nodes: number, bytes: number): void {
    this.repeatedNodes += nodes;
    this.repeatedBytes += bytes;
    checkRepeats(this.repeatedNodes);
    checkSize(this.repeatedBytes);
  }

  /** Reads a node, or the one that it is an alias of. Every node passes here, in the order of the text. */
  private enter<T>(node: Node, read: (node: Node) => T): T {
    if (yaml().isAlias(node)) {
      const target = this.anchors.get(node.source);
      if (!target) this.refuse(node, "an alias has no anchor before it; define the anchor, or quote the value");
      if (this.open.has(target)) this.refuse(node, "an alias stands inside its own anchor; remove the circle");
      this.aliases++;
      const result = this.enter(target, read);
      this.aliases--;
      return result;
    }
    if (this.aliases > 0) this.repeat(1, yaml().isScalar(node) ? node.source.length : 0);
    if (!node?.anchor || this.aliases > 0) return read(node);
    if (this.anchors.has(node.anchor)) this.refuse(node, "an anchor name is defined twice; rename one");
    this.anchors.set(node.anchor, node);
    this.open.add(node);
    const result = read(node);
    this.open.delete(node);
    return result;
  }

  private explicitType({ tag }: ParsedNode): string | undefined {
    if (tag === undefined || tag === "!") return undefined;
    return tag.startsWith(CORE_TAG) ? tag.slice(CORE_TAG.length) : (ANSIBLE_TAGS.get(tag) ?? "unknown");
  }

  private scalarType(node: Scalar.Parsed): string {
    if (node.tag === "!" && node.source.endsWith("\n"))
      this.refuse(node, "a bare tag on lines of text is ambiguous; remove it");
    return this.explicitType(node) ?? (node.type === "PLAIN" || node.tag === "!" ? plainType(node.source) : "str");
  }

  private scalar(node: Scalar.Parsed, type: string = this.scalarType(node)): Value {
    return scalarValue(type, scalarText(node, this.text), (reason) => this.refuse(node, reason));
  }

  private list(node: YAMLSeq.Parsed, read: (item: Node) => Value): Value[] {
    return node.items.map((item, index) => this.at(index, () => read(item)));
  }

  private pair(given: Node): Value {
    return this.enter(given, (node) => {
      const pair = yaml().isMap(node) && node.items.length === 1 ? node.items[0] : undefined;
      if (!pair) return this.refuse(node, "an item of an ordered map must be one key with its value; split it");
      checkNesting(this.path.length + 1);
      return [this.at(0, () => this.value(pair.key)), this.at(1, () => this.value(pair.value))];
    });
  }

  private key(given: Node): Key | "merge" {
    return this.enter(given, (node) => {
      if (node === null) return typedKey(null);
      if (!yaml().isScalar(node)) {
        return this.refuse(node, "a list or map cannot be a key; if this is a template in braces, quote the value");
      }
      const type = this.scalarType(node);
      if (ANSIBLE_TAGS.has(type)) this.refuse(node, "a key cannot be encrypted or unsafe; put the tag on its value");
      return type === "merge" ? type : typedKey(this.scalar(node, type === "value" ? "str" : type));
    });
  }

  /** What `<<` brings in. Of a list of maps the first wins, so it comes last. */
  private merged(given: Node, listAllowed: boolean): Entry[] {
    checkNesting(++this.merges);
    const entries = this.enter(given, (node) => {
      if (yaml().isMap(node)) return this.entries(node);
      if (!listAllowed || !yaml().isSeq(node))
        return this.refuse(node, "only maps can be merged; give a map or a list of maps");
      return node.items
        .map((item) => this.merged(item, false))
        .reverse()
        .flat();
    });
    // Each further level of merging copies the entries again.
    if (--this.merges > 0) this.repeat(entries.length, 0);
    return entries;
  }

  /** The entries of a map in the order of assignment: merged ones first, so that its own win. */
  private entries(node: YAMLMap.Parsed): Entry[] {
    const merged: Entry[][] = [];
    const own: Entry[] = [];
    for (const pair of node.items) {
      const key = this.key(pair.key);
      if (key === "merge") merged.push(this.merged(pair.value, true));
      else {
        const { name, identity } = key;
        own.push({ name, identity, node: pair.key, value: this.at(name, () => this.value(pair.value)) });
      }
    }
    return merged.length === 0 ? own : merged.flat().concat(own);
  }

  private map(node: YAMLMap.Parsed): ValueMap {
    const values = new Map<string, Value>();
    const names = new Map<string, string>();
    const typedNames = new Set<string>();
    for (const entry of this.entries(node)) {
      const { identity } = entry;
      // Python keeps the first spelling of a key, and the last value.
      const name = identity === undefined ? entry.name : (names.get(identity) ?? entry.name);
      if (values.has(name) && typedNames.has(name) === (identity === undefined)) {
        this.at(name, () =>
          this.refuse(entry.node, "two keys differ only in their quotes, and are one in JSON; rename one"),
        );
      }
      if (identity !== undefined) {
        names.set(identity, name);
        typedNames.add(name);
      }
      values.set(name, entry.value);
    }
    return mapInOrder([...values]);
  }
}

/**
 * Reads YAML as PyYAML's `safe_load` does, with keys as Python then writes them in JSON. What JSON cannot express is
 * refused, and so are the few spellings that cannot be read with certainty. Ansible's `!vault` and `!unsafe` take the
 * form that Ansible gives them in JSON.
 * @param firstLine the number that messages give to the first line
 */
export function parsePyYaml(source: string, firstLine = 1): Value {
  return readPyYaml(source, firstLine).value();
}

/** The same, with where each part stands in the text. */
export function readPyYaml(source: string, firstLine = 1): ReadYaml {
  checkTextSize(source);
  const text = source.replace(/^\ufeff/, "").replace(/\r\n?|\u0085/g, "\n");
  const line = (offset: number): number => firstLine - 1 + lineAt(text, offset);
  const refuse: RefuseAt = (offset, reason) => {
    throw new InvalidValue(`line ${line(offset)}: ${reason}`);
  };
  const comments: number[] = [];
  const tree = parseTree(text, refuse, comments);
  const builder = new Constructor(text, line);
  return { ...builder.parts, value: () => builder.value(tree), text, tree, comments };
}
