import { type Document, isAlias, isMap, isScalar, isSeq, type Node, parseDocument, visit, type YAMLMap } from "yaml";
import { dumpPython, PythonError, type PyValue } from "./variables-python";
import { EQUALS, MERGE, notSerializable, PREFIX, type Resolved, resolvePlain, SCALAR_TAGS } from "./variables-tags";

/** Where the real server would run out of memory or time on aliases, the simulator fails instead. */
const MOST_NODES = 20_000_000;

/** An error as PyYAML prints it, with the offending line. */
function marked(problem: string, text: string, offset: number): PythonError {
  const before = text.slice(0, offset).split("\n");
  const column = (before.at(-1) ?? "").length;
  const from = Math.max(0, column - 32);
  const line = (text.slice(offset - column).split("\n", 1)[0] ?? "").slice(from, column + 37);
  const place = `in "<unicode string>", line ${before.length}, column ${column + 1}`;
  return new PythonError("syntax", `${problem}\n  ${place}:\n    ${line}\n    ${" ".repeat(column - from)}^`);
}

/** PyYAML lets brackets and quotes continue at any column, so lines that `yaml` finds too shallow are pushed right. */
function parse(source: string): { document: Document; text: string } {
  for (let text = source; ; ) {
    const document = parseDocument(text, {
      schema: "failsafe",
      customTags: SCALAR_TAGS,
      resolveKnownTags: false,
      merge: false,
      uniqueKeys: false,
      prettyErrors: false,
    });
    const errors = document.errors.filter((error) => !/^Comments must be separated/.test(error.message));
    const [first] = errors;
    if (!first) return { document, text };
    const cut = errors.find((error) => /sufficiently indented|Missing closing/.test(error.message))?.pos[0];
    const shallow = cut === undefined || cut >= text.length ? null : /(?<=\n)(?!(?:---|\.\.\.)(?:\s|$)) *\S/g;
    if (shallow) shallow.lastIndex = text.lastIndexOf("\n", cut) + 1;
    const at = shallow?.exec(text)?.index;
    if (at === undefined || text.startsWith(" ".repeat(256), at)) throw marked(first.message, text, first.pos[0]);
    text = `${text.slice(0, at)}${" ".repeat(256)}${text.slice(at)}`;
  }
}

