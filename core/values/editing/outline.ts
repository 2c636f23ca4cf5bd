// Where the entries of a mapping stand in a document's text.
import type { ValueMap } from "../value";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** In a block mapping, its span is whole lines. Between braces, it runs from the key to the end of the value. */
export interface Entry extends Span {
  /** Nothing for YAML's `<<`. */
  readonly name: string | undefined;
  /** Nothing unless a colon follows the key on its line. */
  readonly afterColon: number | undefined;
  /** With its anchor and tag. */
  readonly value: Span;
  /** It ends in block text, whose value depends on what follows. `open` if that is the end of the document. */
  readonly blockText?: "closed" | "open" | undefined;
  /** The value, if it is a mapping that can be edited entry by entry. */
  mapping(): Mapping | undefined;
  /** What `<<` brings in. */
  readonly merged?: (() => ValueMap) | undefined;
}

/** Its span is that of its entries if it is a block, and else what lies between its braces. */
export interface Mapping extends Span {
  /** The indentation of a block mapping. Nothing for one in braces. */
  readonly indent: string | undefined;
  readonly entries: readonly Entry[];
}

export interface Outline {
  readonly syntax: "json" | "yaml";
  /** The text to which the spans refer. */
  readonly text: string;
  readonly lineEnd: string;
  readonly value: ValueMap;
  readonly root: Mapping;
  commentsIn(span: Span): string[];
  /** The text, with its present value in place of each alias of an anchor in one of the spans. */
  withoutAliasesTo?(spans: readonly Span[]): string;
}
