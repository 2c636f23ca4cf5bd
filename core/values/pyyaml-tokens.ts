import type { CST } from "yaml";
import { checkNesting } from "./limits";
import { isClosed, lex, yaml } from "./pyyaml-lexer";

export { yaml };

/** Refuses the document for a fault at an offset of its text. */
export type RefuseAt = (offset: number, reason: string) => never;

const SEPARATOR = /[\u2028\u2029]/g;

export const TAB = "a tab is allowed only in quotes, comments and block text; indent and separate with spaces";
export const MALFORMED = "the text is neither JSON nor YAML; check its indentation, quotes and brackets";
export const SPECIAL_START = "a value starts with a character that is special in YAML; quote the value";
const BAD_SEPARATOR = "a Unicode line or paragraph separator stands in a value; write it as an escape in double quotes";
const TRAILING_SPACES = "block text with a stated indentation ends in a line of spaces; remove them, or quote the text";

/** Why PyYAML would refuse a token, or split it differently. */
function tokenFault(type: string | null, source: string, next: string, inFlow: boolean): string | undefined {
  switch (type) {
    case "space":
      return source.includes("\t") ? TAB : undefined;
    case "plain":
      if (source.includes("\t")) return TAB;
      return inFlow && /^:|\?/.test(source)
        ? "in brackets, a value cannot hold a question mark or start with a colon; quote the value"
        : undefined;
    case "single-quoted-scalar":
    case "double-quoted-scalar":
      return next !== "" || isClosed(source) ? undefined : "a quote is not closed; add the closing quote";
    case "anchor":
    case "alias":
      return /^.[\w-]+[ \t\n,\]}]?$/.test(source + next)
        ? undefined
        : `an anchor or alias is malformed, or ${SPECIAL_START}`;
    case "tag":
      return /^[ \n]?$/.test(next) ? undefined : `a tag is malformed, or ${SPECIAL_START}`;
    case "block-scalar-header":
      return next === "#" ? "a comment touches the start of block text; put a space before it" : undefined;
    case "directive-line":
      return /^%(?:YAML +1\.\d+|TAG +![\w!-]* +[\w!:,./-]+)$/.test(source) ? undefined : "unknown directive; remove it";
    case "byte-order-mark":
      return "a byte order mark stands inside the text; remove it";
    default:
      return undefined;
  }
}

/** Why the library would misread block text, whose collection is indented by `outer`. */
function blockTextFault(
  text: string,
  offset: number,
  source: string,
  header: string,
  outer: number,
): string | undefined {
  for (const [indent] of source.matchAll(/^ *\t/gm)) if (indent.length - 1 <= outer) return TAB;
  const stated = /\d/.exec(header);
  if (!stated) return undefined;
  let end = source.length;
  while (source[end - 1] === " " || source[end - 1] === "\n") end--;
  const blanks = /[ \n]*/y;
  blanks.lastIndex = offset + end;
  const lastLines = (blanks.exec(text)?.[0] ?? "").split("\n").slice(end === 0 ? 0 : 1, -1);
  return lastLines.some((line) => line.length > outer + Number(stated[0])) ? TRAILING_SPACES : undefined;
}

interface Listeners {
  /** Is given the offset of each comment. */
  readonly comments?: number[] | undefined;
  /** Sees what the parser has open, after each token. */
  readonly onStack?: (stack: readonly CST.Token[]) => void;
}

/** The library's syntax tree, built token by token so that a fault or deep nesting stops the work at once. */
export function* parseTokens(
  text: string,
  refuse: RefuseAt,
  { comments, onStack }: Listeners = {},
): Generator<CST.Token> {
  const { CST, Parser } = yaml();
  const parser = new Parser();
  // To PyYAML the Unicode separators end a line, but stay part of a scalar.
  const lines = text.replace(SEPARATOR, "\n");
  const hasSeparators = lines !== text;
  let brackets = 0;
  let scalar: "plain" | "block" | undefined;
  let header = "";
  let previous: string | null = null;
  let dash = false;
  for (let source of lex(lines)) {
    const { offset } = parser;
    const type = scalar ?? CST.tokenType(source);
    const next = lines.charAt(offset + source.length);
    const fault = tokenFault(type, source, next, brackets > 0);
    if (fault) refuse(offset, fault);
    if (type === "comment") comments?.push(offset);

    if (hasSeparators && (scalar || type?.endsWith("quoted-scalar"))) {
      source = text.slice(offset, offset + source.length);
      const unsure = scalar ? /[\u2028\u2029]/ : /[\s\\][\u2028\u2029]|[\u2028\u2029]\s/;
      if (unsure.test(source)) refuse(offset, BAD_SEPARATOR);
    }
    if (type === "explicit-key-ind" && (previous === "anchor" || previous === "tag")) refuse(offset, MALFORMED);
    if (type !== "space") previous = type;
    if (type === "block") {
      const parent = parser.stack.at(-2);
      const blockFault = blockTextFault(
        lines,
        offset,
        source,
        header,
        parent && "indent" in parent ? parent.indent : 0,
      );
      if (blockFault) refuse(offset, blockFault);
      header = "";
    }
    if (type === "block-scalar-header") header = source;
    scalar = type === "scalar" ? (header ? "block" : "plain") : undefined;
    if (type === "flow-map-start" || type === "flow-seq-start") brackets++;
    if (type === "flow-map-end" || type === "flow-seq-end") brackets--;

    // PyYAML reads the dash of `[-]` as text, where the lexer sees an indicator and then an empty scalar.
    if (dash && (type === "scalar" || source === "")) continue;
    dash = type === "seq-item-ind" && brackets > 0 && /[,\]}]/.test(next);
    if (dash) yield* parser.next(CST.SCALAR);

    yield* parser.next(source);
    // Besides the collections, the stack holds the document and at most one scalar.
    checkNesting(parser.stack.length - 2);
    onStack?.(parser.stack);
  }
  yield* parser.end();
}
