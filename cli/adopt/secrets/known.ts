import { InvalidValue } from "../../../core/errors";
import { couldBeCredential, namesCredential } from "../../../core/values/credential-names";
import { parseJson } from "../../../core/values/json";
import { isMap, type Value } from "../../../core/values/value";
import type { State } from "../types";
import { isBookkeeping, pairedCredentials, scalarText, textsIn } from "./entries";
import { credentialsIn, withoutPublicKeys } from "./forms";
import { decodeBase64, readingsOf } from "./readings";
import { TextSet } from "./text-set";

/** What is only inferred to be secret is looked for elsewhere from this length. A shorter text is more likely a word. */
const SHORTEST_INFERRED = 6;

/** The texts that a secret carries, if it is base64 or JSON. */
function contentsOf(secret: string): string[] {
  const decoded = /^[\w+/\s-]+={0,2}\s*$/.test(secret) ? decodeBase64(secret) : "\ufffd";
  const text = decoded.includes("\ufffd") ? secret : decoded;
  try {
    return /^\s*[[{]/.test(text) ? [text, ...textsIn(parseJson(text))] : [text];
  } catch (error) {
    if (error instanceof InvalidValue) return [text];
    throw error;
  }
}

/** The secrets of a whole state: those that it marks, and the credentials recognised in any of its objects. */
export class KnownSecrets {
  private readonly marked: ReadonlySet<string>;
  private readonly texts = new TextSet();
  /** For each text that was examined, whether it gives a credential away. */
  private readonly examined = new Map<string, boolean>();

  constructor({ sensitive, objects }: Pick<State, "sensitive" | "objects">) {
    const texts = sensitive.flatMap(textsIn).filter((text) => !/^(?:true|false|\s*)$/i.test(text));
    this.marked = new Set(texts);
    for (const text of this.marked) {
      this.texts.add(text);
      this.infer(text);
      this.examine(text);
    }
    for (const { values, outputs = {} } of objects) this.learnFrom([values, outputs]);
  }

  /** Whether a value is a secret, or holds one. */
  isSecret(value: string): boolean {
    return this.marked.has(value) || this.occurIn(value);
  }

  /** The same for an id, a name or a number, which may equal a secret of a character or two by chance. */
  occurIn(text: string): boolean {
    return this.examine(text) || readingsOf(text).some((reading) => this.texts.occursIn(reading));
  }

  private infer(secret: string): void {
    if (secret.length < SHORTEST_INFERRED || !couldBeCredential(secret)) return;
    for (const text of [secret, ...contentsOf(secret)]) if (text.length >= SHORTEST_INFERRED) this.texts.add(text);
  }

  private examine(text: string): boolean {
    let found = this.examined.get(text);
    if (found !== undefined) return found;
    found = false;
    for (const reading of readingsOf(withoutPublicKeys(text))) {
      for (const credential of credentialsIn(reading)) {
        found = true;
        if (credential.certainty === "sure") this.infer(credential.text);
      }
    }
    this.examined.set(text, found);
    return found;
  }

  private learnFrom(value: Value): void {
    if (typeof value === "string") this.examine(value);
    if (Array.isArray(value)) for (const item of value) this.learnFrom(item);
    if (!isMap(value)) return;
    const paired = pairedCredentials(value);
    for (const [key, inner] of Object.entries(value)) {
      if (isBookkeeping(key)) continue;
      const text = scalarText(inner);
      if (text && (paired.get(key) ?? namesCredential(key)) === "sure") this.infer(text);
      this.learnFrom(inner);
    }
  }
}
