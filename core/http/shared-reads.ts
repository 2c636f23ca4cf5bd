import type { Lookups } from "../lookups";
import { isLastPage, type Page } from "./paging";

/** How long a listed row may stand in for a read, and how long listing rests after a failure. */
export const FRESH_MS = 120_000;

/** A list is made for reads that may never come. A list needs one credit, and only reads earn more. */
interface Budget {
  /** Reads that go by id before the first list. */
  after: number;
  start: number;
  /** Spent by a list. */
  perList: number;
  /** Earned by a read that a list served. */
  perHit: number;
  /** Earned by a read that went by id, so that a large stack tries again now and then. */
  perMiss: number;
  /** Keeps a good stretch from paying for a long bad one. */
  most: number;
}

/** For a subclass that judges by itself whether a list pays. */
const NO_LIMIT: Budget = { after: 10, start: 1, perList: 0, perHit: 0, perMiss: 0, most: 1 };

/** A series of list requests, made one at a time because each decides whether the next is needed. */
class Lane {
  reads = 0;
  credit: number;
  running?: Promise<void>;
  private restUntil = 0;

  constructor(readonly budget: Budget) {
    this.credit = budget.start;
  }

  get mayList(): boolean {
    return this.credit >= 1 && Date.now() >= this.restUntil;
  }

  /** Makes no list for a while. */
  rest(): void {
    this.restUntil = Date.now() + FRESH_MS;
  }

  earn(amount: number): void {
    this.credit = Math.min(this.credit + amount, this.budget.most);
  }
}

type ListRequest<T> = () => Promise<T[]>;

/**
 * Lets one list reply serve many reads. The engine runs only a few reads at once, so rows are kept for reads still
 * to come. A subclass says which list to ask for next.
 */
export abstract class SharedReads<Id, T> {
  /** The ids that have been read. Only the first read of each may be served. */
  protected readonly asked = new Set<Id>();
  protected readonly lane: Lane;
  private readonly rows = new Map<Id, { row: T; staleAt: number }>();
  private readonly forgotten = new Set<Id>();

  constructor(
    private readonly idOf: (row: T) => Id,
    budget = NO_LIMIT,
  ) {
    this.lane = new Lane(budget);
  }

  /** Call before a write. It lasts, since even a list that starts later may be answered before the write lands. */
  forget(id: Id): void {
    this.forgotten.add(id);
    this.rows.delete(id);
  }

  /**
   * Gives undefined for "read it by id": a list never proves that something is gone.
   * @param plan gives the next list that might hold `id`, if there is one
   */
  protected async serve(id: Id, plan: () => ListRequest<T> | undefined, lane = this.lane): Promise<T | undefined> {
    if (this.asked.has(id)) return undefined;
    this.asked.add(id);
    if (++lane.reads <= lane.budget.after) return undefined;

    while (!this.forgotten.has(id)) {
      const kept = this.rows.get(id);
      this.rows.delete(id);
      if (kept && Date.now() < kept.staleAt) {
        lane.earn(lane.budget.perHit);
        return kept.row;
      }
      this.startList(lane, plan);
      if (!lane.running) break;
      await lane.running;
    }
    lane.earn(lane.budget.perMiss);
    return undefined;
  }

  /** Does nothing while a list is under way, or without credit. */
  protected startList(lane: Lane, plan: () => ListRequest<T> | undefined): void {
    const list = !lane.running && lane.mayList ? plan() : undefined;
    if (!list) return;
    lane.credit -= lane.budget.perList;
    lane.running = this.keepRows(list, lane).finally(() => {
      lane.running = undefined;
    });
  }

  private async keepRows(list: ListRequest<T>, lane: Lane): Promise<void> {
    const staleAt = Date.now() + FRESH_MS;
    try {
      for (const row of await list()) this.rows.set(this.idOf(row), { row, staleAt });
    } catch {
      // A user may be allowed to read but not to list. If the server is at fault, the read by id will say so.
      lane.rest();
    }
  }
}

export interface RangeReadsOptions<T> {
  /** Up to `pageSize` rows with an id of at least `fromId`, in ascending order. */
  list: (fromId: number) => Promise<T[]>;
  idOf: (row: T) => number;
  pageSize: number;
  /** How many reads by id cost the server as much as a full page. Default 3. */
  pageCost?: number | undefined;
}

interface ListedRange {
  readonly from: number;
  readonly to: number;
  readonly staleAt: number;
  /** Rows still to be served before the next page is asked for ahead of its reads. */
  untilNext: number;
}

/** The share of a page that must be wanted for the next one to be worth asking for. */
const DENSE = 0.25;

/** In reads by id. A page that costs no more is risked with no sign that its rows are wanted. */
const CHEAP_PAGE = 3;

/** A page must serve about as many reads as it costs to pay for the next. */
function rangeBudget(pageCost: number): Budget {
  return { after: 10, start: 3, perList: 1, perHit: 1.05 / pageCost, perMiss: 0.03 / pageCost, most: 6 };
}

/**
 * Shared reads for whole-number ids. Each list starts less than a page below the id that prompted it, so it holds
 * that row if the row exists, and takes the place of the request by id.
 */
