import {
  collectPages,
  currentOperation,
  type Environment,
  HttpClient,
  type HttpRequest,
  type HttpResponse,
  ifReadable,
  inTurn,
  type Lookups,
  merging,
  RequestError,
  type Retryable,
  tlsOptions,
} from "../../../kit";
import { urnOf, uuidOf } from "./ids";
import { authenticator, isSystem, type Login } from "./login";
import { adminType, type QueryRecord, queryRecords } from "./query";
import { describeFault, faultIn, meansBusy, unlessForbidden, xmlIn } from "./replies";
import { needing, RIGHTS, type Right } from "./rights";
import { runTask } from "./tasks";
import { chooseVersion, compareVersions } from "./versions";
import { childOf, element, mediaType, type Xml } from "./xml";
import { parseXml, serializeXml } from "./xml-codec";

export interface VcdOptions {
  /** Without `/api`. */
  readonly server: string;
  readonly login: Login;
  /** The organization and VDC of resources that name none. */
  readonly org: string;
  readonly vdc?: string;
  readonly verify?: boolean;
  readonly caBundle?: string;
  readonly importSeparator?: string;
  readonly env: Environment;
}

/** XML, or anything else as JSON. */
export type Content = Xml | { readonly json: unknown };

export interface Write {
  readonly method: string;
  readonly href: string;
  /** The short media type, such as `recomposeVAppParams`. */
  readonly type?: string;
  /**
   * A body that holds what was read is a function. It is called for each attempt, inside the lock, and is told whether
   * the write has had to wait.
   */
  readonly body?: Content | ((hasWaited: boolean) => Promise<Content | undefined>);
  /** A vApp's id. This process's writes under one lock run one at a time, each until its task ends. */
  readonly lock: string | undefined;
  readonly repeatable?: boolean;
  /** What a refusal of access is to name. */
  readonly rights?: readonly Right[];
  /** Called before each attempt, and with its task once the server has accepted it. */
  started?(task?: Xml): void;
}

const whenBusy: Retryable = (response) => (meansBusy(faultIn(response).minorErrorCode) ? "busy" : undefined);

/** The API answers 500 to some writes that are simply wrong, such as metadata with a visibility that its domain lacks. */
const unlessWrong: Retryable = (response) =>
  whenBusy(response) ?? (response.status === 500 && faultIn(response).minorErrorCode ? false : undefined);

/** The host in a link is a server setting. Whatever it says, the token goes to the configured address only. */
function pathOf(hrefOrPath: string): string {
  return hrefOrPath.replace(/^https?:\/\/[^/]*(?:[^?]*?(?=\/(?:api|cloudapi)\/))?/i, "");
}

/** A new vApp or disk comes back at once, and lists the task that builds it. It is that task's owner. */
function taskOfNew(made: Xml): Xml {
  const { attrs, children } = childOf(made, "Tasks", "Task") ?? element("Task", { status: "success" });
  return element("Task", attrs, [element("Owner", { href: made.attrs.href }), ...children]);
}

/** The task of an accepted write: the reply, or else the one that `Location` names. Without either, it is done. */
function taskIn(action: string, response: HttpResponse, isJson: boolean): Xml {
  const reply = ifReadable(() => parseXml(response.text));
  if (reply?.name === "Task") return reply;
  if (reply?.attrs.href && response.status === 201) return taskOfNew(reply);
  const { location } = response.headers;
  if (location?.includes("/task/")) return element("Task", { href: location, status: "queued" });
  if (response.status === 204 || (isJson && response.status !== 202)) return element("Task", { status: "success" });
  throw new RequestError(`${action} answered HTTP ${response.status} without a task.`, true);
}

/** The Cloud Director API: XML below `/api`, and JSON below `/cloudapi`. */
export class VcdClient {
  /** Whether the user is a system administrator. */
  readonly isSystem: boolean;
  private readonly http: HttpClient;

  constructor(
    readonly options: VcdOptions,
    readonly lookups: Lookups,
  ) {
    this.isSystem = isSystem(options.login);
    this.http = new HttpClient({
      baseUrl: options.server,
      env: options.env,
      tls: tlsOptions(options.verify, options.caBundle),
      auth: authenticator((request) => this.send(request), options.login),
      retryable: whenBusy,
      explain: (response) => {
        const fault = faultIn(response);
        return fault.minorErrorCode && describeFault(fault);
      },
    });
  }

