/** From this length a text is looked for inside any other. One character less, it has to stand as a word. */
const ANCHOR = 4;

/** A longer text is known by this many characters from its middle, which bounds the work at each position. */
const LONGEST = 64;

/** With this many letters and digits, a text is also found whatever its case, spacing, quoting and line breaks. */
const DISTINCTIVE = 8;

const SEPARATORS = /[^\p{L}\p{N}]+/gu;

const lettersAndDigits = (text: string): string => text.replace(SEPARATORS, "").toLowerCase();

/** Finds any of many texts in one pass. */
class Substrings {
  private readonly texts = new Set<string>();
  private readonly lengthsByStart = new Map<string, Set<number>>();

  add(whole: string): void {
    const start = Math.max(0, (whole.length - LONGEST) >> 1);
    const text = whole.slice(start, start + LONGEST);
    const anchor = text.slice(0, ANCHOR);
    this.texts.add(text);
    this.lengthsByStart.set(anchor, (this.lengthsByStart.get(anchor) ?? new Set<number>()).add(text.length));
  }

  occurIn(text: string): boolean {
    for (let at = 0; this.texts.size > 0 && at + ANCHOR <= text.length; at++) {
      for (const length of this.lengthsByStart.get(text.slice(at, at + ANCHOR)) ?? []) {
        if (this.texts.has(text.slice(at, at + length))) return true;
      }
    }
    return false;
  }
}

/** Texts to be recognised inside others. One of one or two characters is too common to be looked for. */
export class TextSet {
  private readonly words = new Set<string>();
  private readonly exact = new Substrings();
  private readonly loose = new Substrings();

  add(given: string): void {
    const text = given.trim();
    const reduced = lettersAndDigits(text);
    if (text.length >= ANCHOR) this.exact.add(text);
    if (text.length === ANCHOR - 1) this.words.add(text);
    if (reduced.length >= DISTINCTIVE) this.loose.add(reduced);
  }

  occursIn(text: string): boolean {
    return this.exact.occurIn(text) || this.loose.occurIn(lettersAndDigits(text)) || this.hasWordIn(text);
  }

  private hasWordIn(text: string): boolean {
    if (this.words.size === 0) return false;
    for (const [, word = ""] of text.matchAll(/(?<![\p{L}\p{N}])(?=(.{3})(?![\p{L}\p{N}]))/gu)) {
      if (this.words.has(word)) return true;
    }
    return false;
  }
}
