const DEFAULT_DELAY_MS = 50;

/** All background work of one simulator, so that a test can hold it back or finish it at once. */
export class Scheduler {
  private readonly waiting = new Map<string | symbol, { work: () => void; timer: NodeJS.Timeout | undefined }>();

  constructor(private readonly manual: boolean) {}

  /** Queues `work`, unless work with the same `key` is already waiting. */
  later(work: () => void, options: { key?: string; delay?: number } = {}): void {
    const key = options.key ?? Symbol();
    if (this.waiting.has(key)) return;
    const timer = this.manual ? undefined : setTimeout(() => this.run(key), options.delay ?? DEFAULT_DELAY_MS).unref();
    this.waiting.set(key, { work, timer });
  }

  /** Runs what is waiting in the order it was queued, and whatever that queues in turn. */
  settle(): void {
    for (const key of this.waiting.keys()) this.run(key);
  }

  /** Runs the work queued under `key` ahead of its time, unless all work is held for `settle`. */
  hurry(key: string): void {
    if (!this.manual) this.run(key);
  }

  clear(): void {
    for (const { timer } of this.waiting.values()) clearTimeout(timer);
    this.waiting.clear();
  }

  private run(key: string | symbol): void {
    const task = this.waiting.get(key);
    this.waiting.delete(key);
    clearTimeout(task?.timer);
    task?.work();
  }
}
