import { OutOfSight, SteadyError } from "../core/errors";
import { HttpClient, type HttpClientOptions, type HttpResponse, type Query } from "../core/http/client";
import { HttpError } from "../core/http/errors";
import { ifReadable } from "../core/http/response";

/** Text is sent as it is. The parts of a list are encoded, so ids and names belong in one: `["notes", id]`. */
export type RestPath = string | readonly (string | number)[];

export interface RestClientOptions extends HttpClientOptions {
  /** Whether a refusal proves that the object does not exist. By default, a 404 while its collection answers. */
  gone?: (response: HttpResponse) => boolean;
}

function encode(path: RestPath): string {
  if (typeof path === "string") return path;
  // Without its id, the path would address the whole collection. Only a third part may be "", for a final slash.
  if (path.some((part, index) => (part ?? "") === "" && (index < 2 || index < path.length - 1 || part !== ""))) {
    throw new SteadyError("A request's path lacks a name or an id.");
  }
  return path.map(encodeURIComponent).join("/");
}

/** JSON in and out. `request` is there for anything else. */
export class RestClient extends HttpClient {
  private readonly gone: RestClientOptions["gone"];

  constructor(options: RestClientOptions) {
    super({ ...options, headers: { accept: "application/json", ...options.headers } });
    this.gone = options.gone;
  }

  async get<T = unknown>(path: RestPath, query?: Query): Promise<T> {
    return (await this.request({ method: "GET", path: encode(path), query })).json<T>();
  }

  /** The object as `read` returns it, or nothing on proof that it is gone. */
  async read<T extends object = Record<never, never>>(path: RestPath): Promise<{ values: T } | undefined> {
    const response = await this.unlessGone("GET", encode(path));
    if (!response) return undefined;
    const values = response.json<T>();
    if (typeof values !== "object" || values === null || Array.isArray(values)) {
      throw new SteadyError(`GET ${encode(path)} did not answer with an object.`);
    }
    return { values };
  }

  /** Posts the object, and returns the id in the answer. */
  async create(path: RestPath, json: unknown, idKey = "id"): Promise<string> {
    const response = await this.request({ method: "POST", path: encode(path), json });
    const id = response.json<Record<string, unknown> | null>()?.[idKey];
    if ((typeof id === "string" && id !== "") || Number.isSafeInteger(id)) return String(id);
    throw new SteadyError(`The answer to POST ${encode(path)} has no usable ${idKey}. The object may exist.`);
  }

  async patch(path: RestPath, json: unknown): Promise<void> {
    await this.request({ method: "PATCH", path: encode(path), json });
  }

  async put(path: RestPath, json: unknown): Promise<void> {
    await this.request({ method: "PUT", path: encode(path), json });
  }

  /** Succeeds if the object is already gone. */
  async delete(path: RestPath): Promise<void> {
    await this.unlessGone("DELETE", encode(path));
  }

  private async unlessGone(method: string, path: string, collectionAnswers = false): Promise<HttpResponse | undefined> {
    try {
      return await this.request({ method, path });
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      if (ifReadable(() => this.gone?.(error.response))) return undefined;
      if (this.gone || (error.status !== 404 && error.status !== 410)) throw error;
      if (collectionAnswers) return undefined;
      await this.requireCollection(path, error);
      return this.unlessGone(method, path, true);
    }
  }

  /** A gateway that has lost its route says 404 too, and believing it would drop a live object from state. */
  private async requireCollection(path: string, refusal: HttpError): Promise<void> {
    const parts = path.replace(/\?.*/, "").split("/");
    parts.splice(parts.at(-1) === "" ? -2 : -1, 1);
    try {
      await this.request({ method: "GET", path: parts.join("/"), accept: [405] });
    } catch (error) {
      if (!(error instanceof SteadyError)) throw error;
      throw new OutOfSight(
        `${refusal.message}. That does not prove the object gone, since its collection fails too: ${error.message}. ` +
          "If this API has no such list, give its system a `gone` test.",
      );
    }
  }
}
