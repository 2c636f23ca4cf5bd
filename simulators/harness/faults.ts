import { createHash } from "node:crypto";

const NAMED_FAULTS = ["reset", "lostReply", "hang", "hangAfterWrite", "echo", "expiredLogin", "staleRead"] as const;

/** An answer given without acting. Text is sent as HTML, as a proxy would; any other body as JSON. */
export interface CannedAnswer {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/**
 * - `reset`: drop the socket before acting. `lostReply`: act, then drop it.
 * - `hang`: never answer. `hangAfterWrite`: act, then never answer.
 * - `echo`: a 400 whose message quotes the request body.
 * - `expiredLogin`: sessions and tokens expire just before the request is served.
 * - `staleRead`: a GET answers what the same GET answered last time. Other requests pass it by.
 */
export type Fault = (typeof NAMED_FAULTS)[number] | CannedAnswer;

export interface FaultRule {
  method?: string;
  /** Tried on the path with its query. Text matches anywhere in it. */
  path?: RegExp | string;
  /** How many requests to hit: 1 by default, and Infinity for all. */
  times?: number;
  /** How many matching requests to let through first. */
  skip?: number;
  fault: Fault;
}

/** Sees each request before the server does. It may act as someone else meanwhile, and name a fault for it to meet. */
export type Interceptor = (request: { method: string; path: string }) => Fault | undefined | Promise<Fault | undefined>;

export interface Chaos {
  seed: number;
  /** The share of requests to hit, from 0 to 1. */
  rate: number;
  faults: readonly Fault[];
}

/** Decides which request meets which fault. Rules come first, oldest first, then chaos. */
export class FaultPlan {
  interceptor: Interceptor | undefined;
  private rules: (FaultRule & { times: number; skip: number })[] = [];
  private chaos: (Chaos & { draws: number }) | undefined;

  add(rule: FaultRule): void {
    const { method = "", path = "", times = 1, skip = 0 } = rule;
    checkFault(rule.fault);
    demand(typeof method === "string", "method must be text");
    demand(typeof path === "string" || path instanceof RegExp, "path must be text or a regular expression");
    demand(times === Infinity || isCount(times), "times must be a whole number or Infinity");
    demand(isCount(skip), "skip must be a whole number");
    this.rules.push({ ...rule, times, skip });
  }

  setChaos(chaos: Chaos): void {
    demand(chaos.rate >= 0 && chaos.rate <= 1, "rate must be between 0 and 1");
    demand(chaos.faults.length > 0, "faults must not be empty");
    chaos.faults.forEach(checkFault);
    this.chaos = { ...chaos, draws: 0 };
  }

  clear(): void {
    this.rules = [];
    this.chaos = undefined;
    this.interceptor = undefined;
  }

  take(method: string, target: string, canBeStale: boolean): Fault | undefined {
    const fits = (fault: Fault): boolean => fault !== "staleRead" || canBeStale;
    for (const rule of this.rules) {
      if (rule.times === 0 || !fits(rule.fault) || !matches(rule, method, target)) continue;
      if (rule.skip > 0) {
        rule.skip--;
        continue;
      }
      rule.times--;
      return rule.fault;
    }
    const drawn = this.draw();
    return drawn && fits(drawn) ? drawn : undefined;
  }

  private draw(): Fault | undefined {
    if (!this.chaos) return undefined;
    const { seed, rate, faults } = this.chaos;
    const dice = createHash("sha256")
      .update(`${seed}:${this.chaos.draws++}`)
      .digest();
    return dice.readUInt32BE(0) / 2 ** 32 < rate ? faults[dice.readUInt32BE(4) % faults.length] : undefined;
  }
}

function matches(rule: FaultRule, method: string, target: string): boolean {
  if (rule.method && rule.method.toUpperCase() !== method) return false;
  // `search` keeps no position between calls, as `test` does for a global expression.
  return rule.path instanceof RegExp ? target.search(rule.path) >= 0 : target.includes(rule.path ?? "");
}

function checkFault(fault: Fault): void {
  const known =
    typeof fault === "string"
      ? NAMED_FAULTS.includes(fault)
      : isCount(fault?.status) && fault.status >= 200 && fault.status <= 599;
  demand(known, `fault must be { status } from 200 to 599, or one of ${NAMED_FAULTS.join(", ")}`);
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value >= 0;
}

function demand(condition: boolean, message: string): void {
  if (!condition) throw new Error(message);
}