  private version(): Promise<string> {
    return this.lookups.once(["version"], async () => {
      const request = { method: "GET", path: "/api/versions", headers: { accept: "*/*" }, anonymous: true };
      const response = await this.http.request(request).catch((error: unknown) => {
        throw error instanceof RequestError ? new RequestError(error.message, false) : error;
      });
      return chooseVersion(xmlIn("GET /api/versions", response));
    });
  }

  private async send(request: HttpRequest): Promise<HttpResponse> {
    const path = pathOf(request.path);
    const accept = `application/${path.startsWith("/api/") ? "*+xml" : "json"};version=${await this.version()}`;
    return this.http.request({ ...request, path, headers: { accept, ...request.headers } });
  }

  /** Whether the version in use is this one or later. */
  async supports(version: string): Promise<boolean> {
    return compareVersions(await this.version(), version) >= 0;
  }

  /** An absolute link, for use inside bodies. */
  href(path: string): string {
    return this.options.server + pathOf(path);
  }

  async get(hrefOrPath: string): Promise<Xml> {
    const response = await this.send({ method: "GET", path: hrefOrPath });
    return xmlIn(`GET ${pathOf(hrefOrPath).split("?")[0]}`, response);
  }

  async getJson<T>(path: string): Promise<T> {
    return (await this.send({ method: "GET", path })).json<T>();
  }

  /** Every value of a list below `/cloudapi`. */
  listJson<T>(path: string): Promise<T[]> {
    return collectPages<T, number>(async (page = 1) => {
      const { values, pageCount } = await this.getJson<{ values?: T[]; pageCount: number }>(
        `${path}?page=${page}&pageSize=128`,
      );
      return { items: values ?? [], next: page < pageCount ? page + 1 : undefined };
    });
  }

  /** Whether the server's lists hold every VM of the organization, and not only those shared with this user. */
  seesAllVapps(): Promise<boolean> {
    return this.lookups.once(["sees all vApps"], async () => {
      if (this.isSystem) return true;
      type Session = { roles?: string[]; roleRefs?: { id: string }[] };
      const session = await unlessForbidden(this.getJson<Session>("/cloudapi/1.0.0/sessions/current"));
      if (session?.roles?.includes("Organization Administrator")) return true;
      // Hosted clouds give their tenants roles of other names.
      for (const { id } of session?.roleRefs ?? []) {
        const path = `/cloudapi/1.0.0/roles/${urnOf("role", id)}/rights`;
        const rights = await unlessForbidden(this.listJson<{ name: string }>(path));
        if (rights?.some(({ name }) => name === RIGHTS.allVapps)) return true;
      }
      return false;
    });
  }

  /** Every record that matches. Names match exactly, whatever the server makes of case and `*`. */
  query(type: string, filter: Readonly<Record<string, string>>): Promise<QueryRecord[]> {
    return queryRecords((path) => this.get(path), this.isSystem ? adminType(type) : type, filter);
  }

  /** Sends a write, waits until it has succeeded, and gives its task. */
  async act(write: Write): Promise<Xml> {
    const { method, href: path, type, body, lock, repeatable, rights = [] } = write;
    const { deadline, progress } = currentOperation();
    const merged = typeof body === "function";
    let hasWaited = false;
    const attempt = async (): Promise<Xml> => {
      const content = merged ? await body(hasWaited) : body;
      hasWaited = true;
      write.started?.();
      const isJson = content !== undefined && "json" in content;
      const payload = isJson ? content : { body: content && serializeXml(content) };
      const request = { method, path, headers: { "content-type": type && mediaType(type) }, ...payload };
      const response = await this.send({ ...request, merged, repeatable, retryable: unlessWrong });
      const task = taskIn(`${method} ${pathOf(path)}`, response, isJson);
      write.started?.(task);
      return task;
    };
    const reread = (href: string): Promise<Xml> => this.get(href);
    const run = async (): Promise<Xml> => {
      if (deadline.expired) {
        const problem = `The ${deadline.describe()} allowed ran out before ${method} ${pathOf(path)} could be sent.`;
        throw new RequestError([problem, deadline.advice].join(" ").trim(), false);
      }
      return needing(
        rights,
        runTask(() => merging(attempt), reread),
      );
    };
    if (lock === undefined) return run();
    const queued = (): void => {
      hasWaited = true;
      progress("Waiting for other changes to the vApp");
    };
    return inTurn(`${this.options.server} ${uuidOf(lock) ?? lock}`, run, queued);
  }
}
