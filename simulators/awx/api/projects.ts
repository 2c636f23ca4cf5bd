// What lies below a project: its playbooks and its syncs.
import type { Hono } from "hono";
import { demand, holds } from "../access";
import { notAllowed } from "../errors";
import { project } from "../models/project";
import { queueSync } from "../project-sync";
import type { Values } from "../store/table";
import { type ApiContext, type ApiEnv, serve } from "./call";
import { locate, missing } from "./locate";

function updateAt(c: ApiContext): Values {
  const { call } = c.var;
  const update = call.server.projectUpdates.get(Number(c.req.param("key")));
  if (!update) throw missing(call.server, "ProjectUpdate");
  demand(holds(call, "read", "project", update.project));
  return update;
}

export function serveProjects(routes: Hono<ApiEnv>): void {
  serve(routes, "/projects/:key/playbooks", { GET: (c) => c.json(locate(c, project).playbooks ?? []) });
  serve(routes, "/projects/:key/update", {
    GET: (c) => c.json({ can_update: locate(c, project).scm_type !== "" }),
    POST(c, call) {
      const row = locate(c, project);
      demand(holds(call, "update", "project", row.id));
      if (row.scm_type === "") throw notAllowed("POST");
      return c.json(queueSync(call.server, row), 202);
    },
  });
  serve(routes, "/project_updates/:key", { GET: (c) => c.json({ ...updateAt(c), stdout: undefined }) });
  serve(routes, "/project_updates/:key/stdout", { GET: (c) => c.text(String(updateAt(c).stdout)) });
}
