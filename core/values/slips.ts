import { InvalidValue } from "../errors";
import { LimitExceeded } from "./limits";
import { lineAt } from "./lines";

/** What pasted text brings along. A parser trips over these lines later, or blames something else. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^ {0,3}```/m, "a Markdown fence; remove it"],
  [/(?:^ *-?|:)[\u00a0\u2007\u202f]/m, "a no-break space; type an ordinary one"],
  [/^[ \t]*\/[/*]|, ?\/\/ /m, "a // or /* comment; JSON has no comments, and those of YAML start with #"],
];

function likelySlip(text: string): string | undefined {
  for (const [pattern, what] of SLIPS) {
    const at = text.search(pattern);
    if (at >= 0) return `The likely cause: line ${lineAt(text, at)} has ${what}`;
  }
  return undefined;
}

/** Runs a reader of JSON or YAML, and adds the likely cause to its refusal. */
export function namingSlips<T>(text: string, read: (text: string) => T): T {
  try {
    return read(text);
  } catch (error) {
    const slip = error instanceof InvalidValue && !(error instanceof LimitExceeded) && likelySlip(text);
    throw slip ? new InvalidValue(`${error.message}. ${slip}`, error.within) : error;
  }
}
