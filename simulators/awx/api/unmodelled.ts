import type { Hono } from "hono";
import { MODELS } from "../models";
import { KINDS, type Kind } from "../store/kinds";
import { type ApiEnv, type Handler, serve } from "./call";
import { EMPTY_SUB_LISTS } from "./links";
import { paginate } from "./lists";
import { locate } from "./locate";

/** Lists that the real server has and clients visit, of things that this one never holds. */
export const EMPTY_LISTS = ["applications", "notification_templates", "schedules", "teams", "workflow_job_templates"];

export function serveUnmodelled(routes: Hono<ApiEnv>): void {
  const empty: Handler = (c, call) => c.json(paginate(call, [], () => ({})));
  for (const path of EMPTY_LISTS) serve(routes, `/${path}`, { GET: empty });
  for (const [kind, names] of Object.entries(EMPTY_SUB_LISTS) as [Kind, string[]][]) {
    const GET: Handler = (c, call) => locate(c, MODELS[kind]) && empty(c, call);
    for (const name of names) serve(routes, `/${KINDS[kind].path}/:key/${name}`, { GET });
  }
}
