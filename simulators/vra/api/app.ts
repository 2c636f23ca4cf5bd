import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { bearerToken } from "../../harness/requests";
import { ApiError, invalid } from "../errors";
import type { Server } from "../server";
import { blueprintRequestRoutes } from "./blueprint-requests";
import { blueprintRoutes } from "./blueprints";
import { catalogRoutes } from "./catalog";
import { deploymentRoutes } from "./deployments";
import type { App, Call } from "./http";
import { loginRoutes } from "./login";
import { projectRoutes } from "./projects";
import { requestRoutes } from "./requests";

const CATALOG_VERSIONS = ["2019-01-15", "2020-01-30", "2020-08-25"];
const API_VERSIONS: Record<string, string[]> = {
  catalog: CATALOG_VERSIONS,
  deployment: CATALOG_VERSIONS,
  blueprint: ["2019-01-15", "2019-09-12"],
  iaas: ["2019-01-15", "2021-07-15"],
  "project-service": ["2019-01-15"],
};

export function makeApp(current: () => Server): App {
  const app: App = new Hono();
  app.use(async (c, next) => {
    c.set("server", current());
    await next();
    // The logins of VCF Automation 9 are those of Cloud Director.
    c.header(/^\/(tm|oauth|cloudapi)\//.test(c.req.path) ? "x-vmware-vcloud-request-id" : "x-request-id", randomUUID());
  });
  loginRoutes(app);
  for (const [service, versions] of Object.entries(API_VERSIONS)) {
    app.use(`/${service}/api/*`, (c, next) => {
      if (!c.env.raw.trusted) admit(c, service);
      const version = c.req.query("apiVersion");
      if (version !== undefined && !versions.includes(version)) throw invalid(`Unsupported API version ${version}`);
      return next();
    });
  }
  projectRoutes(app);
  catalogRoutes(app);
  blueprintRoutes(app);
  blueprintRequestRoutes(app);
  deploymentRoutes(app);
  requestRoutes(app);
  app.notFound((c) => c.json({ path: c.req.path, status: 404, error: "Not Found", message: "No such route" }, 404));
  app.onError((error, c) => {
    const refusal = error instanceof ApiError ? error : new ApiError(500, error.message);
    return refusal.toResponse(refusal.status === 404 && c.var.server.dialects.has("bare-404"));
  });
  return app;
}

function admit(c: Call, service: string): void {
  const { accounts, rights } = c.var.server;
  const token = bearerToken(c.req.header("authorization"));
  if (!accounts.admits(token)) throw new ApiError(401);
  if (!rights.mayCall(service)) throw new ApiError(403);
  if (c.env.raw.body.length > 0 && !c.req.header("content-type")?.includes("json")) {
    throw new ApiError(415, "Unsupported Media Type");
  }
}
