import type { Environment, HttpRequest, Lookups, Query } from "../../../kit";
import { collectPages, HttpClient, hasStatus, RequestError, SteadyError, tlsOptions } from "../../../kit";
import { server, type VraSettings } from "../settings";
import { authenticator } from "./login";
import { type Listing, PAGE_SIZE } from "./model";
import { ignoring, isBusy, rightsFor } from "./refusals";
import { SharedDeployments } from "./shared-reads";

export const DEPLOYMENTS = "/deployment/api/deployments";
export const expand = ["lastRequest", "project", "catalog", "blueprint", "resources"];

export const deploymentPath = (id: string): string => `${DEPLOYMENTS}/${encodeURIComponent(id)}`;

/** By the first part of the path. */
const API_VERSIONS: Readonly<Record<string, string>> = {
  catalog: "2020-08-25",
  deployment: "2020-08-25",
  blueprint: "2019-09-12",
  iaas: "2021-07-15",
  "project-service": "2019-01-15",
};

/** The lists that are specified with `page` and `size`, not `$skip` and `$top`. */
const NUMBERED_PAGES = /^\/(catalog\/api\/items\/[^/]+\/versions$|project-service\/)/;

/** The API of Aria Automation 8 and VCF Automation 9. Paths start with the service, as in `/catalog/api/items`. */
export class VraClient {
  readonly sharedReads = new SharedDeployments((query) => this.page(DEPLOYMENTS, { ...query, expand }));
  private readonly http: HttpClient;

  constructor(
    settings: VraSettings,
    env: Environment,
    readonly lookups: Lookups,
  ) {
    const { insecure, caBundle, apiTimeout } = settings;
    this.http = new HttpClient({
      baseUrl: server(settings),
      env,
      tls: tlsOptions(!insecure, caBundle),
      timeoutMs: apiTimeout ? apiTimeout * 1000 : undefined,
      headers: { accept: "application/json", "accept-language": "en" },
      auth: authenticator((request) => this.http.request(request), settings),
      retryable: (response) => (isBusy(response) ? "busy" : undefined),
    });
  }

  /** The reply's JSON, or undefined if it has no body. */
  async call<T>(method: string, path: string, options: Partial<HttpRequest> = {}): Promise<T> {
    const [, service = ""] = path.split("/");
    const query = { apiVersion: API_VERSIONS[service], ...options.query };
    const response = await this.http.request({ ...options, method, path, query }).catch((error: unknown) => {
      if (hasStatus(error, 403)) error.message += `. ${rightsFor(method, service)}`;
      throw error;
    });
    if (response.text.trim() === "") return undefined as T;
    try {
      return response.json<T>();
    } catch (error) {
      throw new RequestError((error as Error).message, true);
    }
  }

  getIfAny<T>(path: string): Promise<T | undefined> {
    return this.call<T>("GET", path).catch(ignoring(404));
  }

  async page<T>(path: string, query: Query): Promise<Listing<T>> {
    const listing = await this.call<Listing<T> | undefined>("GET", path, { query });
    if (!Array.isArray(listing?.content)) throw new SteadyError(`GET ${path} did not answer with a list.`);
    return listing;
  }

  list<T>(path: string, query: Query = {}): Promise<T[]> {
    let page = 0;
    let count = 0;
    let size = PAGE_SIZE;
    // A page's first row serves as the cursor, so that a server which ignores paging is found out.
    return collectPages<T, T>(async () => {
      const place = NUMBERED_PAGES.test(path) ? { page: page++, size } : { $skip: count, $top: size };
      const listing = await this.page<T>(path, { ...query, ...place });
      count += listing.content.length;
      size = listing.size || size;
      const last = listing.last ?? count >= (listing.totalElements ?? Number.POSITIVE_INFINITY);
      return { items: listing.content, next: last ? undefined : listing.content[0] };
    });
  }
}
