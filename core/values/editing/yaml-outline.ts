import type { Alias, Pair, ParsedNode, YAMLMap } from "yaml";
import { mapOf } from "../map-of";
import { readPyYaml } from "../pyyaml";
import { yaml } from "../pyyaml-tokens";
import type { ValueMap } from "../value";
import type { Entry, Mapping, Outline, Span } from "./outline";
import { flowYaml } from "./yaml-writer";

type Item = Pair<ParsedNode, ParsedNode | null>;

/** How many of the ascending offsets lie before this one. */
function countBefore(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] as number) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The node with which this one ends. The range of a block collection takes in the comments after it. */
function lastIn(node: ParsedNode): ParsedNode {
  const last = yaml().isCollection(node) && !node.flow ? (node.items.at(-1) as ParsedNode | Item) : undefined;
  return last ? lastIn(yaml().isPair(last) ? (last.value ?? last.key) : last) : node;
}

/**
 * @param source trimmed, as the server stores it
 * @param known its value, which then need not be held twice
 */
export function yamlOutline(source: string, known?: ValueMap): Outline {
  const { isAlias, isMap, isScalar, visit } = yaml();
  const read = readPyYaml(source);
  const whole = known && !source.includes("*") ? known : mapOf(read.value());
  const lineEnd = /\r\n?|\n/.exec(source)?.[0] ?? "\n";
  const text = source + lineEnd;
  // The tree's offsets are into text without a byte order mark, and with one character for each line end.
  const lines = `${read.text.replace(/[\u2028\u2029]/g, "\n")}\n`;
  const mark = text.startsWith("\ufeff") ? 1 : 0;
  const pairs = Array.from(text.matchAll(/\r\n/g), ({ index }, earlier) => index - earlier - mark);
  const inText = (offset: number): number => offset + mark + countBefore(pairs, offset);
  const span = (start: number, end: number): Span => ({ start: inText(start), end: inText(end) });

  function skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return from + (pattern.exec(lines)?.[0].length ?? 0);
  }
  function nextToken(from: number): number {
    let at = skip(/[ \n,]*/y, from);
    while (lines[at] === "#") at = skip(/.*[ \n,]*/y, at);
    return at;
  }
  const lineStart = (offset: number): number => (offset === 0 ? 0 : lines.lastIndexOf("\n", offset - 1) + 1);

  function mappingOf({ flow, items, range }: YAMLMap.Parsed): Mapping {
    const first = flow ? range[0] + 1 : lineStart(range[0]);
    let end = first;
    const entries = items.map(({ key, value }): Entry => {
      const start = flow ? nextToken(end) : lineStart(nextToken(end));
      const colon = skip(/ */y, key.range[1]);
      const afterColon = lines[colon] === ":" ? colon + 1 : undefined;
      const last = lastIn(value ?? key);
      const isBlockText = isScalar(last) && last.type?.startsWith("BLOCK");
      let valueEnd = last.range[1];
      end = flow ? valueEnd : lines.indexOf("\n", valueEnd - 1) + 1;
      while (valueEnd > (afterColon ?? start) && /[ \n]/.test(lines.charAt(valueEnd - 1))) valueEnd--;
      const name = read.nameOf(key);
      // A spread would make each entry several times as large.
      return {
        start: inText(start),
        end: inText(end),
        name,
        afterColon: afterColon && inText(afterColon),
        value: span(Math.min(nextToken(afterColon ?? valueEnd), valueEnd), valueEnd),
        blockText: isBlockText ? (last.range[1] >= read.text.length ? "open" : "closed") : undefined,
        mapping: () => (isMap(value) && !value.tag ? mappingOf(value) : undefined),
        merged: name === undefined ? () => read.mergedBy(value) : undefined,
      };
    });
    const indent = flow ? undefined : lines.slice(first, skip(/ */y, first));
    return { ...span(first, flow ? range[1] - 1 : end), indent, entries };
  }

  /** Keys go at the end of a document that has none, or else in place of its `null`. */
  function emptyRoot(): Mapping {
    const marker = lines.search(/^\.\.\.(?!\S)/m);
    const end = marker < 0 ? lines.length : marker;
    return { ...span(end, end), indent: "", entries: [] };
  }

  const { tree } = read;
  if (isScalar(tree) && tree.source !== "") {
    const word = span(tree.range[0], tree.range[1]);
    return yamlOutline((source.slice(0, word.start) + source.slice(word.end)).trim());
  }
  const commentStarts = read.comments.map(inText);
  return {
    syntax: "yaml",
    text,
    lineEnd,
    value: whole,
    root: isMap(tree) ? mappingOf(tree) : emptyRoot(),
    commentsIn: ({ start, end }) =>
      read.comments
        .slice(countBefore(commentStarts, start), countBefore(commentStarts, end))
        .map((at) => lines.slice(at, lines.indexOf("\n", at))),
    withoutAliasesTo(spans) {
      const starts = spans.map(({ start }) => start);
      const anchors = new Set<string>();
      const aliases: Alias.Parsed[] = [];
      visit(tree, {
        Node(_, node) {
          const at = inText(node.range?.[0] ?? 0);
          if (isAlias(node)) anchors.has(node.source) && aliases.push(node as Alias.Parsed);
          else if (node.anchor && at < (spans[countBefore(starts, at + 1) - 1]?.end ?? 0)) anchors.add(node.anchor);
        },
      });
      let copied = 0;
      const parts = aliases.map((alias) => {
        const { start, end } = span(alias.range[0], alias.range[1]);
        const part = source.slice(copied, start) + flowYaml(read.valueOf(alias));
        copied = end;
        return part;
      });
      return parts.join("") + source.slice(copied);
    },
  };
}
