import { Redactor } from "../http/redact";
import { isMap, type Value } from "../values/value";

/** Anything shorter turns up by chance: as a whole value, and inside a longer text. */
const SHORTEST_VALUE = 4;
const SHORTEST_PART = 6;
const SHORTEST_WORD = 3;

/** Texts such as "1" and "true" are in most replies, so they count only in an edit of their own resource's declared text. */
const isCommonplace = (text: string): boolean => text.length < SHORTEST_WORD || /^(true|false)$/i.test(text);

const isWord = (spelling: string): boolean => spelling.length < SHORTEST_PART && /^\p{L}+$/u.test(spelling);

export function textsIn(value: Value | undefined, withKeys = false): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (typeof value !== "object" || value === null) return [];
  const keys = withKeys && isMap(value) ? Object.keys(value) : [];
  return [...keys, ...Object.values(value).flatMap((inner) => textsIn(inner, withKeys))];
}

/** The values of some secrets, to be recognised wherever they turn up. */
export class SecretTexts {
  private readonly texts = new Set<string>();
  private readonly redactor = new Redactor(SHORTEST_PART);
  /** The secrets that are too short for `redactor`, which are looked for only in what the program did not write. */
  private readonly short = new Redactor(SHORTEST_WORD, isWord);
  private readonly commonplace = new Redactor(1, isWord);
  private hasShort = false;
  private joined: string | undefined;

  /** @param areOwn whether they are the secrets of the one resource whose values are searched */
  constructor(private readonly areOwn = false) {}

  get isEmpty(): boolean {
    return this.texts.size === 0 && !this.hasShort;
  }

  add(texts: readonly string[]): this {
    const telling = texts.filter((text) => text.length >= SHORTEST_VALUE);
    for (const text of telling) this.texts.add(text);
    this.redactor.add(telling);
    for (const text of texts.map((one) => one.trim()).filter(({ length }) => length < SHORTEST_PART)) {
      (isCommonplace(text) ? this.commonplace : this.short).add(text);
      this.hasShort = true;
    }
    this.joined = undefined;
    return this;
  }

  /** Whether the text is one of the secrets, or holds one in any spelling. */
  isIn(text: string): boolean {
    return this.texts.has(text) || this.redactor.finds(text);
  }

  /** Whether a value from the server holds a short secret that the declared value at its place does not. */
  addsShort(live: Value, declared: Value | undefined): boolean {
    if (!this.hasShort) return false;
    const adds = (secrets: Redactor): boolean => {
      const foundIn = (value: Value | undefined): Set<string> => secrets.foundIn(textsIn(value, true).join("\0"));
      const found = [...foundIn(live)];
      const given = found.length > 0 ? foundIn(declared) : undefined;
      return found.some((spelling) => !given?.has(spelling));
    };
    const isEditedText = typeof live === "string" && typeof declared === "string";
    return adds(this.short) || (this.areOwn && isEditedText && adds(this.commonplace));
  }

  /** Whether the text could have been taken out of one, as a default is out of a secret template. */
  holds(text: string): boolean {
    this.joined ??= [...this.texts].join("\0");
    return text.length >= SHORTEST_PART && this.joined.includes(text);
  }

  mask(text: string): string {
    return this.short.mask(this.redactor.mask(text));
  }
}
