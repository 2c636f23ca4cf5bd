import { found, invalid } from "../errors";
import type { Project, Values } from "../model";
import { VRA_IDS } from "../seed";
import { type App, type Call, pageOf } from "./http";

const NAME_FILTER = /^\(?name eq '((?:[^']|'')*)'\)?$/;

export function projectRoutes(app: App): void {
  app.get("/iaas/api/projects", (c) => {
    const { content, totalElements, numberOfElements } = pageOf(c, filtered(c), { view: iaasView, size: 100 });
    return c.json({ content, totalElements, numberOfElements });
  });
  app.get("/iaas/api/projects/:id", (c) => c.json(iaasView(projectOf(c))));
  app.get("/project-service/api/projects", (c) => c.json(pageOf(c, c.var.server.projects, { view, size: 500 })));
  app.get("/project-service/api/projects/:id", (c) => c.json(view(projectOf(c))));
}

const projectOf = (c: Call): Project => found(c.var.server.project(c.req.param("id")), "Project");

function filtered(c: Call): Project[] {
  const { projects } = c.var.server;
  const filter = c.req.query("$filter");
  if (filter === undefined) return projects;
  const name = NAME_FILTER.exec(filter)?.[1]?.replaceAll("''", "'");
  if (name === undefined) throw invalid(`Invalid $filter: ${filter}`);
  return projects.filter((project) => project.name === name);
}

function view({ id, name, members }: Project): Values {
  const principals = members.map((email) => ({ email, type: "user" }));
  return { id, name, description: "", orgId: VRA_IDS.org, administrators: [], viewers: [], members: principals };
}

const iaasView = (project: Project): Values => ({
  ...view(project),
  _links: { self: { href: `/iaas/api/projects/${project.id}` } },
});
