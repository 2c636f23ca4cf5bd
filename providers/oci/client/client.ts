import type { Environment, HttpRequest, HttpResponse, Lookups, Page, Query, Value, ValueMap } from "../../../kit";
import { collectPages, HttpClient, lazy, SteadyError, stringifyJson, tlsOptions } from "../../../kit";
import { authenticatorFor, type Login } from "./login";
import { bodyOf, isGone, type OciObject } from "./model";
import { permissionsFor } from "./permissions";
import { isDenied, refusalOf, retryable } from "./refusals";
import { identityEndpoint } from "./regions";

const PAGE_SIZE = 100;
const MOST_SKEW_MS = 5 * 60_000;

interface OciClientOptions {
  server: string;
  login: Login;
  env: Environment;
  lookups: Lookups;
  caBundle?: string;
  /** In seconds. */
  requestTimeout?: number;
}

/** `repeatable` is true by default, except for a POST with no retry token. `json` keeps exact numbers. */
interface CallOptions extends Pick<HttpRequest, "query" | "repeatable" | "merged"> {
  json?: Value;
  etag?: string;
  retryToken?: string;
}

export interface Reply<T> {
  /** Undefined if the reply has no body. */
  body: T;
  etag: string | undefined;
  workRequestId: string | undefined;
}

export const pathOf = (collection: string, id: string): string => `/${collection}/${encodeURIComponent(id)}`;

function clockDoubt({ headers }: HttpResponse): string | undefined {
  const skewMs = Math.abs(Date.parse(headers.date ?? "") - Date.now());
  return skewMs > MOST_SKEW_MS
    ? `This machine's clock is ${Math.round(skewMs / 60_000)} minutes from the server's, and 5 are allowed.`
    : undefined;
}

/** The Core Services API. Paths are below `/20160918`. */
export class OciClient {
  readonly lookups: Lookups;
  private readonly http: HttpClient;
  private readonly identity: () => HttpClient;

  constructor({ server, login, env, lookups, caBundle, requestTimeout = 60 }: OciClientOptions) {
    this.lookups = lookups;
    const auth = authenticatorFor(login);
    const connect = (address: string): HttpClient =>
      new HttpClient({
        baseUrl: `${address}/20160918`,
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
    this.http = connect(server);
    this.identity = lazy(() => connect(identityEndpoint(server)));
  }

  private request(request: HttpRequest & { path: string; body?: string }): Promise<HttpResponse> {
    return this.http.request(request).catch((error: unknown) => {
      const permissions = isDenied(error) && permissionsFor(request.method, request.path, request.body);
      if (permissions) error.message += `. This request needs ${permissions}.`;
      throw error;
    });
  }

  async call<T>(method: string, path: string, options: CallOptions = {}): Promise<Reply<T>> {
    const { json, etag, retryToken, repeatable = retryToken === undefined ? undefined : true, ...rest } = options;
    const body = json === undefined ? undefined : stringifyJson(json);
    const headers = { "content-type": body && "application/json", "if-match": etag, "opc-retry-token": retryToken };
    const response = await this.request({ ...rest, method, path, headers, body, repeatable });
    return {
      body: response.text === "" && method !== "GET" ? (undefined as T) : bodyOf<T>(response),
      etag: response.headers.etag,
      workRequestId: response.headers["opc-work-request-id"],
    };
  }

  async get<T extends OciObject>(collection: string, id: string): Promise<T> {
    const { body, etag } = await this.call<T | null>("GET", pathOf(collection, id));
    if (body?.id !== id) throw new SteadyError(`GET ${pathOf(collection, id)} did not answer with that object.`);
    return { ...body, etag };
  }

  /** Writes on condition that the object is still as it was read. */
  async put<T extends OciObject>(collection: string, live: T, json: ValueMap): Promise<Reply<T | undefined>> {
    if (isGone(live)) throw new SteadyError(`${live.id} is ${live.lifecycleState}, and cannot be changed.`);
    return this.call("PUT", pathOf(collection, live.id), { json, etag: live.etag });
  }

  async page<T>(path: string, query: Query, page?: string): Promise<Page<T, string>> {
    const response = await this.request({ method: "GET", path, query: { limit: PAGE_SIZE, ...query, page } });
    const items = bodyOf<T[]>(response);
    if (!Array.isArray(items)) throw new SteadyError(`GET ${path} did not answer with a list.`);
    return { items, next: response.headers["opc-next-page"] };
  }

  /** The full names, from the Identity service. */
  async availabilityDomains(compartmentId: string): Promise<string[]> {
    const response = await this.identity().request({
      method: "GET",
      path: "/availabilityDomains",
      query: { compartmentId },
    });
    return response.json<{ name: string }[]>().map(({ name }) => name);
  }

  list<T>(path: string, query: Query = {}): Promise<T[]> {
    return collectPages<T, string>((page) => this.page<T>(path, query, page));
  }
}
