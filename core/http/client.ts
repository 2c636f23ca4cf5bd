import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import type { Deadline } from "./deadline";
import { HttpError, RequestError, TransportError } from "./errors";
import type { Authenticator, OutgoingRequest } from "./login";
import { mergingScope, StaleWrite } from "./merging";
import { type Environment, proxyFor } from "./proxy";
import { type HttpResponse, reasonOf } from "./response";
import { Attempts, type Retryable, retryAfterMs } from "./retry";
import { operationScope } from "./scope";
import { actionOf, type TlsOptions, Transport } from "./transport";
import { parseBaseUrl, type Query, resolveUrl, type Target } from "./url";

export type { Authenticator, HttpResponse, OutgoingRequest, Query, TlsOptions };

export interface HttpClientOptions {
  baseUrl: string;
  /** Where the proxy variables and PULUMI_STEADY_TRACE are read. */
  env: Environment;
  tls?: TlsOptions;
  /** For each attempt, from connecting to the last byte. Default 60 s. */
  timeoutMs?: number;
  headers?: Readonly<Record<string, string | undefined>>;
  /** Requests in flight at once. Default 16. */
  concurrency?: number;
  auth?: Authenticator;
  /** Finds the server's own reason in a refusal. */
  explain?: (response: HttpResponse) => string | undefined;
  /** Overrides which refusals are retried. It cannot repeat a non-repeatable request that may have been carried out. */
  retryable?: Retryable;
  /** The first pause between attempts, which then doubles. Default 250 ms. */
  retryDelayMs?: number;
  /** Default 64 MiB. */
  maxResponseBytes?: number;
}

export interface HttpRequest extends Target {
  method: string;
  headers?: Readonly<Record<string, string | undefined>>;
  json?: unknown;
  /** Sent byte for byte. */
  body?: string | Buffer;
  /** Statuses besides 2xx that are returned rather than retried or thrown. */
  accept?: readonly number[];
  /** Whether doing it twice is harmless. Default: true for all but POST. */
  repeatable?: boolean;
  /** Whether its body holds what was read from the server, so that it goes stale. Default: true for PUT and PATCH. */
  merged?: boolean;
  /** In place of the client's. */
  retryable?: Retryable;
  /** Leaves out the authenticator, as its own login request must. */
  anonymous?: boolean;
  /** The operation's by default. */
  deadline?: Deadline;
}

/** What an attempt gets even at the deadline, so that a poll's last probe can be answered. */
const GRACE_MS = 2000;

const tracing = lazy(() => require("./trace") as typeof import("./trace"));

/** Requests to one server: authenticated, limited in number, retried where that is safe, and never redirected. */
export class HttpClient {
  private readonly base: URL;
  private readonly transport: Transport;
  private readonly limit = lazy(() => {
    const pLimit = (require("p-limit") as typeof import("p-limit")).default;
    return pLimit(this.options.concurrency ?? 16);
  });
  private readonly traceFile: number | undefined;
  /** A request has run out of patience with the server, and none has been answered since. */
  private isDown = false;

  constructor(private readonly options: HttpClientOptions) {
    const { baseUrl, env, tls, maxResponseBytes } = options;
    this.base = parseBaseUrl(baseUrl);
    this.transport = new Transport(this.base, { tls, maxResponseBytes, proxy: proxyFor(this.base, env) });
    this.traceFile = env.PULUMI_STEADY_TRACE ? tracing().openTrace(env.PULUMI_STEADY_TRACE) : undefined;
  }

  async request(request: HttpRequest): Promise<HttpResponse> {
    const { accept = [], deadline = operationScope()?.deadline } = request;
    const auth = request.anonymous ? undefined : this.options.auth;
    const unsigned = this.prepare(request);
    const repeatable = request.repeatable ?? unsigned.method !== "POST";
    const scope = mergingScope();
    if (scope) scope.requests++;
    const merged = (request.merged ?? ["PUT", "PATCH"].includes(unsigned.method)) ? scope?.attempts : undefined;
    const action = actionOf(unsigned);
    const attempts = merged?.get(action) ?? new Attempts({ firstWaitMs: this.options.retryDelayMs, deadline });
    merged?.delete(action);

    for (;;) {
      const credentials = await authenticating(auth?.headers(unsigned), attempts);
      const sent = { ...unsigned, headers: { ...unsigned.headers, ...credentials } };
      const outcome = await this.attempt(sent, !repeatable || attempts.lostConnection, deadline);
      const response = outcome instanceof TransportError ? undefined : outcome;
      const mayRenew = response && !attempts.renewedLogin && [401, 403].includes(response.status);
      if (mayRenew && (await authenticating(auth?.renew?.(response, sent.headers), attempts)))
        attempts.renewedLogin = true;
      else if (response && ((response.status >= 200 && response.status < 300) || accept.includes(response.status))) {
        this.isDown = false;
        return response;
      } else await this.waitOrThrow(action, outcome, attempts, { ...request, repeatable });
      if (merged?.set(action, attempts)) throw new StaleWrite(`${action} has to be merged again.`);
    }
  }

