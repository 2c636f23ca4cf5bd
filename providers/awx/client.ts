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
  type Lookups,
  mapOf,
  now,
  type Query,
  RangeReads,
  RequestError,
  SteadyError,
  tlsOptions,
  type Value,
  type ValueMap,
} from "../../kit";
import type { Named, Row } from "./objects";
import { explain, retryable } from "./refusals";
import { rightsFor } from "./rights";
import type { AwxSettings } from "./settings";

const PAGE_SIZE = 200;

/** How many reads by id cost a real server as much as a full page, where that was measured. */
const PAGE_COSTS: Readonly<Record<string, number>> = { hosts: 34 };

const PERIOD_MS = 5000;

type Options = Omit<HttpRequest, "method" | "path"> & { json?: ValueMap };

interface Listing {
  readonly count: number;
  readonly next: string | null;
  readonly results: Row[];
}

interface ApiRoot {
  readonly apis?: { readonly controller?: string };
  readonly current_version?: string;
}

/** The AWX API. Paths are relative to its base, and end with a slash. */
export class AwxClient {
  private readonly http: HttpClient;
  private readonly startedAt = now();
  private deletions = 0;

  constructor(
    readonly server: string,
    private readonly settings: AwxSettings,
    env: Environment,
    readonly lookups: Lookups,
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

  /** Part of the key of a look-up that may be reused for a few seconds, but not once this process has deleted something. */
  get period(): string {
    return `${Math.floor((now() - this.startedAt) / PERIOD_MS)} ${this.deletions}`;
  }

  /** The API's path below the server's address: AWX has it at `/api/v2/`, and a gateway says where. */
  private async discover(): Promise<string> {
    const { apiPrefix } = this.settings;
    if (apiPrefix !== undefined) return `/${apiPrefix.replace(/\/v2\/?$/, "")}/v2/`.replace(/\/+/g, "/");
    const prefix = new URL(this.server).pathname.replace(/\/$/, "");
    const relative = (path: string): string => (path.startsWith(`${prefix}/api/`) ? path.slice(prefix.length) : path);
    const ask = async (path: string): Promise<ApiRoot> => {
      const response = await this.http.request({ method: "GET", path: relative(path), anonymous: true });
      return mapOf(ifReadable(() => response.json<Value>()));
    };
    const root = await ask("/api/");
    const { current_version: base } = root.apis?.controller ? await ask(root.apis.controller) : root;
    if (typeof base !== "string")
      throw new SteadyError(`${this.server}/api/ does not answer as AWX does. Check awx:host.`);
    return relative(base);
  }

  async request(method: string, path: string, options: Options = {}): Promise<HttpResponse> {
    const base = await this.lookups.once(["base"], () => this.discover());
    try {
      return await this.http.request({ ...options, method, path: base + path });
    } catch (error) {
      if (hasStatus(error, 400, 403) && /do not have permission|Cannot change max_hosts/.test(error.reason)) {
        error.message += `\n${rightsFor(method, path, options.json ?? {})}`;
      }
      throw error;
    } finally {
      if (method === "DELETE") this.deletions++;
    }
  }

  async page(path: string, query: Query): Promise<Listing> {
    const listing = (await this.request("GET", path, { query })).json<Listing>();
    if (!Array.isArray(listing?.results)) throw new SteadyError(`GET ${path} did not answer with a list.`);
    return listing;
  }

  list(path: string, query: Query = {}): Promise<Row[]> {
    return collectPages<Row, number>(async (page) => {
      const { results, next } = await this.page(path, { ...query, page, page_size: PAGE_SIZE });
      return { items: results, next: next ? (page ?? 1) + 1 : undefined };
    });
  }

  /** The members of a row's unordered relation, with no request when its summary is complete. */
  async members(collection: string, { id, summary_fields }: Row, relation: string): Promise<readonly Named[]> {
    const { count, results } = summary_fields?.[relation] ?? {};
    return results && results.length === count
      ? results
      : this.list(`${collection}/${id}/${relation}/`, { order_by: "id" });
  }

  /** Whether no list leaves anything out for this user. */
  seesEverything(): Promise<boolean> {
    return this.lookups.once(["sees everything"], async () => {
      const [me] = await this.list("me/");
      return me?.is_superuser === true || me?.is_system_auditor === true;
    });
  }

  /** Whether a relation has a member beside these. A filter says so without naming it. Nothing if that is refused. */
  async hasUnlisted(collection: string, id: string, relation: string, ids: string[]): Promise<boolean | undefined> {
    try {
      if (await this.seesEverything()) return false;
      const other =
        ids.length === 0 ? { [`${relation}__id__gt`]: 0 } : { [`${relation}__id__regex`]: `^(?!(${ids.join("|")})$)` };
      return (await this.count(`${collection}/`, { id, ...other })) > 0;
    } catch (error) {
      if (hasStatus(error, 400, 403)) return undefined;
      throw error;
    }
  }

  async count(path: string, query: Query = {}): Promise<number> {
    return (await this.page(path, { ...query, page_size: 1 })).count;
  }

  /**
   * An object by id, or nothing on proof that it is gone.
   * @param shared whether a list that serves other reads too may answer
   */
  async get(collection: string, id: string, shared = false): Promise<Row | undefined> {
    const reads = await this.readsOf(collection);
    if (!shared) reads.forget(Number(id));
    const listed = shared ? await reads.take(Number(id)) : undefined;
    if (listed) return listed;
    // An inventory's roles go with it, so a read that overlaps the end of anyone's deletion is refused. The next is not.
    const ask = (): Promise<Row | undefined> => this.getById(collection, id);
    return ask().catch((error) => (hasStatus(error, 403) ? ask() : Promise.reject(error)));
  }

  /** For an object that is known to be on its way out, a refusal is worth a few seconds of asking again. */
  getDuringDeletion(collection: string, id: string): Promise<Row | undefined> {
    return this.getById(collection, id, { retryable: ({ status }) => status === 403 || undefined });
  }

  private async getById(collection: string, id: string, options: Options = {}): Promise<Row | undefined> {
    try {
      const found = (await this.request("GET", `${collection}/${id}/`, options)).json<Row>();
      if (String(found?.id) !== id) throw new SteadyError(`GET ${collection}/${id}/ did not answer with that object.`);
      return found;
    } catch (error) {
      // A wrong base path or a proxy answers 404 too. Only the API's own wording counts.
      if (!hasStatus(error, 404)) throw error;
      if (/^No \w+ matches the given query\.$/.test(error.reason)) return undefined;
      if (error.reason === "Not found." && (await this.count(`${collection}/`, { id })) === 0) return undefined;
      throw error;
    }
  }

  private readsOf(collection: string): Promise<RangeReads<Row>> {
    const list = async (fromId: number): Promise<Row[]> =>
      (await this.page(`${collection}/`, { id__gte: fromId, order_by: "id", page_size: PAGE_SIZE })).results;
    const options = { pageSize: PAGE_SIZE, pageCost: PAGE_COSTS[collection], idOf: ({ id }: Row) => id, list };
    return this.lookups.once(["shared reads", collection], async () => new RangeReads(options));
  }

  async create(collection: string, json: ValueMap): Promise<string> {
    const { id } = (await this.request("POST", `${collection}/`, { json })).json<Partial<Row>>();
    if (typeof id !== "number") throw new RequestError(`POST ${collection}/ did not answer with the new object.`, true);
    return String(id);
  }

  /** Succeeds if the object is gone, or on its way out already. If `merged`, `merging` starts again after a wait. */
  async delete(collection: string, id: string, merged: boolean): Promise<void> {
    await this.request("DELETE", `${collection}/${id}/`, { accept: [404], merged }).catch((error) => {
      if (!(hasStatus(error, 400) && /already (pending deletion|being deleted)/.test(error.reason))) throw error;
    });
  }

  async attach(path: string, member: ValueMap): Promise<void> {
    await this.request("POST", path, { json: member, repeatable: true });
  }

  /** Succeeds if either end is already gone. */
  async detach(path: string, id: number): Promise<void> {
    const json = { id, disassociate: true };
    const response = await this.request("POST", path, { json, repeatable: true, accept: [400, 404] });
    // A label goes with its last use, so a repeated request finds nothing to remove. A proxy's 404 proves nothing.
    const isGone = response.status === 400 ? /does not exist/ : /"(No \w+ matches the given query|Not found)\."/;
    if (response.status >= 400 && !isGone.test(response.text)) {
      throw new HttpError(`POST ${path}`, response, { explain });
    }
  }
}
