import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { ApiError } from "../errors";
import type { Server } from "../server";
import { signatureFault } from "../signature";
import { catalogRoutes, securityGroupRoutes } from "./catalog";
import type { App } from "./http";
import { instanceRoutes, workRequestRoutes } from "./instances";
import { networkRoutes, volumeRoutes } from "./parts";

export const API_BASE = "/20160918";

const traceId = (): string => randomUUID().replaceAll("-", "").toUpperCase();

export function makeApp(current: () => Server): App {
  const app: App = new Hono({ strict: false });
  app.use((c, next) => {
    const server = current();
    const { raw } = c.env;
    c.set("server", server);
    c.header("opc-request-id", [c.req.header("opc-request-id") ?? "", traceId(), traceId()].join("/"));
    c.header("date", new Date(server.clock()).toUTCString());
    if (raw.trusted) return next();
    const request = { ...raw, headers: c.req.raw.headers };
    const fault = signatureFault(request, (keyId) => server.accounts.keyOf(keyId), server.clock());
    if (fault) throw new ApiError(401, "NotAuthenticated", `Authentication failed: ${fault}.`);
    return next();
  });
  const api = app.basePath(API_BASE);
  for (const addRoutes of [
    instanceRoutes,
    workRequestRoutes,
    networkRoutes,
    volumeRoutes,
    catalogRoutes,
    securityGroupRoutes,
  ])
    addRoutes(api);
  app.notFound((c) => c.json({ code: "NotFound", message: "Not Found" }, 404));
  app.onError((error, c) => {
    const response = (
      error instanceof ApiError ? error : new ApiError(500, "InternalError", error.message)
    ).toResponse();
    return c.newResponse(response.body, response);
  });
  return app;
}
