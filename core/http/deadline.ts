import { SteadyError } from "../errors";
import { now, pause } from "./clock";
import { TransportError } from "./errors";

/** The time allowed for one operation, counted from now and shared by all its requests and waits. */
export class Deadline {
  private readonly startedAt = now();

  /** @param advice how the user can allow more time, for messages */
  constructor(
    readonly ms: number,
    readonly advice?: string,
  ) {}

  get elapsedMs(): number {
    return now() - this.startedAt;
  }

  get remainingMs(): number {
    return Math.max(0, this.ms - this.elapsedMs);
  }

  get expired(): boolean {
    return this.remainingMs === 0;
  }

  /** The whole allowance as Pulumi writes durations, such as `5m`. */
  describe(): string {
    return describeDuration(this.ms);
  }
}

export function describeDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  const tenths = Math.round(ms / 100);
  const parts = { h: Math.floor(tenths / 36_000), m: Math.floor(tenths / 600) % 60, s: (tenths % 600) / 10 };
  return Object.entries(parts)
    .map(([unit, count]) => (count > 0 ? `${count}${unit}` : ""))
    .join("");
}

export interface PollOptions {
  deadline: Deadline;
  /** The message of the error thrown when time runs out. */
  timedOut: () => string;
  /** Multiplies each pause. Default 1. */
  pauseScale?: number;
}

/** Probes until the result is not undefined: at once, then ever less often, and a last time at the deadline. */
export async function poll<T>(probe: () => Promise<T | undefined>, options: PollOptions): Promise<T> {
  const { deadline, timedOut, pauseScale = 1 } = options;
  const startedAt = now();
  for (let last = deadline.expired; ; ) {
    const result = await probe().catch((error: unknown) => {
      // The deadline cut the request short, and what we were waiting for says more than that.
      if (deadline.expired && error instanceof TransportError && error.fault === "timeout") return undefined;
      throw error;
    });
    if (result !== undefined) return result;
    if (last || deadline.expired) throw new SteadyError([timedOut(), deadline.advice].join(" ").trim());
    const pauseMs = pollPauseMs(now() - startedAt) * pauseScale;
    last = pauseMs >= deadline.remainingMs;
    await pause(Math.min(pauseMs, Math.ceil(deadline.remainingMs)));
  }
}

/** Doubles from 50 ms up to a second; later a fifth of the time waited, up to 15 s. */
export function pollPauseMs(waitedMs: number): number {
  return Math.min(Math.max(50, waitedMs), Math.max(1000, waitedMs / 5), 15_000);
}
