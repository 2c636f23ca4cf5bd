import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { AwxDialect } from "../dialects";
import { ApiError, crash, noRoute } from "../errors";
import { pathOf } from "../models/model";
import type { Server } from "../server";
import type { Values } from "../store/table";
import { serveSubLists } from "./associations";
import { authenticate, logIn, offerCsrfToken, serveAccount } from "./auth";
import { serveBulk } from "./bulk";
import type { ApiContext, ApiEnv } from "./call";
import { serveJobTemplates } from "./job-templates";
import { SERVED_MODELS, serveObjects } from "./objects";
import { serveProjects } from "./projects";
import { EMPTY_LISTS, serveUnmodelled } from "./unmodelled";
import { serveVariableData } from "./variable-data";

const VERSION = "24.6.1";
const PLAIN_ROOT = "/api/";
const PREFIXED_ROOT = "/api/controller/";
const GATEWAY_BASE = "/api/gateway/v1/";
const ODD_INDEX_KEYS: Record<string, string> = {
  inventories: "inventory",
  constructed_inventories: "constructed_inventory",
};

/** The paths that answer with the list of versions. The API is at `v2/` under each. */
export function rootsOf(dialects: ReadonlySet<AwxDialect>): string[] {
  if (dialects.has("gateway")) return [PREFIXED_ROOT];
  return dialects.has("prefixed") ? [PLAIN_ROOT, PREFIXED_ROOT] : [PLAIN_ROOT];
}

export function makeApp(current: () => Server): Hono<ApiEnv> {
  const { dialects } = current();
  const app = new Hono<ApiEnv>({ strict: false });
  app.use(async (c, next) => {
    c.header("X-API-Product-Name", "AWX");
    c.header("X-API-Request-Id", randomUUID().replaceAll("-", ""));
    c.header("X-API-Node", "awx-1");
    c.header("Content-Language", "en");
    c.header("Vary", "Accept, Accept-Language, Origin, Cookie");
    if (c.env.raw.trusted) await current().overlap.quiet();
    await next();
  });

  if (dialects.has("gateway")) {
    const apis = { gateway: "/api/gateway/", controller: PREFIXED_ROOT };
    app.get("/api", (c) => c.json({ description: "AAP gateway REST API", apis }));
    mount(app, GATEWAY_BASE, current, [serveAccount]);
  }
  for (const root of rootsOf(dialects)) {
    const base = `${root}v2/`;
    app.get(root.slice(0, -1), (c) => versions(c, root));
    app.post(`${root}login`, (c) => logIn(c, current()));
    app.get(`${root}v2`, (c) => c.json(index(base)));
    app.get(`${base}ping`, (c) => c.json({ ha: false, version: VERSION, active_node: "awx-1", instances: [] }));
    mount(app, base, current, [
      serveAccount,
      serveObjects,
      serveSubLists,
      serveVariableData,
      serveBulk,
      serveProjects,
      serveJobTemplates,
      serveUnmodelled,
    ]);
  }

  const pageOr = (c: ApiContext, error: ApiError): Response =>
    dialects.has("html-errors") ? errorPage(c, error) : refusal(c, error);
  app.notFound((c) => pageOr(c, noRoute()));
  app.onError((error, c) => {
    if (error instanceof ApiError) return error.status === 500 ? pageOr(c, error) : refusal(c, error);
    // This is a fault of the simulator, which must not pass for one of the server's own crashes.
    console.error(error);
    return refusal(c, crash());
  });
  return app;
}

function mount(app: Hono<ApiEnv>, base: string, current: () => Server, parts: ((to: Hono<ApiEnv>) => void)[]): void {
  const routes = new Hono<ApiEnv>();
  for (const addTo of parts) addTo(routes);
  // Only a path that exists asks for credentials: any other is 404 for everyone.
  for (const { path, handler } of routes.routes) {
    app.all(base + path.slice(1), (c, next) => {
      const { target, trusted } = c.env.raw;
      const [sent = ""] = target.split("?", 1);
      const search = target.slice(sent.length);
      if (!sent.endsWith("/") && !path.includes(":key")) return c.redirect(`${sent}/${search}`, 301);
      const server = current();
      const user = authenticate(c, server);
      c.header("X-API-Product-Version", VERSION);
      c.set("call", { server, user, seesAll: trusted, base, path: sent, query: new URLSearchParams(search) });
      return handler(c, next);
    });
  }
}

function versions(c: ApiContext, root: string): Response {
  offerCsrfToken(c);
  return c.json({
    description: "AWX REST API",
    current_version: `${root}v2/`,
    available_versions: { v2: `${root}v2/` },
    ...(root === PLAIN_ROOT && { oauth2: "/api/o/" }),
    custom_logo: "",
    custom_login_info: "",
    login_redirect_override: "",
  });
}

function index(base: string): Values {
  const paths = ["ping", "me", "tokens", "users", "bulk", ...SERVED_MODELS.map(pathOf), ...EMPTY_LISTS];
  return Object.fromEntries(paths.map((path) => [ODD_INDEX_KEYS[path] ?? path, `${base}${path}/`]));
}

function errorPage(c: ApiContext, { body, status }: ApiError): Response {
  const title = status === 500 ? "Server Error" : "Not Found";
  const page = `<!DOCTYPE html><html><head><title>${title} · AWX</title><style>body { margin: 0 }</style></head><body><h1>${title}</h1><p>${(body as Values).detail}</p></body></html>`;
  return c.html(page, status as ContentfulStatusCode);
}

function refusal(c: ApiContext, { body, status, headers }: ApiError): Response {
  return c.json(body as Values, status as ContentfulStatusCode, headers);
}
