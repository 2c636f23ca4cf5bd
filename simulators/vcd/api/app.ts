import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { bearerToken } from "../../harness/requests";
import { ADMINISTRATOR } from "../accounts";
import { ApiError, forbidden, internalError } from "../errors";
import type { Server } from "../server";
import { cloudApiRoutes } from "./cloudapi";
import { diskRoutes } from "./disks";
import { type App, type Exchange, errorReply, REQUEST_ID } from "./exchange";
import { loginRoutes, openRoutes, sessionRoutes } from "./login";
import { lookupRoutes } from "./lookups";
import { queryRoutes } from "./query";
import { vappRoutes } from "./vapps";
import { vmRoutes } from "./vms";

const formatOf = (c: Exchange): "json" | "xml" => (c.req.path.startsWith("/cloudapi") ? "json" : "xml");

export function makeApp(current: () => Server): App {
  const app: App = new Hono({ strict: false });
  app.use(async (c, next) => {
    c.set("server", current());
    await next();
    if (!c.res.headers.has(REQUEST_ID)) c.res.headers.set(REQUEST_ID, randomUUID());
  });
  openRoutes(app);
  app.use((c, next) => {
    c.set("version", versionOf(c));
    return next();
  });
  loginRoutes(app);
  app.use(async (c, next) => {
    const token = bearerToken(c.req.header("authorization"));
    const user = c.env.raw.trusted ? ADMINISTRATOR : c.var.server.accounts.userOf(token);
    if (!user && c.var.server.has("expired-403")) throw forbidden("session");
    if (!user) return new Response(null, { status: 401 });
    c.set("user", user);
    c.set("token", token);
    c.set("may", (right) => user.system || c.var.server.accounts.rights.has(right));
    return next();
  });
  for (const add of [sessionRoutes, lookupRoutes, queryRoutes, vappRoutes, vmRoutes, diskRoutes, cloudApiRoutes])
    add(app);
  app.notFound((c) => errorReply(new ApiError(404, "RESOURCE_NOT_FOUND", "Resource not found."), formatOf(c)));
  app.onError((error, c) => errorReply(error instanceof ApiError ? error : internalError(String(error)), formatOf(c)));
  return app;
}

function versionOf(c: Exchange): string {
  const { versions } = c.var.server;
  const accept = c.req.header("accept") ?? "";
  const version = /version=([\d.]+)/.exec(accept)?.[1];
  if (c.env.raw.trusted) return version ?? versions.at(-1) ?? "";
  const offered = formatOf(c) === "json" ? /application\/(json|\*)\s*;/ : /application\/(\*|\S*xml)\s*;/;
  if (version && versions.includes(version) && offered.test(accept)) return version;
  throw new ApiError(
    406,
    "NOT_ACCEPTABLE",
    `The request has an invalid accept header. Supported versions: ${versions.join(", ")}.`,
  );
}
