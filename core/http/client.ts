import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import { pause } from "./clock";
import type { Deadline } from "./deadline";
import { HttpError, RequestError, TransportError } from "./errors";
import type { Authenticator, OutgoingRequest } from "./login";
import { mergingScope, StaleWrite } from "./merging";
import { type Environment, proxyFor } from "./proxy";
import type { HttpResponse } from "./response";
import { Retries } from "./retry";
import { actionOf, type TlsOptions, Transport } from "./transport";
import { parseBaseUrl, type Query, resolveUrl, type Target } from "./url";

export type { Authenticator, HttpResponse, OutgoingRequest, Query, TlsOptions };

export interface HttpClientOptions {
  baseUrl: string;
  /** Where the proxy variables are read. */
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
  retryable?: (response: HttpResponse) => boolean | undefined;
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
  /** Leaves out the authenticator, as its own login request must. */
  anonymous?: boolean;
  deadline?: Deadline;
}

/** What an attempt gets even at the deadline, so that a poll's last probe can be answered. */
const GRACE_MS = 2000;

/** Requests to one server: authenticated, limited in number, retried where that is safe, and never redirected. */
export class HttpClient {
  private readonly base: URL;
  private readonly transport: Transport;
  private readonly limit = lazy(() => {
    const pLimit = (require("p-limit") as typeof import("p-limit")).default;
    return pLimit(this.options.concurrency ?? 16);
  });

  constructor(private readonly options: HttpClientOptions) {
    const { baseUrl, env, tls, maxResponseBytes } = options;
    this.base = parseBaseUrl(baseUrl);
    this.transport = new Transport(this.base, { tls, maxResponseBytes, proxy: proxyFor(this.base, env) });
  }

  async request(request: HttpRequest): Promise<HttpResponse> {
    const { retryDelayMs: baseDelayMs = 250, retryable, explain } = this.options;
    const { accept = [], deadline } = request;
    const auth = request.anonymous ? undefined : this.options.auth;
    const unsigned = this.prepare(request);
    const repeatable = request.repeatable ?? unsigned.method !== "POST";
    const scope = mergingScope();
    if (scope) scope.requests++;
    const attempts = (request.merged ?? ["PUT", "PATCH"].includes(unsigned.method)) ? scope?.attempts : undefined;
    const action = actionOf(unsigned);
    const retries = attempts?.get(action) ?? new Retries({ repeatable, baseDelayMs, retryable, deadline });
    attempts?.delete(action);

    for (;;) {
      const credentials = await authenticating(auth?.headers(unsigned), retries);
      const sent = { ...unsigned, headers: { ...unsigned.headers, ...credentials } };
      const outcome = await this.attempt(sent, !repeatable || retries.lostConnection, deadline);
      if (outcome instanceof TransportError) {
        const pauseMs = retries.afterFault(outcome);
        if (pauseMs === undefined) throw new TransportError(outcome.message, outcome.fault, retries.mayHaveActed);
        await pause(pauseMs);
      } else if (
        !retries.renewedLogin &&
        (outcome.status === 401 || outcome.status === 403) &&
        (await authenticating(auth?.renew?.(outcome, sent.headers), retries))
      ) {
        retries.renewedLogin = true;
      } else {
        if ((outcome.status >= 200 && outcome.status < 300) || accept.includes(outcome.status)) return outcome;
        const pauseMs = retries.afterResponse(outcome);
        if (pauseMs === undefined) {
          throw new HttpError(action, outcome, { explain, earlierMayHaveActed: retries.mayHaveActed });
        }
        await pause(pauseMs);
      }
      if (attempts?.set(action, retries)) throw new StaleWrite(`${action} has to be merged again.`);
    }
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
      try {
        return await this.transport.send(sent, { fresh, timeoutMs });
      } catch (error) {
        if (error instanceof TransportError) return error;
        throw error;
      }
    });
  }
}

/** A failed login is not the request's own answer: its 404 must not read as "gone", nor its 500 as "maybe done". */
async function authenticating<T>(step: Promise<T> | undefined, retries: Retries): Promise<T | undefined> {
  try {
    return await step;
  } catch (error) {
    throw error instanceof SteadyError ? new RequestError(error.message, retries.mayHaveActed) : error;
  }
}
