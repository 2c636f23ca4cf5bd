import {
  basicCredentials,
  collectPages,
  type Environment,
  HttpClient,
  HttpError,
  type HttpRequest,
  type HttpResponse,
  hasStatus,
  ifReadable,
  Lookups,
  mapOf,
  type Query,
  RangeReads,
  RequestError,
  SteadyError,
  tlsOptions,
  type Value,
} from "../../kit";
import { explain, retryable } from "./refusals";
import { rightsFor } from "./rights";
import type { AwxSettings } from "./system";

const PAGE_SIZE = 200;

export interface AwxObject {
  readonly id: number;
  readonly name: string;
  /** Moves with every save. */
  readonly modified?: string;
}

interface Listing<T> {
  readonly count: number;
  readonly next: string | null;
  readonly results: T[];
}

interface ApiRoot {
  readonly apis?: { readonly controller?: string };
  readonly current_version?: string;
}

/** A constructed inventory is one object with two paths. */
const objectKey = (collection: string, id: string | number): string =>
  `${collection.replace(/^constructed_/, "")}/${id}`;

/** The AWX API. Paths are relative to its base, and end with a slash. */
export class AwxClient {
  readonly lookups = new Lookups();
  private readonly http: HttpClient;
  private readonly sharedReads = new Map<string, RangeReads<AwxObject>>();
  /** By object, its `modified` after our last write. */
  private readonly stamps = new Map<string, string | undefined>();

  constructor(
    readonly server: string,
    private readonly settings: AwxSettings,
    env: Environment,
  ) {
    const { token, username = "", password = "", verifySsl, caBundle, requestTimeout = 60 } = settings;
    const authorization = token === undefined ? basicCredentials(username, password) : `Bearer ${token.trim()}`;
    this.http = new HttpClient({
      baseUrl: server,
      env,
      tls: tlsOptions(verifySsl, caBundle),
      timeoutMs: requestTimeout * 1000,
      headers: { accept: "application/json", "accept-language": "en" },
      auth: { headers: async () => ({ authorization }) },
      explain,
      retryable,
    });
  }

  /** The API's path below the server's address: AWX has it at `/api/v2/`, and a gateway says where. */
  private async discover(): Promise<string> {
    const { apiPrefix } = this.settings;
    if (apiPrefix !== undefined) return `/${apiPrefix.replace(/\/v2\/?$/, "")}/v2/`.replace(/\/+/g, "/");
    const prefix = new URL(this.server).pathname.replace(/\/$/, "");
    const relative = (path: string): string => (path.startsWith(`${prefix}/api/`) ? path.slice(prefix.length) : path);
    const ask = async (path: string): Promise<ApiRoot> => {
      const response = await this.http.request({ method: "GET", path: relative(path), anonymous: true });
      const body = ifReadable(() => response.json<Value>());
      return mapOf(body);
    };
    const root = await ask("/api/");
    const { current_version: base } = root.apis?.controller ? await ask(root.apis.controller) : root;
    if (typeof base !== "string")
      throw new SteadyError(`${this.server}/api/ does not answer as AWX does. Check awx:host.`);
    return relative(base);
  }

  async request(
    method: string,
    path: string,
    options: Omit<HttpRequest, "method" | "path"> = {},
  ): Promise<HttpResponse> {
    const base = await this.lookups.once(["base"], () => this.discover());
    try {
      return await this.http.request({ ...options, method, path: base + path });
    } catch (error) {
      if (hasStatus(error, 403) && error.reason.includes("do not have permission")) {
        error.message += `\n${rightsFor(method, path, mapOf(options.json as Value))}`;
      }
      throw error;
    }
  }

  private async page<T>(path: string, query: Query): Promise<Listing<T>> {
    const listing = (await this.request("GET", path, { query })).json<Listing<T>>();
    if (!Array.isArray(listing?.results)) throw new SteadyError(`GET ${path} did not answer with a list.`);
    return listing;
  }

  list<T = AwxObject>(path: string, query: Query = {}): Promise<T[]> {
    return collectPages<T, number>(async (page) => {
      const { results, next } = await this.page<T>(path, { ...query, page, page_size: PAGE_SIZE });
      return { items: results, next: next ? (page ?? 1) + 1 : undefined };
    });
  }