  private async waitOrThrow(
    action: string,
    outcome: HttpResponse | TransportError,
    attempts: Attempts,
    { repeatable, retryable = this.options.retryable }: HttpRequest,
  ): Promise<void> {
    const { explain } = this.options;
    const isFault = outcome instanceof TransportError;
    const found = isFault ? attempts.afterFault(outcome) : attempts.afterResponse(outcome, retryable);
    const { mayHaveActed } = attempts;
    const error = isFault
      ? new TransportError(outcome.message, outcome.fault, mayHaveActed)
      : new HttpError(action, outcome, { explain, mayHaveActed });
    if (found === undefined) throw error;
    if (!isFault) error.retryAfterMs = retryAfterMs(outcome.headers);
    // A thousand resources must not each wait for a server that one has already given up on.
    const obstacle = found === "overloaded" && this.isDown ? "fault" : found;
    if (mayHaveActed && !repeatable) {
      // A write that breaks the server will do so again.
      if (isFault || outcome.status !== 500) error.obstacle = obstacle;
      throw error;
    }
    if (await attempts.backoff.wait(obstacle, error.message, error.retryAfterMs)) return;
    if (obstacle === "overloaded" && attempts.backoff.isOutOfPatience) this.isDown = true;
    const { deadline } = attempts.backoff;
    if (obstacle === "busy" && deadline)
      error.message += ` It was still so after ${deadline.describe()}. ${deadline.advice ?? ""}`.trimEnd();
    throw error;
  }

  private prepare(request: HttpRequest): OutgoingRequest {
    const content = request.json === undefined ? request.body : JSON.stringify(request.json);
    const body = typeof content === "string" ? Buffer.from(content) : content;
    const headers: Record<string, string> = request.json === undefined ? {} : { "content-type": "application/json" };
    for (const [name, value] of [this.options.headers, request.headers].flatMap((set) => Object.entries(set ?? {}))) {
      if (value !== undefined) headers[name.toLowerCase()] = value;
    }
    if (body) headers["content-length"] = String(body.length);
    return { method: request.method.toUpperCase(), url: resolveUrl(this.base, request), headers, body };
  }

  /** Holds a place only while on the wire, so that a login never queues behind requests that wait for it. */
  private attempt(sent: OutgoingRequest, fresh: boolean, deadline?: Deadline): Promise<HttpResponse | TransportError> {
    return this.limit()(async () => {
      const allowedMs = Math.max(deadline?.remainingMs ?? Number.POSITIVE_INFINITY, GRACE_MS);
      const timeoutMs = Math.min(this.options.timeoutMs ?? 60_000, allowedMs);
      const startedAt = performance.now();
      const outcome = await this.transport
        .send(sent, { fresh, timeoutMs })
        .catch((error: unknown) => (error instanceof TransportError ? error : Promise.reject(error)));
      if (this.traceFile !== undefined) {
        const response = outcome instanceof TransportError ? undefined : outcome;
        const refusal = response && response.status >= 400 ? reasonOf(response, this.options.explain) : undefined;
        const error = outcome instanceof TransportError ? outcome.message : refusal;
        tracing().trace(this.traceFile, { request: sent, response, error, ms: performance.now() - startedAt });
      }
      return outcome;
    });
  }
}

/** A failed login is not the request's own answer: its 404 must not read as "gone", nor its 500 as "maybe done". */
async function authenticating<T>(step: Promise<T> | undefined, attempts: Attempts): Promise<T | undefined> {
  try {
    return await step;
  } catch (error) {
    throw error instanceof SteadyError ? new RequestError(error.message, attempts.mayHaveActed) : error;
  }
}
