// The one policy for trying again: when, how long to wait, and when to stop.
import { pause } from "./clock";
import { type Deadline, describeDuration } from "./deadline";
import { leavesOutcomeOpen, type Obstacle, RequestError, type TransportError } from "./errors";
import { type HttpResponse, ifReadable } from "./response";
import { operationScope } from "./scope";

/** In multiples of the first wait, which is 250 ms: a minute, and two and a half. */
const LONGEST_WAIT = 240;
const PATIENCE = 600;
const MOST_FAULTS = 4;
const MOST_TIMEOUTS = 1;
/** Shorter waits end before anyone wonders. */
const QUIET_MS = 2000;

export interface BackoffOptions {
  readonly firstWaitMs?: number | undefined;
  /** The operation's by default. */
  readonly deadline?: Deadline | undefined;
}

/**
 * The waits between the attempts at one thing. They double up to a minute, and never pass the deadline. A busy object
 * is waited for until then, an overloaded server for two and a half minutes, and a fault for a few seconds.
 */
export class Backoff {
  private readonly firstWaitMs: number;
  readonly deadline: Deadline | undefined;
  private readonly counts: Record<Obstacle, number> = { busy: 0, overloaded: 0, fault: 0 };
  private waitedMs = 0;

  constructor({ firstWaitMs = 250, deadline = operationScope()?.deadline }: BackoffOptions = {}) {
    this.firstWaitMs = firstWaitMs;
    this.deadline = deadline;
  }

  get isOutOfPatience(): boolean {
    return this.waitedMs >= PATIENCE * this.firstWaitMs;
  }

  /** How long to wait before the next attempt. Nothing if there is to be none. */
  next(obstacle: Obstacle, atLeastMs = 0): number | undefined {
    const { firstWaitMs, deadline } = this;
    const earlier = this.counts[obstacle]++;
    if (obstacle === "fault" && earlier >= MOST_FAULTS) return undefined;
    const remainingMs = deadline?.remainingMs ?? PATIENCE * 250;
    const patienceMs = obstacle === "busy" && deadline ? remainingMs : PATIENCE * firstWaitMs - this.waitedMs;
    if (patienceMs <= 0 || atLeastMs >= remainingMs || remainingMs === 0) return undefined;
    const doubled = 2 ** earlier * (0.75 + Math.random() / 2);
    const waitMs = Math.max(
      atLeastMs,
      Math.min(firstWaitMs * Math.min(doubled, LONGEST_WAIT), patienceMs, remainingMs),
    );
    if (obstacle !== "busy" || !deadline) this.waitedMs += waitMs;
    return Math.ceil(waitMs);
  }

  /** Waits, and returns whether to try again. */
  async wait(obstacle: Obstacle, why: string, atLeastMs?: number): Promise<boolean> {
    const waitMs = this.next(obstacle, atLeastMs);
    if (waitMs === undefined) return false;
    if (waitMs >= QUIET_MS) operationScope()?.progress(`Trying again in ${describeDuration(waitMs)}: ${why}`);
    await pause(waitMs);
    return true;
  }

  /** The same for a write that the client could not repeat by itself, once the caller knows that it did nothing. */
  async waitAfter(error: unknown): Promise<boolean> {
    return (
      error instanceof RequestError &&
      error.obstacle !== undefined &&
      this.wait(error.obstacle, error.message, error.retryAfterMs)
    );
  }
}

/**
 * `"busy"` for an object that will be free later, `"overloaded"` for a refusal that is worth a few minutes, `true` for
 * a fault that may pass, and `false` for one that never will.
 */
export type Retryable = (response: HttpResponse) => boolean | "busy" | "overloaded" | undefined;

/** Follows the attempts at one request. */
export class Attempts {
  /** Whether any failed attempt so far may have been carried out. */
  mayHaveActed = false;
  /** Whether a connection has failed, which makes the other idle ones suspect. */
  lostConnection = false;
  renewedLogin = false;
  readonly backoff: Backoff;
  private timeouts = 0;

  constructor(options: BackoffOptions) {
    this.backoff = new Backoff(options);
  }

  /** What stands in the way, if waiting can help. */
  afterResponse(response: HttpResponse, retryable: Retryable | undefined): Obstacle | undefined {
    const verdict = ifReadable(() => retryable?.(response));
    if (verdict === "busy") return verdict;
    this.mayHaveActed ||= leavesOutcomeOpen(response.status);
    if (verdict === false) return undefined;
    if (verdict === "overloaded" || [429, 502, 503, 504].includes(response.status)) return "overloaded";
    return verdict || response.status === 500 ? "fault" : undefined;
  }

  afterFault({ fault, mayHaveActed }: TransportError): Obstacle | undefined {
    this.mayHaveActed ||= mayHaveActed;
    this.lostConnection = true;
    const passes = fault === "timeout" ? ++this.timeouts <= MOST_TIMEOUTS : ["reset", "unreachable"].includes(fault);
    return passes ? "fault" : undefined;
  }
}

/** Retry-After is seconds or a date. A date is measured by the server's clock, which may differ from ours. */
export function retryAfterMs(headers: HttpResponse["headers"]): number {
  const value = headers["retry-after"]?.trim() ?? "";
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  return Math.max(0, Date.parse(value) - (Date.parse(headers.date ?? "") || Date.now())) || 0;
}
