import type { CST, Document, ErrorCode, ParsedNode, Scalar } from "yaml";
import { Compactor } from "./pyyaml-compact";
import { MALFORMED, parseTokens, type RefuseAt, SPECIAL_START, TAB, yaml } from "./pyyaml-tokens";
import { checkExpansion } from "./yaml-limits";

const UNPRINTABLE = /[^\t\n -~\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const MAX_KEY_LENGTH = 1024;
const TOKENS_AT_A_TIME = 10_000;
const LINE_END = { type: "newline", offset: 3, indent: 0, source: "\n" } as const;
const SECOND_DOCUMENT = "a second document starts here; keep one, and remove the marker";
const BAD_KEY =
  "a key must be on one line with its colon, and at most 1024 characters long; check indentation and commas";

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

function isBlank({ type }: CST.SourceToken): boolean {
  return type === "space" || type === "newline" || type === "comment";
}

/** Refuses the keys that only the library accepts. In some of them it would drop text without a word. */
function checkKeys(token: CST.Token | null | undefined, text: string, refuse: RefuseAt): void {
  if (!yaml().CST.isCollection(token)) return;
  for (const { start, key, sep, value } of token.items) {
    const lead = start.find((part) => !isBlank(part) && part.type !== "comma");
    const colon = sep?.find((part) => !isBlank(part));
    if (colon && colon.type !== "map-value-ind") refuse(colon.offset, MALFORMED);
    if (!colon && sep && value) refuse(value.offset, MALFORMED);
    if (lead?.type === "explicit-key-ind") {
      if (colon && token.type === "block-map" && colon.indent !== token.indent) refuse(colon.offset, MALFORMED);
    } else {
      const from = (lead ?? key ?? colon)?.offset ?? 0;
      if (start.some(({ type }) => type === "explicit-key-ind")) refuse(from, MALFORMED);
      const span = colon && text.slice(from, colon.offset);
      if (span === "") refuse(from, "a colon has no key before it; add the key, or quote the value");
      if (span && (span.length > MAX_KEY_LENGTH || /[\n\u2028\u2029]/.test(span))) refuse(from, BAD_KEY);
    }
    checkKeys(key, text, refuse);
    checkKeys(value, text, refuse);
  }
}

/** A scalar's text, corrected where the library and PyYAML read it differently. */
export function scalarText({ type, source, range: [start, end] }: Scalar.Parsed, text: string): string {
  if (type === "QUOTE_DOUBLE" && text.slice(start, end).includes("\\\n")) {
    // Blank lines after an escaped line end are line feeds, which the library would fold.
    const respelled = text
      .slice(start, end)
      .replace(/\\(?:\n([ \t\n]*\n)|.)/gs, (all, blanks?: string) =>
        blanks ? `${blanks.replace(/[ \t]/g, "").replaceAll("\n", "\\n")}\\\n` : all,
      );
    return yaml().CST.resolveAsScalar({ type: "double-quoted-scalar", source: respelled, offset: 0, indent: 0 }).value;
  }
  // The library supplies the line end that block text lacks at the very end of a document.
  const unterminated = type?.startsWith("BLOCK") && end >= text.length && !text.endsWith("\n");
  return unterminated && source.endsWith("\n") ? source.slice(0, -1) : source;
}

/** The composer keeps an Error for each fault and each unknown tag. With their stacks, those can fill the heap. */
function withoutStacks<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The tree of each document, with every scalar still a string. */
export function compose(tokens: Iterable<CST.Token>, refuse: RefuseAt): Document.Parsed[] {
  const options = { schema: "failsafe", resolveKnownTags: false, uniqueKeys: false, merge: false };
  const composer = new (yaml().Composer)({ ...options, keepSourceTokens: true });
  const parsed = [...tokens];
  const documents = withoutStacks(() => [...composer.compose(parsed, true)]);
  // PyYAML needs no space between a closing quote or bracket and a comment.
  const error = documents
    .flatMap(({ errors }) => errors)
    .find(({ message }) => !message.startsWith("Comments must be"));
  if (error) refuse(error.pos[0], REASONS[error.code] ?? MALFORMED);
  return documents;
}

/** The tree of the one document in `text`, with every scalar still a string. Line ends must be line feeds. */
export function parseTree(
  text: string,
  refuse: RefuseAt,
  comments?: number[],
  tokensAtATime = TOKENS_AT_A_TIME,
): ParsedNode | null {
  const unprintable = text.search(UNPRINTABLE);
  if (unprintable !== -1)
    refuse(unprintable, "a control character is not allowed; write it as an escape in double quotes");

  const tokens: CST.Token[] = [];
  const directives = new Set<string>();
  let document: CST.Document | undefined;
  const compactor = new Compactor((value) => {
    const start = [{ type: "doc-start", offset: 0, indent: 0, source: "---" } as const, LINE_END];
    const part = { type: "document", offset: 0, start, value } as const;
    const [composed] = compose([...tokens.filter(({ type }) => type === "directive"), part], refuse);
    checkKeys(value, text, refuse);
    return composed?.contents ?? null;
  });
  let count = 0;
  const onStack = (stack: readonly CST.Token[]): void => {
    if (++count % tokensAtATime === 0) compactor.takeFinished(stack);
  };
  for (const token of parseTokens(text, refuse, { comments, onStack })) {
    if (token.type === "error") refuse(token.offset, MALFORMED);
    if (token.type === "document" && document) refuse(token.offset, SECOND_DOCUMENT);
    if (token.type === "document") document = token;
    if (token.type === "directive") {
      const name = token.source.split(/ +/).slice(0, -1).join(" ");
      if (document || directives.has(name)) refuse(token.offset, "a directive is repeated or misplaced; remove it");
      directives.add(name);
    }
    if (token.type === "doc-end" && !document?.value && (document?.start ?? []).every(isBlank)) {
      refuse(token.offset, "an end marker has no document before it; remove the marker");
    }
    tokens.push(token);
  }

  const tree = compactor.restore(compose(tokens, refuse)[0]?.contents ?? null);
  checkKeys(document?.value, text, refuse);
  // Expanding up to the limit would take most of a second.
  if (text.includes("*")) checkExpansion(tree);
  return tree;
}
