import type { Deadline } from "./deadline";
import { leavesOutcomeOpen, type TransportError } from "./errors";
import { type HttpResponse, ifReadable } from "./response";

const MOST_ATTEMPTS = 5;
const MOST_TIMEOUTS = 2;
/** The longest Retry-After that is obeyed when the request has no deadline. */
const LONGEST_PAUSE_MS = 120_000;
const PASSING_STATUSES = [429, 500, 502, 503, 504];

export interface RetryRules {
  repeatable: boolean;
  baseDelayMs: number;
  deadline?: Deadline;
  retryable?: (response: HttpResponse) => boolean | undefined;
}

/** Follows the attempts at one request. Each `after` method gives the pause before the next, or undefined to stop. */
export class Retries {
  /** Whether any failed attempt so far may have been carried out. */
  mayHaveActed = false;
  /** Whether a connection has failed, which makes the other idle ones suspect. */
  lostConnection = false;
  renewedLogin = false;
  private failures = 0;
  private timeouts = 0;

  constructor(private readonly rules: RetryRules) {}

  afterResponse(response: HttpResponse): number | undefined {
    this.mayHaveActed ||= leavesOutcomeOpen(response.status);
    const passing = ifReadable(() => this.rules.retryable?.(response)) ?? PASSING_STATUSES.includes(response.status);
    return passing ? this.pause(retryAfterMs(response.headers)) : undefined;
  }

  afterFault({ fault, mayHaveActed }: TransportError): number | undefined {
    this.mayHaveActed ||= mayHaveActed;
    this.lostConnection = true;
    const passing = fault === "timeout" ? ++this.timeouts < MOST_TIMEOUTS : ["reset", "unreachable"].includes(fault);
    return passing ? this.pause(0) : undefined;
  }

  private pause(atLeastMs: number): number | undefined {
    const { repeatable, baseDelayMs, deadline } = this.rules;
    if (++this.failures >= MOST_ATTEMPTS || (this.mayHaveActed && !repeatable)) return undefined;
    const backOff = baseDelayMs * 2 ** (this.failures - 1) * (0.5 + Math.random());
    const pause = Math.max(atLeastMs, backOff);
    return pause < (deadline?.remainingMs ?? LONGEST_PAUSE_MS) ? pause : undefined;
  }
}

/** Retry-After is seconds or a date. A date is measured by the server's clock, which may differ from ours. */
export function retryAfterMs(headers: HttpResponse["headers"]): number {
  const value = headers["retry-after"]?.trim() ?? "";
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  return Math.max(0, Date.parse(value) - (Date.parse(headers.date ?? "") || Date.now())) || 0;
}
