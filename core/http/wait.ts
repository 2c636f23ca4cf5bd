import { now } from "./clock";
import { Deadline, type PollOptions, poll } from "./deadline";
import { type OperationScope, operationScope } from "./scope";

/** Asks whether the wait is over. It returns `undefined` until then, and may say through `report` how things stand. */
export type Probe<T> = (report: (state: string) => void) => Promise<T | undefined>;

export interface WaitOptions extends Partial<Pick<PollOptions, "deadline" | "pauseScale">> {
  /** Shorter waits show no progress. Default 0. */
  readonly quietMs?: number;
}

/** For work that is part of no operation. */
const DEFAULT_MS = 60 * 60_000;

/** The deadline and the row of the operation that the caller is part of, for a client that has no context at hand. */
export const currentOperation = (): Pick<OperationScope, "deadline" | "progress"> =>
  operationScope() ?? { deadline: new Deadline(DEFAULT_MS), progress: () => undefined };

/**
 * Probes at once and then ever less often, until there is a result or the operation's time is up. What the probe
 * reports is shown on the resource's row, and in the error.
 * @param what completes "waiting for", such as `the instance to stop`
 */
export function waitFor<T>(what: string, probe: Probe<T>, options: WaitOptions = {}): Promise<T> {
  const operation = currentOperation();
  const { deadline = operation.deadline, pauseScale, quietMs = 0 } = options;
  const startedAt = now();
  let latest: string | undefined;
  let shown: string | undefined;
  const report = (state: string): void => {
    latest = state;
    if (state === shown || now() - startedAt < quietMs) return;
    shown = state;
    operation.progress(`Waiting for ${what}: ${state}`);
  };
  const timedOut = (): string =>
    `Timed out after ${deadline.describe()} waiting for ${what}${latest ? `: ${latest}` : ""}. Nothing was cancelled.`;
  return poll(() => probe(report), { deadline, timedOut, pauseScale });
}
