import type { Context, Hono } from "hono";
import type { ServiceEnv } from "../../harness";
import { isObject } from "../../harness/requests";
import { ApiError, invalid, notAllowed } from "../errors";
import type { Actor } from "../server";
import type { Values } from "../store/table";
import { describe } from "./options";

/** An authenticated request. */
export interface Call extends Actor {
  /** The base that the request came in under. Links in the answer carry it. */
  base: string;
  /** As sent, without the query. */
  path: string;
  query: URLSearchParams;
}

export interface ApiEnv extends ServiceEnv {
  Variables: { call: Call };
}

export type ApiContext = Context<ApiEnv>;
export type Handler = (c: ApiContext, call: Call) => Response | Promise<Response>;
export type Verbs = Partial<Record<string, Handler>>;

/** Serves one path. A verb that has no handler gets 405. */
export function serve(routes: Hono<ApiEnv>, path: string, verbs: Verbs): void {
  const allowed = [...Object.keys(verbs).filter((verb) => verbs[verb] && verb !== "OPTIONS"), "HEAD", "OPTIONS"];
  routes.all(path, (c) => {
    c.header("Allow", allowed.join(", "));
    const handler = verbs[c.req.method === "HEAD" ? "GET" : c.req.method];
    if (handler) return handler(c, c.var.call);
    if (c.req.method === "OPTIONS") return c.json(describe(path, {}));
    throw notAllowed(c.req.method);
  });
}

export function bodyOf(c: ApiContext): Values {
  const { body } = c.env.raw;
  if (body.length === 0) return {};
  const type = c.req.header("content-type") ?? "";
  if (!/^application\/json\s*(;|$)/i.test(type)) {
    throw new ApiError(415, { detail: `Unsupported media type "${type}" in request.` });
  }
  let parsed: unknown;
  try {
    parsed = JSON.parse(body.toString());
  } catch (error) {
    throw invalid({ detail: `JSON parse error - ${(error as Error).message}` });
  }
  if (!isObject(parsed)) throw invalid({ detail: "JSON parse error - not a JSON object" });
  return parsed;
}
