import { SteadyError } from "../errors";
import { pause } from "./clock";
import type { Attempts } from "./retry";
import { sharedStorage } from "./scope";
import { hasStatus } from "./status";

interface Scope {
  /** By method and URL: the attempts at each write, which go on counting when the work starts again. */
  readonly attempts: Map<string, Attempts>;
  /** How many requests the work has sent. */
  requests: number;
}

const scopes = sharedStorage<Scope>("merging");

const MOST_LOST_RACES = 8;

/** A write is due to be sent again, and what it was merged into is no longer fresh. */
export class StaleWrite extends SteadyError {}

export const mergingScope = (): Scope | undefined => scopes.getStore();

/** Two writers that keep meeting must not wait alike. Returns false once they have met too often. */
export async function backOffFromRace(lost: number): Promise<boolean> {
  if (lost < MOST_LOST_RACES) await pause(Math.random() * 100 * 2 ** Math.min(lost, 5));
  return lost < MOST_LOST_RACES;
}

/**
 * Runs `work`, which reads, merges and writes. A write in it is never simply sent again: when it has had to wait, or
 * when the server says that someone else wrote first, all of `work` runs again.
 */
export async function merging<T>(work: (isFirst: boolean) => Promise<T>): Promise<T> {
  const scope: Scope = { attempts: new Map(), requests: 0 };
  const outer = mergingScope();
  if (outer) outer.requests++;
  for (let isFirst = true, lost = 0; ; isFirst = false) {
    try {
      return await scopes.run(scope, () => work(isFirst));
    } catch (error) {
      if (!(error instanceof StaleWrite || (hasStatus(error, 412) && (await backOffFromRace(++lost))))) throw error;
    }
  }
}