/** Refuses what only PyYAML's scanner and composer refuse, and finds the node behind each alias. */
function scan(document: Document, text: string): Map<Node, Node> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Node, Node>();
  const literal: [number, number][] = [];
  visit(document, {
    Pair(_, { key, value }) {
      const [start, end] = (key as Node | null)?.range ?? [0, 0];
      const explicit = /\?\s*$/.test(text.slice(Math.max(0, start - 300), start));
      if (value && !explicit && (start === end ? !(key as Node | null)?.tag : text.slice(start, end).includes("\n"))) {
        throw marked("could not find expected ':'", text, start);
      }
    },
    Node(_, node, path) {
      const [start, end] = node.range ?? [0, 0];
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (!target) throw marked(`found undefined alias '${node.source}'`, text, start);
        if (path.includes(target)) throw new PythonError("not serializable", "Circular reference detected");
        targets.set(node, target);
      } else if (node.anchor) {
        if (anchors.has(node.anchor)) throw marked(`found duplicate anchor '${node.anchor}'`, text, start);
        if (/[^\w-]/.test(node.anchor)) throw marked("expected alphabetic or numeric character", text, start);
        anchors.set(node.anchor, node);
      }
      if (!isScalar(node)) return;
      // `yaml` supplies the line end that the last line of a block scalar lacks.
      if (node.type?.startsWith("BLOCK") && end === text.length) node.value = String(node.value).replace(/\n$/, "");
      if (node.type !== "PLAIN") literal.push([start, end]);
      else if (node.source?.includes("?") && path.some((parent) => (isMap(parent) || isSeq(parent)) && parent.flow)) {
        throw marked("expected ',' or a closing bracket, but got '?'", text, start);
      }
    },
  });
  let from = 0;
  for (const [start, end] of [...literal, [text.length, text.length] as const]) {
    const tab = [...text.slice(from, start).matchAll(/(?<!\S)#[^\n]*|\t/g)].find(([found]) => found === "\t");
    if (tab) throw marked("found character '\\t' that cannot start any token", text, from + tab.index);
    from = end;
  }
  return targets;
}

function construct(document: Document, text: string): PyValue {
  const targets = scan(document, text);
  let nodes = 0;
  const follow = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);
  const refuse = (problem: string, node: unknown): PythonError =>
    marked(problem, text, (node as Node)?.range?.[0] ?? 0);
  const noConstructor = (tag: string | undefined, node: unknown): PythonError =>
    refuse(`could not determine a constructor for the tag '${tag}'`, node);

  function resolve(given: unknown): Resolved {
    if (++nodes > MOST_NODES) throw new PythonError("crash", "out of memory");
    const node = follow(given);
    if (isScalar(node)) {
      if (node.tag === "!") return resolvePlain(String(node.source));
      const known = node.tag === `${PREFIX}str` || SCALAR_TAGS.some(({ tag }) => tag === node.tag);
      return node.tag && !known ? noConstructor(node.tag, node) : (node.value as Resolved);
    }
    if (!isMap(node) && !isSeq(node)) return null;
    const type = node.tag === "!" ? undefined : node.tag?.replace(PREFIX, "");
    if (isMap(node) && type === "set") return notSerializable("set");
    if (isMap(node) && (type ?? "map") === "map") return dict(node);
    if (isSeq(node) && (type ?? "seq") === "seq") return node.items.map(value);
    if (isSeq(node) && (type === "omap" || type === "pairs")) return node.items.map(tuple);
    return noConstructor(node.tag, node);
  }

  function value(node: unknown): PyValue {
    const resolved = resolve(node);
    if (resolved instanceof PythonError) throw resolved;
    if (typeof resolved === "symbol") throw noConstructor(PREFIX + resolved.description, node);
    return resolved;
  }

  function tuple(given: unknown): PyValue {
    const node = follow(given);
    if (!isMap(node) || node.items.length !== 1) throw refuse("expected a single mapping item", node);
    return node.items.flatMap((pair) => [value(pair.key), value(pair.value)]);
  }

  /** The pairs in the order of assignment: merged ones first, so that own keys win. */
  function flatten(node: unknown): YAMLMap["items"] {
    if (!isMap(node)) throw refuse("expected a mapping or list of mappings for merging", node);
    const merges = new Set(node.items.filter((pair) => resolve(pair.key) === MERGE));
    const sources = [...merges].flatMap((pair) => {
      const source = follow(pair.value);
      return isSeq(source) ? source.items.map(follow).reverse() : [source];
    });
    return [...sources.flatMap(flatten), ...node.items.filter((pair) => !merges.has(pair))];
  }

  function dict(node: YAMLMap): PyValue {
    const result = new Map<string, PyValue>();
    // 1, 1.0 and true are one key to Python, which keeps the first spelling.
    const numeric = new Map<string, string>();
    for (const pair of flatten(node)) {
      const key = resolve(pair.key) === EQUALS ? "=" : value(pair.key);
      if (typeof key === "object" && key !== null) throw refuse("found unhashable key", pair.key);
      let name = typeof key === "string" ? key : dumpPython(key);
      if (typeof key !== "string" && key !== null) {
        const hash = String(typeof key === "number" && !Number.isInteger(key) ? key : BigInt(key));
        name = numeric.get(hash) ?? name;
        numeric.set(hash, name);
      }
      result.set(name, value(pair.value));
    }
    return result;
  }

  return value(document.contents);
}

/** `yaml.safe_load()`, followed by the server's check that the result can be written as JSON. */
export function loadYaml(source: string): PyValue {
  const bad = /[^\t\n\r -~\u0085\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.exec(source);
  if (bad) {
    const code = bad[0].charCodeAt(0).toString(16).padStart(4, "0");
    const problem = `unacceptable character #x${code}: special characters are not allowed`;
    throw new PythonError("syntax", `${problem}\n  in "<unicode string>", position ${bad.index}`);
  }
  // U+2028 and U+2029 end a line. Inside a scalar PyYAML keeps them, which is what `yaml` does with any character.
  const lines = source.replace(/\r\n?|\u0085|[\u2028\u2029](?=[\w-]+:(?:\s|$))/g, "\n");
  const { document, text } = parse(lines.replace(/^\ufeff/, ""));
  return construct(document, text);
}
