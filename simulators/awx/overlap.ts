import { setTimeout as sleep } from "node:timers/promises";

/** The real server takes some 70 ms. This is long enough for requests that were sent together to meet. */
const WRITE_MS = 2;

/** The time between a write's look at the database and its commit, in which it does not see other writes. */
export class Overlap {
  private readonly open = new Set<Promise<void>>();
  private gathering: { size: number; waiting: (() => void)[] } | undefined;

  gather(size: number): void {
    this.gathering = { size, waiting: [] };
  }

  /** Resolves when the write may commit. */
  async pass({ seesAll }: { readonly seesAll?: boolean }): Promise<void> {
    if (seesAll) return;
    const { gathering } = this;
    if (gathering) {
      const turn = new Promise<void>((resolve) => gathering.waiting.push(resolve));
      if (gathering.waiting.length >= gathering.size) {
        this.gathering = undefined;
        for (const release of gathering.waiting) release();
      }
      return turn;
    }
    const window = sleep(WRITE_MS);
    this.open.add(window);
    await window;
    this.open.delete(window);
  }

  /** Resolves once the writes that are under way have committed, apart from those held by `gather`. */
  async quiet(): Promise<void> {
    while (this.open.size > 0) await sleep(WRITE_MS);
  }
}
