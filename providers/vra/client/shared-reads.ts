import { FRESH_MS, pause, type Query, SharedReads } from "../../../kit";
import { type Deployment, type Listing, PAGE_SIZE } from "./model";

/** Requests after which a stack is large enough to risk a scan that savings do not cover. */
const LARGE = 30;
/** How long a read waits for those that the engine sends along with it. */
const GATHER_MS = 20;
/** Keeps the URL near 2 KB. */
const MOST_IDS = 50;
/**
 * The ways to ask for a list, best first. Only the older version gives each resource with its address, and Aria
 * Automation 8 specifies `ids=` only there.
 */
const VERSIONS: readonly Query[] = [{ apiVersion: "2019-01-15" }, {}];
const NEW_SCAN = { offset: 0, pagesLeft: 1, committed: false, staleAt: Number.POSITIVE_INFINITY };

/**
 * Serves reads from lists, in two ways. A batch asks for the ids that are waiting, so it saves little but wastes
 * nothing. A scan pages through every deployment and keeps the rows for reads to come, which pays unless most are
 * other people's.
 */
export class SharedDeployments extends SharedReads<string, Deployment> {
  /** Waiting ids that no batch has answered for. */
  private readonly waiting = new Set<string>();
  /** Those that the server has not refused. */
  private readonly versions = [...VERSIONS];
  private ignoresIds = false;
  /** Reads served, less lists made. */
  private saved = 0;
  /** Batches and reads by id. */
  private spent = 0;
  private scan = { ...NEW_SCAN };
  private pageSize = PAGE_SIZE;

  constructor(private readonly list: (query: Query) => Promise<Listing<Deployment>>) {
    super(({ id }) => id);
  }

  async take(id: string): Promise<Deployment | undefined> {
    if (this.asked.has(id)) return undefined;
    this.waiting.add(id);
    const row = await this.serve(id, () => this.plan(id));
    this.waiting.delete(id);
    if (row) this.saved++;
    else this.spent++;
    return row;
  }

  private plan(id: string): (() => Promise<Deployment[]>) | undefined {
    if (!this.waiting.has(id)) return undefined;
    if (this.scanPays()) return () => this.scanPage();
    return this.versions.length > 0 && !this.ignoresIds ? () => this.batch() : undefined;
  }

  /** A scan never costs more than was spent without one, so one that serves no read at most doubles the requests. */
  private scanPays(): boolean {
    if (Date.now() >= this.scan.staleAt) {
      this.scan = { ...NEW_SCAN };
      this.spent = 0;
    }
    const { pagesLeft, committed } = this.scan;
    if (pagesLeft === 0) return false;
    const batchesServeFew = this.spent >= LARGE && this.spent > this.asked.size / 4;
    this.scan.committed = committed || (batchesServeFew && pagesLeft <= this.spent && this.scan.offset > 0);
    if (this.scan.committed || (batchesServeFew && this.scan.offset === 0)) return true;
    return this.saved >= 1 && pagesLeft <= this.spent / 3;
  }

  private async scanPage(): Promise<Deployment[]> {
    const listing = await this.fetch({ $skip: this.scan.offset, $top: this.pageSize });
    this.advance(listing);
    return this.wholeRows(listing);
  }

  private advance({ content, totalElements = 0, size, last }: Listing<Deployment>): void {
    const { scan } = this;
    scan.staleAt = Math.min(scan.staleAt, Date.now() + FRESH_MS);
    scan.offset += content.length;
    this.pageSize = size || this.pageSize;
    const ended = last === true || content.length === 0;
    scan.pagesLeft = ended ? 0 : Math.max(0, Math.ceil((totalElements - scan.offset) / this.pageSize));
  }

  private async batch(): Promise<Deployment[]> {
    await pause(GATHER_MS);
    const ids = [...this.waiting].slice(0, MOST_IDS);
    this.spent++;
    const listing = await this.fetch({ ids: ids.join(","), $top: PAGE_SIZE }).catch(() => undefined);
    if (listing?.content.every(({ id }) => ids.includes(id))) for (const id of ids) this.waiting.delete(id);
    else if (!listing) this.versions.shift();
    else {
      this.ignoresIds = true;
      // With the filter ignored, that was the first page of a scan.
      if (this.scan.offset === 0) this.advance(listing);
    }
    return listing ? this.wholeRows(listing) : [];
  }

  private fetch(query: Query): Promise<Listing<Deployment>> {
    this.saved--;
    return this.list({ ...this.versions[0], ...query });
  }

  private wholeRows({ content }: Listing<Deployment>): Deployment[] {
    const whole = content.filter(({ inputs }) => inputs !== undefined);
    if (whole.length === 0 && content.length > 0) this.lane.rest();
    return whole;
  }
}
