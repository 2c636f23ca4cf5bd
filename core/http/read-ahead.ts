import { now } from "./clock";
import { isLastPage, type Page } from "./paging";
import { FRESH_MS } from "./shared-reads";

/** Requests that may have been made for reads which have not come yet. */
const WINDOW = 40;

/**
 * For objects that no list shows whole. The engine runs only a few reads at once, so this reads by id a little ahead
 * of it, in the order of a list of the ids. Ids that nobody asks for fill the window, and so end the reading ahead.
 */
export class ReadAhead<T> {
  private readonly fetched = new Map<string, { row: Promise<T | undefined>; staleAt: number }>();
  private readonly seen = new Set<string>();
  private queue: string[] = [];
  private cursor: string | undefined;
  private isListing = false;
  private isListed = false;
  private calls = 0;

  constructor(
    private readonly listIds: (cursor: string | undefined) => Promise<Page<string, string>>,
    private readonly get: (id: string) => Promise<T>,
  ) {}

  /** Undefined for "read it by id". Each call must stand for a request that the caller has saved elsewhere. */
  async take(id: string): Promise<T | undefined> {
    const kept = this.fetched.get(id);
    this.fetched.delete(id);
    this.seen.add(id);
    if (++this.calls > WINDOW) this.advance();
    return kept && now() < kept.staleAt ? kept.row : undefined;
  }

  private advance(): void {
    while (this.fetched.size < WINDOW) {
      const id = this.queue.shift();
      if (id === undefined) break;
      if (this.seen.has(id)) continue;
      this.seen.add(id);
      this.fetched.set(id, { row: this.get(id).catch(() => undefined), staleAt: now() + FRESH_MS });
    }
    if (this.queue.length === 0 && !this.isListing && !this.isListed) void this.listMore();
  }

  /** After a failure there is no more listing; the reads by id will say if the server is at fault. */
  private async listMore(): Promise<void> {
    this.isListing = true;
    const { items, next } = await this.listIds(this.cursor).catch((): Page<string, string> => ({ items: [] }));
    this.queue = items;
    this.isListed = isLastPage(next) || next === this.cursor;
    this.cursor = next;
    this.isListing = false;
  }
}
