import { SteadyError } from "../errors";
import { type HttpResponse, LINE_BREAKS, reasonOf } from "./response";

/** Why an attempt failed, where a later one may not: the object is busy, the server is, or something broke on the way. */
export type Obstacle = "busy" | "overloaded" | "fault";

/** A request that gave no usable answer. It never holds what was sent, since that includes credentials. */
export class RequestError extends SteadyError {
  /** Set if another attempt may succeed, and was not made only because this one may have been carried out. */
  obstacle: Obstacle | undefined;
  /** How long the server asked to be left alone. */
  retryAfterMs = 0;

  /** @param mayHaveActed whether the server may have carried out any attempt at the request */
  constructor(
    message: string,
    readonly mayHaveActed: boolean,
  ) {
    super(message.replace(LINE_BREAKS, " "));
  }
}

export interface HttpErrorDetails {
  explain?: (response: HttpResponse) => string | undefined;
  /** Whether this attempt or an earlier one may have been carried out. By default, as the status says. */
  mayHaveActed?: boolean;
}

/** The server answered with a status that the caller did not accept. */
export class HttpError extends RequestError {
  readonly status: number;
  /** The server's own words, shortened if long. */
  readonly reason: string;
  readonly response!: HttpResponse;

  /** @param action the method and path, such as `GET /api/v2/hosts/` */
  constructor(action: string, response: HttpResponse, details: HttpErrorDetails = {}) {
    const reason = reasonOf(response, details.explain);
    const requestId = Object.entries(response.headers).find(([name]) => /(request|correlation)-id$/.test(name))?.[1];
    const hint = [hintFor(response), requestId && `request id ${requestId}`].filter(Boolean).join("; ");
    super(
      `${action} failed with HTTP ${response.status}${reason ? `: ${reason}` : ""}${hint ? ` (${hint})` : ""}`,
      details.mayHaveActed ?? leavesOutcomeOpen(response.status),
    );
    this.status = response.status;
    this.reason = reason;
    // Not enumerable, so that logging the error does not print cookies or a whole body.
    Object.defineProperty(this, "response", { value: response, enumerable: false });
  }
}

export type TransportFault = "timeout" | "reset" | "unreachable" | "dns" | "tls" | "proxy" | "unreadable";

/** No whole answer arrived. */
export class TransportError extends RequestError {
  constructor(
    message: string,
    readonly fault: TransportFault,
    mayHaveActed: boolean,
  ) {
    super(message, mayHaveActed);
  }
}

/** False only when the error proves that the server did not carry out the request. */
export function mayHaveActed(error: unknown): boolean {
  return error instanceof RequestError ? error.mayHaveActed : true;
}

/** A 5xx can follow the work, and 303 is how some servers report it done. */
export function leavesOutcomeOpen(status: number): boolean {
  return status >= 500 || status === 303;
}

function hintFor({ status, headers }: HttpResponse): string | undefined {
  if (status === 401) return "check that the credentials are right for this server and have not expired";
  if (status === 403) return "check that this user or token has the permission";
  if (status === 407) return "check the user and password in HTTP_PROXY";
  if (status >= 300 && status < 400) {
    // A sign-in page's query can hold a ticket.
    const target = headers.location?.replace(/[?#].*/, "").replace(/\/\/[^/]*@/, "//");
    return `${target ? `the redirect to ${target} is` : "redirects are"} not followed: check the server's URL`;
  }
  return headers["retry-after"] ? `the server says Retry-After: ${headers["retry-after"]}` : undefined;
}
