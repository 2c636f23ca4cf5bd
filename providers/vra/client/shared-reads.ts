import { FRESH_MS, pause, type Query } from "../../../kit";
import { type Listing, PAGE_SIZE } from "./client";
import type { Deployment } from "./model";

/** Reads that go by id before any list, so that a small stack risks nothing. */
const BY_ID_FIRST = 10;
/** Requests after which a stack is large enough to bet on a scan that savings do not cover. */
const LARGE = 30;
/** How long a read waits for those that the engine sends along with it. */
const GATHER_MS = 20;
/** Keeps the URL near 2 KB. */
const MOST_IDS = 50;
/** The ways to ask for `ids=`, best first. Aria Automation 8 specifies it only in the older version. */
const ID_FILTERS: readonly Query[] = [{}, { apiVersion: "2019-01-15" }];

/**
 * Serves reads from lists, in two ways. A batch asks for the ids that are waiting, so it saves little but wastes
 * nothing. A scan pages through every deployment and keeps the rows for reads to come, which pays unless most are
 * other people's. `take` gives undefined for "read it by id": a list never proves that something is gone.
 */
export class SharedDeployments {
  private readonly rows = new Map<string, { row: Deployment; staleAt: number }>();
  private readonly asked = new Set<string>();
  private readonly forgotten = new Set<string>();
  /** Waiting ids that no batch has answered for. */
  private readonly waiting = new Set<string>();
  private readonly filters = [...ID_FILTERS];
  private running?: Promise<void>;
  private restUntil = 0;
  /** Reads served, less lists made. */
  private saved = 0;
  /** Batches and reads by id. */
  private spent = 0;
  private scan = { offset: 0, size: PAGE_SIZE, pagesLeft: 1, committed: false, staleAt: Number.POSITIVE_INFINITY };

  constructor(private readonly list: (query: Query) => Promise<Listing<Deployment>>) {}

  /** Call before a write. It lasts, since even a later list may be answered before the write lands. */
  forget(id: string): void {
    this.forgotten.add(id);
  }

  async take(id: string): Promise<Deployment | undefined> {
    if (this.asked.has(id)) return undefined;
    this.asked.add(id);
    const row = this.asked.size > BY_ID_FIRST ? await this.serve(id) : undefined;
    if (row) this.saved++;
    else this.spent++;
    return row;
  }

  private async serve(id: string): Promise<Deployment | undefined> {
    this.waiting.add(id);
    try {
      while (!this.forgotten.has(id)) {
        const kept = this.rows.get(id);
        this.rows.delete(id);
        if (kept && Date.now() < kept.staleAt) return kept.row;
        if (!this.waiting.has(id) || Date.now() < this.restUntil) break;
        if (!this.running && this.filters.length === 0 && !this.scanPays()) break;
        this.running ??= this.listOnce().finally(() => {
          this.running = undefined;
        });
        await this.running;
      }
      return undefined;
    } finally {
      this.waiting.delete(id);
    }
  }

  /** A scan never costs more than was spent without one, so a lost bet at most doubles the requests. */
  private scanPays(): boolean {
    if (Date.now() >= this.scan.staleAt) {
      this.scan = { ...this.scan, offset: 0, pagesLeft: 1, committed: false, staleAt: Number.POSITIVE_INFINITY };
      this.spent = 0;
    }
    const { pagesLeft, committed } = this.scan;
    if (pagesLeft === 0) return false;
    const batchesServeFew = this.spent >= LARGE && this.spent > this.asked.size / 4;
    this.scan.committed = committed || (batchesServeFew && pagesLeft <= this.spent && this.scan.offset > 0);
    if (this.scan.committed || (batchesServeFew && this.scan.offset === 0)) return true;
    return this.saved >= 1 && pagesLeft <= this.spent / 3;
  }

  private async listOnce(): Promise<void> {
    try {
      if (this.scanPays()) await this.scanPage();
      else await this.batch();
    } catch {
      // A user may be allowed to read but not to list. If the server is at fault, the read by id will say so.
      this.restUntil = Date.now() + FRESH_MS;
    }
  }

  private async scanPage(): Promise<void> {
    this.advance(await this.fetch({ $skip: this.scan.offset, $top: this.scan.size }));
  }

  private advance({ content, totalElements = 0, size, last }: Listing<Deployment>): void {
    const { scan } = this;
    scan.staleAt = Math.min(scan.staleAt, Date.now() + FRESH_MS);
    scan.offset += content.length;
    scan.size = size || scan.size;
    const ended = last === true || content.length === 0;
    scan.pagesLeft = ended ? 0 : Math.max(0, Math.ceil((totalElements - scan.offset) / scan.size));
  }

  private async batch(): Promise<void> {
    await pause(GATHER_MS);
    const ids = [...this.waiting].slice(0, MOST_IDS);
    const [filter] = this.filters;
    this.spent++;
    const listing = await this.fetch({ ...filter, ids: ids.join(","), $top: PAGE_SIZE }).catch(() => undefined);
    if (listing?.content.every(({ id }) => ids.includes(id))) {
      for (const id of ids) this.waiting.delete(id);
      return;
    }
    this.filters.shift();
    // With the filter ignored, that was the first page of a scan.
    if (listing && this.scan.offset === 0) this.advance(listing);
  }

  private async fetch(query: Query): Promise<Listing<Deployment>> {
    const staleAt = Date.now() + FRESH_MS;
    this.saved--;
    const listing = await this.list(query);
    const whole = listing.content.filter(({ inputs }) => inputs !== undefined);
    if (whole.length === 0 && listing.content.length > 0) this.restUntil = staleAt;
    for (const row of whole) {
      // The older version gives each resource in full, where a read by id gives a summary.
      const resources = query.apiVersion ? row.resources?.map(({ properties: _, ...rest }) => rest) : row.resources;
      this.rows.set(row.id, { row: resources ? { ...row, resources } : row, staleAt });
    }
    return listing;
  }
}