export class RangeReads<T> extends SharedReads<number, T> {
  private listed: ListedRange[] = [];
  /** How many ids have been read in each page of the grid, by its number. */
  private readonly wanted = new Map<number, number>();

  constructor(private readonly options: RangeReadsOptions<T>) {
    super(options.idOf, rangeBudget(options.pageCost ?? CHEAP_PAGE));
  }

  async take(id: number): Promise<T | undefined> {
    if (!Number.isSafeInteger(id) || id < 0) return undefined;
    const page = Math.floor(id / this.options.pageSize);
    if (!this.asked.has(id)) this.wanted.set(page, (this.wanted.get(page) ?? 0) + 1);
    const row = await this.serve(id, () => this.plan(id));
    const range = row === undefined ? undefined : this.rangeOf(id);
    if (range && --range.untilNext === 0) this.startList(this.lane, () => this.plan(range.to + 1));
    return row;
  }

  private rangeOf(id: number): ListedRange | undefined {
    return this.listed.find(({ from, to }) => from <= id && id <= to);
  }

  /** A costly page waits until it, or one beside it, would about have paid for itself. */
  private isPromising(id: number): boolean {
    const { pageSize, pageCost = CHEAP_PAGE } = this.options;
    const page = Math.floor(id / pageSize);
    return [page - 1, page, page + 1].some((near) => (this.wanted.get(near) ?? 0) >= pageCost - CHEAP_PAGE);
  }

  private plan(id: number): ListRequest<T> | undefined {
    const { list, idOf, pageSize } = this.options;
    this.listed = this.listed.filter(({ staleAt }) => Date.now() < staleAt);
    if (this.rangeOf(id) || !this.isPromising(id)) return undefined;

    // Pages on a fixed grid do not overlap, whatever the order of the reads.
    const gridLine = id - (id % pageSize);
    const from = this.listed.reduce((start, { to }) => (to < id ? Math.max(start, to + 1) : start), gridLine);
    const staleAt = Date.now() + FRESH_MS;
    return async () => {
      const rows = await list(from);
      const ids = rows.map(idOf);
      // A short page may only mean that the server caps its pages, so nothing but an empty one marks the end.
      const to = ids.at(-1) ?? Number.POSITIVE_INFINITY;
      const untilNext = ids.length < pageSize ? Number.POSITIVE_INFINITY : Math.ceil(pageSize * DENSE);
      this.listed.push({ from, to, staleAt, untilNext });
      // This list was an extra request, so the next must first be paid for by hits.
      if (!ids.includes(id)) this.lane.credit -= this.lane.budget.start - 1;
      return rows;
    };
  }
}

export interface ScopeReadsOptions<T> {
  /** One page of a scope. `cursor` is undefined for the first. */
  list: (scope: string, cursor: string | undefined) => Promise<Page<T, string>>;
  idOf: (row: T) => string;
  /** Reads in a scope that go by id before it is listed. Default 10. */
  after?: number;
}

/** Nothing tells which page holds a row, so one page is risked, and further ones are paid for by requests saved. */
const SCOPE_BUDGET: Budget = { after: 10, start: 1, perList: 1, perHit: 1, perMiss: 0.04, most: 4 };

class ScopeLane extends Lane {
  cursor?: string;
  readonly cursors = new Set<string | undefined>();
}

/** Shared reads for things that are listed by container, such as a vApp, a compartment or a whole server. */
export class ScopeReads<T> extends SharedReads<string, T> {
  private readonly lanes = new Map<string, ScopeLane>();

  constructor(private readonly options: ScopeReadsOptions<T>) {
    super(options.idOf);
  }

  take(id: string, scope: string): Promise<T | undefined> {
    const after = this.options.after ?? SCOPE_BUDGET.after;
    const lane = this.lanes.get(scope) ?? new ScopeLane({ ...SCOPE_BUDGET, after });
    this.lanes.set(scope, lane);
    return this.serve(id, () => () => this.nextPage(scope, lane), lane);
  }

  private async nextPage(scope: string, lane: ScopeLane): Promise<T[]> {
    const { cursor } = lane;
    // Cleared first, so that after a failure the next try does not use a cursor that has expired.
    lane.cursor = undefined;
    if (cursor === undefined) lane.cursors.clear();
    lane.cursors.add(cursor);
    const { items, next } = await this.options.list(scope, cursor);
    if (isLastPage(next) || lane.cursors.has(next)) lane.rest();
    else lane.cursor = next;
    return items;
  }
}

/**
 * An object's row from the list that the run shares under `key`. Undefined means "read it by id".
 * @param scope nothing for a read around a write. No list serves that object again.
 */
export async function fromSharedList<T>(
  lookups: Lookups,
  key: readonly unknown[],
  options: ScopeReadsOptions<T>,
  { id, scope }: { readonly id: string; readonly scope: string | undefined },
): Promise<T | undefined> {
  const reads = await lookups.once(["shared list", ...key], async () => new ScopeReads(options));
  return scope === undefined ? void reads.forget(id) : reads.take(id, scope);
}
