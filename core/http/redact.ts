import { CUT_MARK } from "./response";
import { spellingsOf } from "./spellings";

const MASK = "[secret]";
/** Anything shorter is masked only as a whole word. It is also the length of the keys of the index. */
const SHORT = 4;

type Span = readonly [start: number, end: number];

/** Remembers secrets, and takes them out of any text that is about to be shown. */
export class Redactor {
  private readonly known = new Set<string>();
  /** Most runs never mask anything, so spellings are worked out on first need. */
  private pending: string[] = [];
  private readonly spellings = new Set<string>();
  /** The lengths of the spellings that start with each key, so that masking does not try every secret in turn. */
  private readonly lengthsByStart = new Map<string, number[]>();

  /**
   * @param shortest the length below which a secret, or a line of one, is not looked for
   * @param isWord whether a spelling is found only where it stands alone, as the shortest ones always are
   */
  constructor(
    private readonly shortest = 1,
    private readonly isWord: (spelling: string) => boolean = () => false,
  ) {}

  /** Adds every string and number inside `value`. Keys are names, not secrets. */
  add(value: unknown): void {
    // A set visits what is added during the loop, once each: no recursion to overflow, and cycles end.
    const found = new Set<unknown>([value]);
    for (const item of found) {
      if (["string", "number", "bigint"].includes(typeof item) || Buffer.isBuffer(item)) this.addText(String(item));
      else if (typeof item === "object" && item !== null) {
        for (const child of item instanceof Map || item instanceof Set ? item.values() : Object.values(item)) {
          found.add(child);
        }
      }
    }
  }

  /** Whether the text holds any secret, in any spelling. */
  finds(text: string): boolean {
    if (this.known.size === 0) return false;
    this.indexPending();
    return !this.wholeSecrets(text).next().done;
  }

  /** The spellings of secrets that the text holds. */
  foundIn(text: string): Set<string> {
    if (this.known.size === 0) return new Set();
    this.indexPending();
    return new Set(Array.from(this.wholeSecrets(text), ([start, end]) => text.slice(start, end)));
  }

  mask(text: string): string {
    this.indexPending();
    const spans = [...this.wholeSecrets(text), ...this.cutSecrets(text)].sort(([a], [b]) => a - b);
    let masked = "";
    let done = 0;
    for (const [start, end] of spans) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }

  private addText(secret: string): void {
    if (this.known.has(secret) || secret.trim() === "") return;
    this.known.add(secret);
    this.pending.push(secret);
  }

  private indexPending(): void {
    for (const secret of this.pending) {
      for (const spelling of spellingsOf(secret)) {
        if (spelling.length < this.shortest) continue;
        this.spellings.add(spelling);
        if (spelling.length < SHORT) continue;
        const start = spelling.slice(0, SHORT);
        const lengths = this.lengthsByStart.get(start);
        if (!lengths) this.lengthsByStart.set(start, [spelling.length]);
        else if (!lengths.includes(spelling.length)) lengths.push(spelling.length);
      }
    }
    this.pending = [];
  }

  /** Looks at every position, also inside another match, so that secrets which overlap leave no fragment. */
  private *wholeSecrets(text: string): Generator<Span> {
    for (let start = 0; start < text.length; start++) {
      for (const length of this.lengthsByStart.get(text.slice(start, start + SHORT)) ?? []) {
        const end = start + length;
        const part = text.slice(start, end);
        if (end > text.length || !this.spellings.has(part)) continue;
        if (!this.isWord(part) || standsAlone(text, start, end)) yield [start, end];
      }
      for (let end = start + 1; end < start + SHORT && end <= text.length; end++) {
        if (this.spellings.has(text.slice(start, end)) && standsAlone(text, start, end)) yield [start, end];
      }
    }
  }

  /** A long quotation is cut at white space, which can fall inside a passphrase. */
  private *cutSecrets(text: string): Iterable<Span> {
    for (let cut = text.indexOf(CUT_MARK); cut !== -1; cut = text.indexOf(CUT_MARK, cut + 1)) {
      for (const spelling of this.spellings) {
        for (const { index } of /\s/.test(spelling) ? spelling.matchAll(/\s+/g) : []) {
          if (index > 0 && text.endsWith(spelling.slice(0, index), cut)) yield [cut - index, cut];
        }
      }
    }
  }
}

/** From this length a secret also stands alone as a part of a name, as in `pin471`, `db_abc` and `abcKey`. */
const SHORTEST_NAME_PART = 3;

const runsOn = (left: string, right: string): boolean =>
  /^(?:\p{N}{2}|(?!\p{Ll}\p{Lu})\p{L}{2})$/u.test(`${[...left].at(-1) ?? ""}${[...right][0] ?? ""}`);

/** Whether no word, number or dotted address goes on across either end. */
function standsAlone(text: string, start: number, end: number): boolean {
  const part = text.slice(start, end);
  // An escape such as `\n` or `%20` ends in a letter or digit, yet separates words.
  const before = text.slice(Math.max(0, start - 3), start).replace(/(\\[nrt]|%[0-9A-F]{2})$/, " ");
  const after = text.slice(end, end + 2);
  if ((/\d\.$/.test(before) && /^\d/.test(part)) || (/\d$/.test(part) && /^\.\d/.test(after))) return false;
  if (part.length < SHORTEST_NAME_PART) return !/[\p{L}\p{N}_]$/u.test(before) && !/^[\p{L}\p{N}_]/u.test(after);
  return !runsOn(before, part) && !runsOn(part, after);
}