  async first<T>(path: string, query: Query): Promise<T | undefined> {
    return (await this.page<T>(path, { ...query, page_size: 1 })).results[0];
  }

  async count(path: string, query: Query = {}): Promise<number> {
    return (await this.page(path, { ...query, page_size: 1 })).count;
  }

  /**
   * An object by id, or nothing on proof that it is gone.
   * @param shared whether a list that serves other reads too may answer
   */
  async get<T extends AwxObject>(collection: string, id: string, shared = false): Promise<T | undefined> {
    const reads = this.readsOf(collection);
    if (!shared) reads.forget(Number(id));
    const listed = shared ? await reads.take(Number(id)) : undefined;
    if (listed) return listed as T;
    const ask = (): Promise<HttpResponse> => this.request("GET", `${collection}/${id}/`);
    try {
      // An inventory's roles go with it, so a read that overlaps the end of anyone's deletion is refused. The next is not.
      const response = await ask().catch((error) => (hasStatus(error, 403) ? ask() : Promise.reject(error)));
      const found = response.json<T>();
      if (String(found?.id) !== id) throw new SteadyError(`GET ${collection}/${id}/ did not answer with that object.`);
      return found;
    } catch (error) {
      if (await this.provesGone(error, collection, id)) return undefined;
      throw error;
    }
  }

  /** A wrong base path or a proxy answers 404 too. Only the API's own wording counts. */
  private async provesGone(error: unknown, collection: string, id: string): Promise<boolean> {
    if (!hasStatus(error, 404)) return false;
    if (/^No \w+ matches the given query\.$/.test(error.reason)) return true;
    return error.reason === "Not found." && (await this.count(`${collection}/`, { id })) === 0;
  }

  private readsOf(collection: string): RangeReads<AwxObject> {
    const reads =
      this.sharedReads.get(collection) ??
      new RangeReads<AwxObject>({
        pageSize: PAGE_SIZE,
        idOf: ({ id }) => id,
        list: async (fromId) => {
          const query = { id__gte: fromId, order_by: "id", page_size: PAGE_SIZE };
          return (await this.page<AwxObject>(`${collection}/`, query)).results;
        },
      });
    this.sharedReads.set(collection, reads);
    return reads;
  }

  async create(collection: string, json: object): Promise<string> {
    const { id } = (await this.request("POST", `${collection}/`, { json })).json<Partial<AwxObject>>();
    if (typeof id !== "number") throw new RequestError(`POST ${collection}/ did not answer with the new object.`, true);
    return String(id);
  }

  /**
   * Sends nothing if there is nothing to change.
   * @param modified makes the write conditional. It then returns false if the object has been saved since.
   */
  async patch(collection: string, id: string, json: object, modified?: string): Promise<boolean> {
    if (Object.keys(json).length === 0) return true;
    const condition = modified === undefined ? {} : { query: { modified }, accept: [404] };
    const response = await this.request("PATCH", `${collection}/${id}/`, { json, ...condition });
    if (response.status === 404) return false;
    this.stamps.set(
      objectKey(collection, id),
      ifReadable(() => response.json<AwxObject>().modified),
    );
    return true;
  }

  /** Whether someone saved the object after our last write. A save writes every field as its own request had read it. */
  isOverwritten(collection: string, { id, modified }: AwxObject): boolean {
    return (this.stamps.get(objectKey(collection, id)) ?? modified) !== modified;
  }

  async attach(path: string, member: { id: number } | { name: string; organization: number }): Promise<void> {
    await this.request("POST", path, { json: member, repeatable: true });
  }

  /** Succeeds if either end is already gone. */
  async detach(path: string, id: number): Promise<void> {
    const json = { id, disassociate: true };
    const response = await this.request("POST", path, { json, repeatable: true, accept: [400, 404] });
    // A label goes with its last use, so a repeated request finds nothing to remove.
    if (response.status === 400 && !response.text.includes("does not exist")) {
      throw new HttpError(`POST ${path}`, response, { explain });
    }
  }
}
