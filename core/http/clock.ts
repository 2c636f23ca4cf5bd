import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";

interface Skipping {
  skippedMs: number;
  readonly instead: () => unknown;
}

const skipping = new AsyncLocalStorage<Skipping>();

/** Milliseconds from an arbitrary start, skipped pauses included. */
export function now(): number {
  return performance.now() + (skipping.getStore()?.skippedMs ?? 0);
}

export async function pause(ms: number): Promise<void> {
  const store = skipping.getStore();
  if (!store) return sleep(ms);
  store.skippedMs += ms;
  await store.instead();
  await sleep(0);
}

/** For tests: within `work`, each pause calls `instead` and counts against deadlines, but takes no time. */
export function skippingPauses<T>(instead: () => unknown, work: () => T): T {
  return skipping.run({ skippedMs: 0, instead }, work);
}
