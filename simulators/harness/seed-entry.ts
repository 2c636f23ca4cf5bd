import { isObject } from "./requests";

/** What a value must be, in words and as a test. */
export interface Kind<T> {
  readonly words: string;
  /** Nothing if the value will not do. */
  read(value: unknown): T | undefined;
}

export const textLike = (words: string, isValid: (text: string) => boolean): Kind<string> => ({
  words,
  read: (value) => (typeof value === "string" && isValid(value.trim()) ? value.trim() : undefined),
});

/** YAML reads `22.10` as the number 22.1, so only a whole number passes for text. */
export const TEXT: Kind<string> = {
  words: "text (quote a number)",
  read: (value) =>
    typeof value === "string" || Number.isSafeInteger(value) ? String(value).trim() || undefined : undefined,
};

export const COUNT: Kind<number> = {
  words: "a whole number from 1",
  read: (value) => (Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined),
};

export const FLAG: Kind<boolean> = {
  words: "true or false",
  read: (value) => (typeof value === "boolean" ? value : undefined),
};

export const ANY: Kind<unknown> = { words: "a value", read: (value) => value };

export const listOf = <T>(item: Kind<T>): Kind<T[]> => ({
  words: `a list, each member being ${item.words}`,
  read(value) {
    const members = Array.isArray(value) ? value.map(item.read) : [undefined];
    return members.includes(undefined) ? undefined : (members as T[]);
  },
});

export const mapOf = <T>(item: Kind<T>): Kind<Record<string, T>> => ({
  words: `a map, each value being ${item.words}`,
  read(value) {
    const members = isObject(value) ? listOf(item).read(Object.values(value)) : undefined;
    return members && Object.fromEntries(Object.keys(value as object).map((key, index) => [key, members[index] as T]));
  },
});

/** An error that says where in the seed it is. */
class Placed extends Error {}

/** One map in a seed. The keys that it may have are those that are asked for. */
export class SeedEntry {
  private readonly asked = new Set<string>();

  private constructor(
    private readonly values: Record<string, unknown>,
    private readonly path: string,
  ) {}

  static read(value: unknown, path: string, use: (entry: SeedEntry) => void): void {
    if (!isObject(value)) throw new Placed(`${path}: must be a map`);
    const entry = new SeedEntry(value, path);
    entry.later(() => use(entry))();
    const unknown = entry.unasked()[0];
    if (unknown === undefined) return;
    throw new Placed(`${path}.${unknown}: is not known here. The keys are ${[...entry.asked].sort().join(", ")}`);
  }

  /** The same work, whose failure names this entry whenever it is done. */
  later(work: () => void): () => void {
    return () => {
      try {
        work();
      } catch (error) {
        throw error instanceof Placed ? error : new Placed(`${this.path}: ${(error as Error).message}`);
      }
    };
  }

  unasked(): string[] {
    return Object.keys(this.values).filter((key) => !this.asked.has(key));
  }

  get<T>(key: string, kind: Kind<T>): T | undefined {
    this.asked.add(key);
    const value = Object.hasOwn(this.values, key) ? this.values[key] : undefined;
    if (value === undefined || value === null) return undefined;
    return kind.read(value) ?? this.refuse(key, `must be ${kind.words}`);
  }

  require<T>(key: string, kind: Kind<T>): T {
    return this.get(key, kind) ?? this.refuse(key, "is required");
  }

  /** The keys that are given, each of its kind. */
  pick<K extends Record<string, Kind<unknown>>>(kinds: K): { [P in keyof K]?: K[P] extends Kind<infer T> ? T : never } {
    const entries = Object.entries(kinds).map(([key, kind]) => [key, this.get(key, kind)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** Goes through a list of maps. A member that is plain text stands for a map with that under `key`. */
  each(list: string, use: (entry: SeedEntry) => void, key = "name"): void {
    const members = this.get(list, ANY) ?? [];
    if (!Array.isArray(members)) this.refuse(list, "must be a list");
    for (const [index, member] of members.entries())
      SeedEntry.read(typeof member === "object" ? member : { [key]: member }, `${this.path}.${list}[${index}]`, use);
  }

  private refuse(key: string, reason: string): never {
    throw new Placed(`${this.path}.${key}: ${reason}`);
  }
}
