import {
  collectPages,
  type Environment,
  HttpClient,
  type HttpRequest,
  type HttpResponse,
  Lookups,
  type Page,
  type Query,
  SteadyError,
  tlsOptions,
} from "../../../kit";
import { authenticatorFor, type Login } from "./login";
import type { Reply } from "./model";
import { permissionsFor } from "./permissions";
import { isDenied, refusalOf, retryable } from "./refusals";

const PAGE_SIZE = 100;
const MOST_SKEW_MS = 5 * 60_000;

export interface OciClientOptions {
  server: string;
  login: Login;
  env: Environment;
  caBundle?: string;
  /** In seconds. */
  requestTimeout?: number;
}

export interface CallOptions {
  query?: Query;
  json?: unknown;
  /** JSON text, sent as it is. */
  body?: string;
  etag?: string;
  retryToken?: string;
  /** Default: true, except for a POST with no retry token. */
  repeatable?: boolean;
  /** Whether it rests on what was just read. Default: true for a PUT. */
  merged?: boolean;
}

export function pathOf(collection: string, id: string): string {
  return `/${collection.replace(/^\//, "")}/${encodeURIComponent(id)}`;
}

function clockDoubt({ headers }: HttpResponse): string | undefined {
  const skewMs = Math.abs(Date.parse(headers.date ?? "") - Date.now());
  return skewMs > MOST_SKEW_MS
    ? `This machine's clock is ${Math.round(skewMs / 60_000)} minutes from the server's, and 5 are allowed.`
    : undefined;
}

/** The Core Services API. Paths are below `/20160918`. */
export class OciClient {
  readonly lookups = new Lookups();
  private readonly http: HttpClient;

  constructor({ server, login, env, caBundle, requestTimeout = 60 }: OciClientOptions) {
    const auth = authenticatorFor(login);
    this.http = new HttpClient({
      baseUrl: `${server}/20160918`,
      env,
      auth,
      tls: tlsOptions(undefined, caBundle),
      timeoutMs: requestTimeout * 1000,
      headers: { accept: "application/json" },
      explain(response) {
        const { code, message } = refusalOf(response);
        const doubt = response.status === 401 ? (clockDoubt(response) ?? auth.doubt) : undefined;
        return code && [`${code}:`, message, doubt].filter(Boolean).join(" ");
      },
      retryable,
    });
  }

  private async request(request: HttpRequest & { path: string }): Promise<HttpResponse> {
    try {
      return await this.http.request(request);
    } catch (error) {
      const { method, path, body, json } = request;
      const permissions = isDenied(error) && permissionsFor(method, path, String(body ?? JSON.stringify(json)));
      if (permissions) error.message += `. This request needs ${permissions}.`;
      throw error;
    }
  }

  async call<T>(method: string, path: string, options: CallOptions = {}): Promise<Reply<T>> {
    const { etag, retryToken, repeatable = retryToken === undefined ? undefined : true, ...rest } = options;
    const type = options.body === undefined ? undefined : "application/json";
    const headers = { "content-type": type, "if-match": etag, "opc-retry-token": retryToken };
    const response = await this.request({ ...rest, method, path, headers, repeatable });
    return {
      body: response.text === "" && method !== "GET" ? (undefined as T) : response.json<T>(),
      text: response.text,
      etag: response.headers.etag,
      workRequestId: response.headers["opc-work-request-id"],
    };
  }

  async page<T>(path: string, query: Query, page: string | undefined): Promise<Page<T, string>> {
    const response = await this.request({ method: "GET", path, query: { limit: PAGE_SIZE, ...query, page } });
    const items = response.json<T[]>();
    if (!Array.isArray(items)) throw new SteadyError(`GET ${path} did not answer with a list.`);
    return { items, next: response.headers["opc-next-page"] };
  }

  list<T>(path: string, query: Query = {}): Promise<T[]> {
    return collectPages<T, string>((page) => this.page<T>(path, query, page));
  }
}
