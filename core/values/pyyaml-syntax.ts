import type { CST, ErrorCode, Lexer, ParsedNode } from "yaml";
import { lazy } from "../lazy";
import { checkNesting } from "./limits";

export const yaml = lazy(() => require("yaml") as typeof import("yaml"));

/** Refuses the document for a fault at an offset of its text. */
export type RefuseAt = (offset: number, reason: string) => never;

const UNPRINTABLE = /[^\t\n -~\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const SEPARATOR = /[\u2028\u2029]/g;
const MAX_KEY_LENGTH = 1024;

const TAB = "a tab is allowed only in quotes, comments and block text; indent and separate with spaces";
const MALFORMED = "the text is neither JSON nor YAML; check its indentation, quotes and brackets";
const SECOND_DOCUMENT = "a second document starts or ends here; keep one, and remove the marker";
const SPECIAL_START = "a value starts with a character that is special in YAML; quote the value";
const BAD_KEY =
  "a key must be on one line with its colon, and at most 1024 characters long; check indentation and commas";
const BAD_SEPARATOR = "a Unicode line or paragraph separator stands in a value; write it as an escape in double quotes";

/** Our own words for the library's errors, since its messages may quote the text. */
const REASONS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "a backslash in double quotes starts no known escape; double it, or use single quotes",
  BAD_INDENT: "the indentation is uneven or a bracket is not closed; start the entries of one level in one column",
  BAD_SCALAR_START: SPECIAL_START,
  BLOCK_AS_IMPLICIT_KEY:
    "a value holds a colon and a space, or the next line is indented too far; quote the value, or align the keys",
  KEY_OVER_1024_CHARS: BAD_KEY,
  MISSING_CHAR: "a closing quote or bracket, a comma, a colon or a space is missing; add it",
  MULTILINE_IMPLICIT_KEY: BAD_KEY,
  TAB_AS_INDENT: TAB,
};

type LexerStep = () => Generator<string, unknown>;
type LexerInternals = { indentNext: number } & Record<"parseFlowCollection" | "parseQuotedScalar", LexerStep>;

/**
 * PyYAML lets brackets and quotes continue at any column. The library has no option for that, so its lexer is told
 * that no indentation is due while it reads them.
 */
function lenientLexer(): Lexer {
  const lexer = new (yaml().Lexer)();
  const internals = lexer as unknown as LexerInternals;
  for (const name of ["parseFlowCollection", "parseQuotedScalar"] as const) {
    const step = internals[name];
    internals[name] = function* () {
      const due = internals.indentNext;
      internals.indentNext = 0;
      const next = yield* step.call(lexer);
      internals.indentNext = due;
      return next;
    };
  }
  return lexer;
}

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
    case "anchor":
    case "alias":
      return /^.[\w-]+$/.test(source) ? undefined : `an anchor or alias is malformed, or ${SPECIAL_START}`;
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

/** The library's syntax tree, built token by token so that a fault or deep nesting stops the work at once. */
function* parseTokens(text: string, refuse: RefuseAt): Generator<CST.Token> {
  const { CST, Parser } = yaml();
  const parser = new Parser();
  // To PyYAML the Unicode separators end a line, but stay part of a scalar.
  const lines = text.replace(SEPARATOR, "\n");
  const hasSeparators = lines !== text;
  let brackets = 0;
  let scalar: "plain" | "block" | undefined;
  let blockFollows = false;
  for (let source of lenientLexer().lex(lines)) {
    const { offset } = parser;
    const type = scalar ?? CST.tokenType(source);
    const next = lines.charAt(offset + source.length);
    const fault = tokenFault(type, source, next, brackets > 0);
    if (fault) refuse(offset, fault);

    if (hasSeparators && (scalar || type?.endsWith("quoted-scalar"))) {
      source = text.slice(offset, offset + source.length);
      const unsure = scalar ? /[\u2028\u2029]/ : /[\s\\][\u2028\u2029]|[\u2028\u2029]\s/;
      if (unsure.test(source)) refuse(offset, BAD_SEPARATOR);
    }
    scalar = type === "scalar" ? (blockFollows ? "block" : "plain") : undefined;
    if (type === "block-scalar-header" || type === "scalar") blockFollows = type !== "scalar";
    if (type === "flow-map-start" || type === "flow-seq-start") brackets++;
    if (type === "flow-map-end" || type === "flow-seq-end") brackets--;
    if (type === "seq-item-ind" && brackets > 0 && /[,\]}]/.test(next)) yield* parser.next(CST.SCALAR);

    yield* parser.next(source);
    // Besides the collections, the stack holds the document and at most one scalar.
    checkNesting(parser.stack.length - 2);
  }
  yield* parser.end();
}

/** PyYAML takes a key without `?` only if it is not empty, and its colon follows soon and on the same line. */
function checkKeys(token: CST.Token | null | undefined, text: string, refuse: RefuseAt): void {
  if (!yaml().CST.isCollection(token)) return;
  for (const { start, key, sep, value } of token.items) {
    const colon = sep?.find(({ type }) => type === "map-value-ind");
    if (colon && !start.some(({ type }) => type === "explicit-key-ind")) {
      const from = (start.find(({ type }) => type === "anchor" || type === "tag") ?? key ?? colon).offset;
      const span = text.slice(from, colon.offset);
      if (span === "") refuse(from, "a colon has no key before it; add the key, or quote the value");
      if (span.length > MAX_KEY_LENGTH || /[\n\u2028\u2029]/.test(span)) refuse(from, BAD_KEY);
    }
    checkKeys(key, text, refuse);
    checkKeys(value, text, refuse);
  }
}

/** The tree of the one document in `text`, with every scalar still a string. Line ends must be line feeds. */
export function parseTree(text: string, refuse: RefuseAt): ParsedNode | null {
  const unprintable = text.search(UNPRINTABLE);
  if (unprintable !== -1)
    refuse(unprintable, "a control character is not allowed; write it as an escape in double quotes");

  const tokens: CST.Token[] = [];
  let documents = 0;
  for (const token of parseTokens(text, refuse)) {
    if (token.type === "error") refuse(token.offset, MALFORMED);
    if (token.type === "document" && ++documents > 1) refuse(token.offset, SECOND_DOCUMENT);
    if (token.type === "doc-end" && documents === 0) refuse(token.offset, SECOND_DOCUMENT);
    tokens.push(token);
  }

  const options = { schema: "failsafe", resolveKnownTags: false, uniqueKeys: false, merge: false };
  const [document] = new (yaml().Composer)(options).compose(tokens, true, text.length);
  // PyYAML needs no space between a closing quote or bracket and a comment.
  const error = document?.errors.find(({ message }) => !message.startsWith("Comments must be separated"));
  if (error) refuse(error.pos[0], REASONS[error.code] ?? MALFORMED);
  for (const token of tokens) if (token.type === "document") checkKeys(token.value, text, refuse);
  return document?.contents ?? null;
}
