// PyYAML lets brackets and quotes continue at any column, and ignores the column of a comment. The library's lexer has
// no option for either. So where it may go wrong, a new lexer takes over, which expects the indentation that PyYAML does.
import { lazy } from "../lazy";
import { checkNesting } from "./limits";

export const yaml = lazy(() => require("yaml") as typeof import("yaml"));

/** The library takes an escaped quote at the very end of the text for a closing one. */
export function isClosed(quoted: string): boolean {
  const [escapes, quote] = quoted.startsWith("'") ? [/''/g, "'"] : [/\\./gs, '"'];
  return quoted.slice(1).replace(escapes, "").endsWith(quote);
}

const lineStart = (text: string, offset: number): number => (offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1);

/** The column of the map or list to which the `-`, `?` or `:` at this offset belongs. */
function columnOf(text: string, indicator: number): number {
  return /^ *(?:[-?:] +)*/.exec(text.slice(lineStart(text, indicator), indicator))?.[0].length ?? 0;
}

/**
 * The tokens from `offset` on. Without `column` any indentation will do for what starts there. With it, that is the
 * value of an entry in this column, on a line of its own.
 */
function* lexFrom(text: string, offset: number, column?: number): Generator<string> {
  const { CST, Lexer } = yaml();
  const lexer = new Lexer();
  let at = column === undefined ? offset : lineStart(text, offset);
  if (column !== undefined) Array.from(lexer.lex(`${" ".repeat(column)}? #\n`, true));
  const tokens = lexer.lex(text.slice(at));
  // A lexer that is fed nothing before starts a document.
  if (column === undefined) tokens.next();
  for (const source of tokens) {
    if (at >= offset) yield source;
    else if (source !== CST.SCALAR) at += source.length;
  }
}

/** The library's lexical tokens, split as PyYAML would. Line ends must be line feeds. */
export function* lex(text: string): Generator<string> {
  const { CST, Lexer } = yaml();
  let tokens = new Lexer().lex(text);
  /** Where the lexer now at work started, and where its next token does. */
  let [start, offset] = [0, 0];
  let brackets = 0;
  let isScalarText = false;
  /** The tokens of an open bracket, for as long as it may still close on its first line. */
  let held: { offset: number; tokens: string[] } | undefined;
  /** The last `-`, `?` or `:` outside brackets, while its value is still to come. */
  let indicator: { offset: number; isBeforeComment?: true; isOnEarlierLine?: true } | undefined;

  function restart(at: number, column?: number): void {
    tokens = lexFrom(text, at, column);
    [start, offset, brackets, isScalarText, held, indicator] = [at, at, 0, false, undefined, undefined];
  }

  for (let step = tokens.next(); !step.done; step = tokens.next()) {
    const source = step.value;
    const type: string | null = isScalarText ? "text" : CST.tokenType(source);
    const isQuoted = type === "single-quoted-scalar" || type === "double-quoted-scalar";
    const isCutShort = isQuoted && !isClosed(source);
    if (held && (isCutShort || source.includes("\n"))) {
      restart(held.offset);
      continue;
    }
    if (brackets === 0 && isCutShort && offset > start) {
      restart(offset);
      continue;
    }
    if (indicator?.isBeforeComment && (type === "scalar" || type === "block-scalar-header")) {
      restart(offset, columnOf(text, indicator.offset));
      continue;
    }

    if (type === "flow-map-start" || type === "flow-seq-start") {
      if (brackets === 0 && offset > start) held = { offset, tokens: [] };
      checkNesting(++brackets);
    } else if (type === "flow-map-end" || type === "flow-seq-end") brackets = Math.max(brackets - 1, 0);
    else if (type === "flow-error-end") brackets = 0;

    if (type === "seq-item-ind" || type === "explicit-key-ind" || type === "map-value-ind") {
      indicator = brackets === 0 ? { offset } : undefined;
    } else if (indicator && type === "newline") indicator.isOnEarlierLine = true;
    else if (indicator?.isOnEarlierLine && type === "comment") indicator.isBeforeComment = true;
    else if (type !== "space" && type !== "comment" && type !== "anchor" && type !== "tag") indicator = undefined;

    isScalarText = type === "scalar";
    if (!isScalarText && type !== "doc-mode" && type !== "flow-error-end") offset += source.length;
    if (!held) yield source;
    else {
      held.tokens.push(source);
      if (brackets > 0) continue;
      yield* held.tokens;
      held = undefined;
    }
  }
  yield* held?.tokens ?? [];
}
