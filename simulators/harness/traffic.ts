import { setTimeout as sleep } from "node:timers/promises";
import { type CannedAnswer, type Fault, FaultPlan } from "./faults";
import type { LoggedRequest, RawRequest, Service } from "./types";

/** How many distinct GETs are kept for `staleRead`, so that a long benchmark does not grow without end. */
const REMEMBERED_READS = 5000;

export interface Answer {
  status: number;
  headers: Headers;
  body: Buffer | null;
}

/** An answer, or what to do with the socket in place of one. */
export type Outcome = Answer | "drop" | "hang";

/** What lies between a client and the service: latency, faults and the request log. */
export class Traffic {
  readonly faults = new FaultPlan();
  log: LoggedRequest[] = [];
  met: Fault[] = [];
  private readonly lastReads = new Map<string, Answer>();

  constructor(
    private readonly service: Service<unknown>,
    private readonly latency: number,
  ) {}

  reset(): void {
    this.faults.clear();
    this.log = [];
    this.met = [];
    this.lastReads.clear();
  }

  async serve(request: Request, raw: RawRequest): Promise<Outcome> {
    if (raw.trusted) return buffered(await this.service.fetch(request, { raw }));
    if (this.latency > 0) await sleep(this.latency, undefined, { ref: false });
    const outcome = await this.meetFault(request, raw);
    this.log.push({ method: raw.method, path: raw.target, status: typeof outcome === "string" ? 0 : outcome.status });
    return outcome;
  }

  private async meetFault(request: Request, raw: RawRequest): Promise<Outcome> {
    const earlier = raw.method === "GET" ? this.lastReads.get(raw.target) : undefined;
    const intercepted = await this.faults.interceptor?.({ method: raw.method, path: raw.target });
    const fault = intercepted ?? this.faults.take(raw.method, raw.target, earlier !== undefined);
    if (fault) this.met.push(fault);
    if (typeof fault === "object") return canned(fault);
    if (fault === "reset") return "drop";
    if (fault === "hang") return "hang";
    if (fault === "echo") return buffered(this.service.badRequest(`Invalid request: ${raw.body}`));
    if (fault === "staleRead" && earlier) return earlier;
    if (fault === "expiredLogin") this.service.expireLogin();

    const answer = await buffered(await this.service.fetch(request, { raw }));
    if (fault === "lostReply") return "drop";
    if (fault === "hangAfterWrite") return "hang";
    if (raw.method === "GET") this.remember(raw.target, answer);
    return answer;
  }

  private remember(target: string, answer: Answer): void {
    this.lastReads.delete(target);
    this.lastReads.set(target, answer);
    const [oldest = ""] = this.lastReads.keys();
    if (this.lastReads.size > REMEMBERED_READS) this.lastReads.delete(oldest);
  }
}

async function buffered(response: Response): Promise<Answer> {
  const body = response.body && Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: response.headers, body };
}

function canned({ status, body, headers: given }: CannedAnswer): Answer {
  const headers = new Headers(given);
  if (body === undefined) return { status, headers, body: null };
  const [type, text] = typeof body === "string" ? ["text/html", body] : ["application/json", JSON.stringify(body)];
  if (!headers.has("content-type")) headers.set("content-type", type);
  return { status, headers, body: Buffer.from(text) };
}
