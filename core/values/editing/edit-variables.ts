import { ifValid } from "../../errors";
import { jsonObject, parseVariables } from "../ansible-variables";
import { stringifyJson } from "../json";
import { pythonStrip } from "../python-text";
import { same } from "../same";
import type { ValueMap } from "../value";
import { arranged } from "./arrange";
import { Editor } from "./editor";
import { jsonOutline } from "./json-outline";
import type { Outline, Span } from "./outline";
import { yamlOutline } from "./yaml-outline";

export interface VariablesEdit {
  /** The whole document as it must be afterwards, with others' keys. Its order does not matter. */
  readonly target: ValueMap;
  /** The program's document, as a write's `args` hold it. It gives the order of our keys at every depth. */
  readonly declared?: ValueMap | undefined;
  /** The text's value. It spares a copy of a large one, and gives the order of text that only the server can read. */
  readonly live?: ValueMap | undefined;
  /** Told when the text cannot be edited, and its layout and comments are lost. */
  readonly warn?: ((text: string) => void) | undefined;
}

/** Spellings of no variables, in which there is nothing to keep. */
const BLANK = /^(?:|""|---|\{\s*\}|null|~)$/;

const REWRITTEN =
  "the server's text could not be edited in place, so it is written anew as JSON. Every value is kept, but no comment.";

function outlineOf(text: string, live: ValueMap | undefined): Outline {
  const value = jsonObject(text);
  return value ? jsonOutline(text, value as ValueMap) : yamlOutline(text, live);
}

interface Attempt {
  readonly edited: string;
  /** The target, in the order that it is to have. */
  readonly wanted: ValueMap;
  readonly touched: readonly Span[];
  readonly syntax: Outline["syntax"];
  readonly lineEnd: string;
}

/** It keeps nothing of the outline, so that the tree of a large text is gone before the result is read back. */
function attempt(text: string, target: ValueMap, declared: ValueMap, live?: ValueMap): Attempt {
  const outline = outlineOf(text, live);
  const wanted = arranged(target, declared, outline.value) as ValueMap;
  const editor = new Editor(outline);
  const edited = editor.edit(wanted, declared);
  const touched = editor.touched.map(({ start, end }) => ({ start, end }));
  return { edited, wanted, touched, syntax: outline.syntax, lineEnd: outline.lineEnd };
}

/** Ways to make the edit, from the one that changes the least. */
function* edits(
  text: string,
  { edited, wanted, touched, syntax, lineEnd }: Attempt,
  declared: ValueMap,
): Generator<string> {
  yield edited;
  if (syntax === "json") return;
  // What is left of YAML in braces may be JSON, which reads `1e3` differently.
  if (edited.startsWith("{")) yield `--- ${edited}`;
  // An end marker needs a document before it.
  if (Object.keys(wanted).length === 0) yield `---${lineEnd}${edited}`;
  // Others' values must not follow an anchor of ours.
  yield attempt(yamlOutline(text).withoutAliasesTo?.(touched) ?? text, wanted, declared).edited;
}

/**
 * The text to send for `variables` or `source_vars`: the server's own, with only those entries edited that differ. It has
 * been read back as the server will read it, and holds exactly `target`. Where there is no text yet, it is JSON.
 */
export function editVariables(serverText: string, { target, declared = {}, live, warn }: VariablesEdit): string {
  const text = pythonStrip(serverText);
  const isBlank = BLANK.test(text);
  const first = isBlank ? undefined : ifValid(() => attempt(text, target, declared, live));
  const firstRight = (candidates: Iterable<string>): string | undefined => {
    for (const edited of candidates) {
      const value = ifValid(() => parseVariables(edited));
      if (same(value, target)) return pythonStrip(edited);
    }
    return undefined;
  };
  const edited = first && ifValid(() => firstRight(edits(text, first, declared)));
  if (edited === undefined && !isBlank) warn?.(REWRITTEN);
  const result = edited ?? stringifyJson(first?.wanted ?? arranged(target, declared, live));
  return /^\{\s*\}$/.test(result) ? "" : result;
}
