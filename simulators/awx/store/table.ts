import { REFERENCES } from "./kinds";

export type Values = Record<string, unknown>;

export interface Row extends Values {
  id: number;
  name: string;
}

/** Sets of ids by key, each in the order it was filled. */
export class IdSets<Key> {
  private readonly sets = new Map<Key, Set<number>>();

  get isEmpty(): boolean {
    return this.sets.size === 0;
  }

  get(key: Key): ReadonlySet<number> {
    return this.sets.get(key) ?? new Set();
  }

  add(key: Key, id: number): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<number>()).add(id));
  }

  delete(key: Key, id: number): void {
    const ids = this.sets.get(key);
    ids?.delete(id);
    if (ids?.size === 0) this.sets.delete(key);
  }
}

/** The objects of one kind, indexed by name and by every reference. */
export class Table {
  private readonly rows = new Map<number, Row>();
  private readonly indexes = new Map(["name", ...Object.keys(REFERENCES)].map((key) => [key, new IdSets<unknown>()]));
  private lastId = 0;

  get(id: unknown): Row | undefined {
    return this.rows.get(id as number);
  }

  all(): Row[] {
    return [...this.rows.values()];
  }

  some(ids: Iterable<number>): Row[] {
    return [...ids].map((id) => this.rows.get(id)).filter((row) => row !== undefined);
  }

  idsWith(field: string, value: unknown): ReadonlySet<number> {
    return this.indexes.get(field)?.get(value) ?? new Set();
  }

  /** The rows that hold all these indexed values, found through the most selective index. */
  where(values: Values): Row[] {
    const terms = Object.entries(values);
    const [ids = []] = terms.map(([field, value]) => this.idsWith(field, value)).sort((a, b) => a.size - b.size);
    return this.some(ids).filter((row) => terms.every(([field, value]) => row[field] === value));
  }

  insert(values: Values): Row {
    const created = timestamp();
    const row: Row = { id: ++this.lastId, name: "" };
    this.rows.set(row.id, row);
    return this.update(row, { created, modified: created, ...values });
  }

  update(row: Row, values: Values): Row {
    for (const [field, index] of this.indexes) {
      if (!(field in values)) continue;
      index.delete(row[field], row.id);
      index.add(values[field], row.id);
    }
    return Object.assign(row, values);
  }

  delete(row: Row): void {
    for (const [field, index] of this.indexes) index.delete(row[field], row.id);
    this.rows.delete(row.id);
  }
}

let lastMicros = 0;

/** Now, to the microsecond and never twice the same, so that `modified` moves on every save. */
export function timestamp(): string {
  lastMicros = Math.max(lastMicros + 1, Date.now() * 1000);
  const micros = String(lastMicros % 1000).padStart(3, "0");
  return new Date(Math.floor(lastMicros / 1000)).toISOString().replace("Z", `${micros}Z`);
}
