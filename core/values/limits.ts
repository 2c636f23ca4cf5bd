import { InvalidValue } from "../errors";
import { isMap } from "./value";

/** The largest document, in bytes of UTF-8. */
export const MAX_DOCUMENT_BYTES = 32 * 1024 * 1024;

/** The largest document that a program may declare. The program and the provider each hold it several times over. */
export const MAX_DECLARED_BYTES = 10 * 1024 * 1024;

/** The most values in one, with its lists and maps. */
export const MAX_VALUES = 1_000_000;

/** The most lists and maps in one. Each takes as much memory as several other values. */
export const MAX_COLLECTIONS = 300_000;

/** The most keys at its top level, each of which is owned and compared by itself. */
export const MAX_OWNED_KEYS = 150_000;

/** The most tokens in YAML that the `yaml` library reads whole. It holds up to 600 bytes for each. */
export const MAX_YAML_TOKENS = 500_000;

/** The most lists and maps that may lie one inside another, the outermost included. */
export const MAX_NESTING = 100;

/** The most keys and values that aliases, or references to one object, may add to a document. */
const MAX_REPEATED_NODES = 500_000;

/** A document that may be well formed, but is past a limit. */
export class LimitExceeded extends InvalidValue {}

export function checkSize(bytes: number, limit = MAX_DOCUMENT_BYTES): void {
  if (bytes > limit) {
    throw new LimitExceeded(`the document is larger than the limit of ${limit / 2 ** 20} MiB; split it up`);
  }
}

export function checkTextSize(text: string): void {
  checkSize(text.length);
  checkSize(Buffer.byteLength(text));
}

export function checkValues(count: number): void {
  if (count > MAX_VALUES) {
    throw new LimitExceeded(
      `the document has more values than the limit of ${MAX_VALUES.toLocaleString("en")}; split it up`,
    );
  }
}

/** Refuses a declared document that is past the limits of one. Text counts as its bytes, and so does each key. */
export function checkDeclared(document: unknown, isOpaque: (value: object) => boolean): void {
  let [values, collections, bytes] = [0, 0, 0];
  function count(value: unknown): void {
    if (typeof value === "string") bytes += Buffer.byteLength(value);
    if (typeof value !== "object" || value === null || isOpaque(value)) return;
    if (!Array.isArray(value)) for (const key of Object.keys(value)) count(key);
    const parts = Object.values(value);
    values += parts.length;
    collections++;
    checkValues(values);
    for (const part of parts) count(part);
  }
  count(document);
  if (collections > MAX_COLLECTIONS) {
    const limit = MAX_COLLECTIONS.toLocaleString("en");
    throw new LimitExceeded(`the document has more lists and maps than the limit of ${limit}; split it up`);
  }
  if (isMap(document) && Object.keys(document).length > MAX_OWNED_KEYS) {
    const limit = MAX_OWNED_KEYS.toLocaleString("en");
    throw new LimitExceeded(
      `the document has more top-level keys than the limit of ${limit}; group them under one key`,
    );
  }
  checkSize(bytes, MAX_DECLARED_BYTES);
}

export function checkTokens(count: number): void {
  if (count > MAX_YAML_TOKENS) {
    const limit = MAX_YAML_TOKENS.toLocaleString("en");
    throw new LimitExceeded(`the document has more YAML tokens than the limit of ${limit}; split it up`);
  }
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) {
    throw new LimitExceeded(`the document is nested deeper than the limit of ${MAX_NESTING} levels; flatten it`);
  }
}

export function checkRepeats(nodes: number): void {
  if (nodes > MAX_REPEATED_NODES) {
    const limit = MAX_REPEATED_NODES.toLocaleString("en");
    throw new LimitExceeded(`aliases or shared objects expand past the limit of ${limit} values; repeat less`);
  }
}

/** Refuses data that its shared objects would take past the limit, without expanding them. */
export function checkSharing(data: unknown, isOpaque: (value: object) => boolean = () => false): void {
  const sizes = new Map<object, number>();
  let repeats = 0;
  function valuesIn(value: unknown, depth: number): number {
    // Cycles and deep nesting are left to the caller, which refuses both.
    if (typeof value !== "object" || value === null || depth > MAX_NESTING + 1 || isOpaque(value)) return 0;
    const known = sizes.get(value);
    repeats += known ?? 0;
    checkRepeats(repeats);
    if (known !== undefined) return known;
    sizes.set(value, 0);
    const size = Object.values(value).reduce((sum: number, inner) => sum + 1 + valuesIn(inner, depth + 1), 0);
    sizes.set(value, size);
    return size;
  }
  valuesIn(data, 0);
}
