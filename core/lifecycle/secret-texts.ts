import { Redactor } from "../http/redact";
import { isMap, type Value } from "../values/value";

/** Anything shorter turns up by chance: as a whole value, and inside a longer text. */
const SHORTEST_VALUE = 4;
const SHORTEST_PART = 6;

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
  private joined: string | undefined;

  get isEmpty(): boolean {
    return this.texts.size === 0;
  }

  add(texts: readonly string[]): this {
    const telling = texts.filter((text) => text.length >= SHORTEST_VALUE);
    for (const text of telling) this.texts.add(text);
    this.redactor.add(telling);
    this.joined = undefined;
    return this;
  }

  /** Whether the text is one of the secrets, or holds one in any spelling. */
  isIn(text: string): boolean {
    return this.texts.has(text) || this.redactor.finds(text);
  }

  /** Whether the text could have been taken out of one, as a default is out of a secret template. */
  holds(text: string): boolean {
    this.joined ??= [...this.texts].join("\0");
    return text.length >= SHORTEST_PART && this.joined.includes(text);
  }

  mask(text: string): string {
    return this.redactor.mask(text);
  }
}
