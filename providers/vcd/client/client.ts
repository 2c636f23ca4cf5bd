import type { Environment } from "../../../core/connection/system";
import { HttpClient, type HttpRequest, type HttpResponse } from "../../../core/http/client";
import { Deadline } from "../../../core/http/deadline";
import { tlsOptions } from "../../../core/http/endpoint";
import { RequestError } from "../../../core/http/errors";
import { ifReadable } from "../../../core/http/response";
import { inTurn } from "../../../core/http/turns";
import { Lookups } from "../../../core/lookups";
import { uuidOf } from "./ids";
import { authenticator, isSystem, type Login } from "./login";
import { adminType, type QueryRecord, queryRecords } from "./query";
import { describeFault, faultIn, xmlIn } from "./replies";
import { runTask, type Wait } from "./tasks";
import { chooseVersion, compareVersions } from "./versions";
import { element, mediaType, parseXml, serializeXml, type Xml } from "./xml";

export interface VcdOptions {
  /** Without `/api`. */
  readonly server: string;
  readonly login: Login;
  readonly org: string;
  readonly vdc?: string;
  readonly verify?: boolean;
  readonly caBundle?: string;
  readonly importSeparator?: string;
  readonly env: Environment;
}

export interface Write {
  readonly method: string;
  readonly href: string;
  /** The short media type, such as `recomposeVAppParams`. */
  readonly type?: string;
  readonly body?: Xml;
  /** A vApp's id. This process's writes under one lock run one at a time, each until its task ends. */
  readonly lock: string | undefined;
  readonly repeatable?: boolean;
  /** Called once the server has accepted the write. */
  started?(task: Xml): void;
}

const JSON_WRITE_MS = 10 * 60_000;

/** The host in a link is a server setting. Whatever it says, the token goes to the configured address only. */
function pathOf(hrefOrPath: string): string {
  return hrefOrPath.replace(/^https?:\/\/[^/]*(?:[^?]*?(?=\/(?:api|cloudapi)\/))?/i, "");
}

/** The task of an accepted write: the reply, or else the one that `Location` names. Without either, it is done. */
function taskIn(action: string, response: HttpResponse): Xml {
  const reply = ifReadable(() => parseXml(response.text));
  if (reply?.name === "Task") return reply;
  const { location } = response.headers;
  if (location?.includes("/task/")) return element("Task", { href: location, status: "queued" });
  if (response.status === 204) return element("Task", { status: "success" });
  throw new RequestError(`${action} answered HTTP ${response.status} without a task.`, true);
}

/** The Cloud Director API: XML below `/api`, and JSON below `/cloudapi`. */
export class VcdClient {
  readonly lookups = new Lookups();
  /** The organization and VDC of resources that name none. */
  readonly org: string;
  readonly vdc: string | undefined;
  readonly importSeparator: string;
  private readonly http: HttpClient;

  constructor(private readonly options: VcdOptions) {
    this.org = options.org;
    this.vdc = options.vdc;
    this.importSeparator = options.importSeparator ?? ".";
    this.http = new HttpClient({
      baseUrl: options.server,
      env: options.env,
      tls: tlsOptions(options.verify, options.caBundle),
      auth: authenticator((request) => this.send(request), options.login),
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

  async get(hrefOrPath: string, deadline?: Deadline): Promise<Xml> {
    const response = await this.send({ method: "GET", path: hrefOrPath, deadline });
    return xmlIn(`GET ${pathOf(hrefOrPath).split("?")[0]}`, response);
  }

  /** A write that the server turns into a task is waited for, and gives undefined. */
  async json<T>(method: string, path: string, body?: unknown): Promise<T> {
    if (method.toUpperCase() === "GET") return (await this.send({ method, path })).json<T>();
    const deadline = new Deadline(JSON_WRITE_MS);
    let result: T | undefined;
    const start = async (): Promise<Xml> => {
      const response = await this.send({ method, path, json: body, deadline });
      if (response.status === 202) return taskIn(`${method} ${path}`, response);
      result = response.text === "" ? undefined : response.json<T>();
      return element("Task", { status: "success" });
    };
    await runTask({ start, reread: (href) => this.get(href, deadline) }, { deadline, progress: () => undefined });
    return result as T;
  }

  /** Every record that matches. Names match exactly, whatever the server makes of case and `*`. */
  query(type: string, filter: Readonly<Record<string, string>>): Promise<QueryRecord[]> {
    return queryRecords((path) => this.get(path), isSystem(this.options.login) ? adminType(type) : type, filter);
  }

  /** Sends a write, waits until it has succeeded, and gives its task. */
  async act(write: Write, wait: Wait): Promise<Xml> {
    const { method, href: path, type, lock, repeatable } = write;
    const { deadline } = wait;
    const body = write.body && serializeXml(write.body);
    const headers = { "content-type": type && mediaType(type) };
    const start = async (): Promise<Xml> => {
      const response = await this.send({ method, path, headers, body, repeatable, deadline });
      const task = taskIn(`${method} ${pathOf(path)}`, response);
      write.started?.(task);
      return task;
    };
    const run = async (): Promise<Xml> => {
      if (deadline.expired) {
        const problem = `The ${deadline.describe()} allowed ran out before ${method} ${pathOf(path)} could be sent.`;
        throw new RequestError([problem, deadline.advice].join(" ").trim(), false);
      }
      return runTask({ start, reread: (href) => this.get(href, deadline) }, wait);
    };
    if (lock === undefined) return run();
    const queued = (): void => wait.progress("Waiting for other changes to the vApp");
    return inTurn(`${this.options.server} ${uuidOf(lock) ?? lock}`, run, queued);
  }
}
