import type { Fault as Answer } from "../../testing";
import { Dice } from "./dice";
import type { Servers } from "./servers";
import { SYSTEMS, type System } from "./systems";

/** Where a fault strikes: the request to this system that comes after `at` others, or with `writes` the write. */
interface Point {
  system: System;
  at: number;
  writes?: boolean;
}

export type Fault =
  /** That request, and any like it in this command, is refused. A status of 400 quotes the request. */
  | (Point & { type: "refusal"; status: number })
  | (Point & { type: "lostReply" })
  /**
   * With `acts`, the server carries the request out. With `hasty`, the next `up` does not wait for its work to end.
   * With `moves`, the user goes on from another machine.
   */
  | (Point & { type: "kill"; acts?: boolean; hasty?: boolean; moves?: boolean })
  /** The system answers nothing from that request on. */
  | (Point & { type: "outage" })
  /** A write gets 429, and meanwhile someone else adds this value to the object. */
  | (Point & { type: "race"; value: string })
  /** The server accepts the next work of some kind, and fails at it. */
  | { type: "lateFailure"; system: System; at: number }
  | { type: "chaos"; seed: number; rate: number };

const TOO_MANY: Answer = { status: 429, headers: { "retry-after": "1" } };

const CHAOS: Answer[] = [
  TOO_MANY,
  { status: 500 },
  { status: 502, body: "<html>Bad Gateway</html>" },
  { status: 503 },
  "reset",
  "lostReply",
  "lostReply",
  "expiredLogin",
  "staleRead",
  "staleRead",
  "echo",
];

const FAILING_TASKS = [
  ["createVm", {}],
  ["createVm", { leaveFailedVm: true }],
  ["powerOn", {}],
  ["undeploy", {}],
  ["reconfigureVm", {}],
  ["guestProperties", { halfApplied: true }],
  ["deleteVm", {}],
] as const;

type Request = { method: string; path: string };

const isWrite = ({ method, path }: Request): boolean => method !== "GET" && !/sessions|token|login/.test(path);

/** A fault, set on the servers for one command. */
export class Trap {
  isMet = false;
  readonly kill = new AbortController();
  private counted = 0;
  private struck: string | undefined;
  private readonly served = new Set<string>();
  private readonly dice: Dice;

  constructor(
    servers: Servers,
    private readonly fault: Fault | undefined,
    /** Someone else writes to the object that this path names. */
    private readonly interfere: (system: System, path: string, value: string) => Promise<void>,
  ) {
    if (!fault) return;
    if (fault.type === "chaos") this.dice = new Dice(fault.seed);
    if (fault.type === "lateFailure") {
      this.isMet = true;
      const [operation, failure] = FAILING_TASKS[fault.at % FAILING_TASKS.length];
      if (fault.system === "vcd") servers.vcd.vcd.failNextTask(operation, failure);
      if (fault.system === "vra") servers.vra.vra.failNextRequest("No host has room.");
      if (fault.system === "oci") servers.oci.oci.failNextLaunch("No host has room.");
    }
    for (const system of SYSTEMS) {
      servers[system].intercept(async (request) => {
        const answer = await this.answerTo(system, request);
        this.isMet ||= answer !== undefined;
        return answer;
      });
    }
  }

  private async answerTo(system: System, request: Request): Promise<Answer | undefined> {
    const { fault } = this;
    const line = `${system} ${request.method} ${request.path}`;
    if (this.kill.signal.aborted) return "reset";
    if (fault.type === "chaos") return this.chaos(line, fault.rate);
    if (fault.type === "lateFailure" || system !== fault.system) return undefined;

    const counts =
      fault.type === "race" ? isWrite(request) && request.method !== "DELETE" : !fault.writes || isWrite(request);
    const strikes = counts && this.counted++ === fault.at;
    if (strikes) this.struck = line;
    if (fault.type === "outage") return this.struck ? { status: 503 } : undefined;
    if (fault.type === "refusal") {
      if (line !== this.struck) return undefined;
      return fault.status === 400 ? "echo" : { status: fault.status };
    }
    if (!strikes) return undefined;
    if (fault.type === "race") {
      await this.interfere(system, request.path, fault.value);
      return TOO_MANY;
    }
    if (fault.type === "kill") this.kill.abort();
    return fault.type === "lostReply" || fault.acts ? "lostReply" : "reset";
  }

  /** A stale read shows what this command has already been shown, never what an earlier one was. */
  private chaos(line: string, rate: number): Answer | undefined {
    const drawn = this.dice.chance(rate) ? this.dice.pick(CHAOS) : undefined;
    if (drawn !== undefined && (drawn !== "staleRead" || this.served.has(line))) return drawn;
    this.served.add(line);
    return undefined;
  }
}
