import { found, invalid } from "../errors";
import type { Project, Values } from "../model";
import { VRA_IDS } from "../seed";
import { type App, type Call, pageOf, sees } from "./http";

const NAME_FILTER = /^\(?name eq '((?:[^']|'')*)'\)?$/;

export function projectRoutes(app: App): void {
  app.get("/iaas/api/projects", (c) => {
    const { content, totalElements, numberOfElements } = pageOf(c, filtered(c), { view: iaasView, size: 100 });
    return c.json({ content, totalElements, numberOfElements });
  });
  app.get("/iaas/api/projects/:id", (c) => c.json(iaasView(projectOf(c))));
  app.get("/project-service/api/projects", (c) => c.json(pageOf(c, projectsOf(c), { view, size: 500 })));
  app.get("/project-service/api/projects/:id", (c) => c.json(view(projectOf(c))));
}

const projectsOf = (c: Call): Project[] => c.var.server.projects.filter(({ id }) => sees(c, id));

const projectOf = (c: Call): Project =>
  found(
    projectsOf(c).find(({ id }) => id === c.req.param("id")),
    "Project",
  );

function filtered(c: Call): Project[] {
  const projects = projectsOf(c);
  const filter = c.req.query("$filter");
  if (filter === undefined) return projects;
  const name = NAME_FILTER.exec(filter)?.[1]?.replaceAll("''", "'");
  if (name === undefined) throw invalid(`Invalid $filter: ${filter}`);
  return projects.filter((project) => project.name === name);
}

function view({ id, name, members }: Project): Values {
  const principals = members.map((email) => ({ email, type: "user" }));
  const people = { administrators: [], viewers: [], supervisors: [], members: principals };
  const settings = { constraints: {}, operationTimeout: 0, sharedResources: true };
  return { id, name, description: "", orgId: VRA_IDS.org, ...people, ...settings };
}

const iaasView = (project: Project): Values => ({
  ...view(project),
  organizationId: VRA_IDS.org,
  zones: [
    { zoneId: "4be2a7d90c1f3e6580b1d2c47a9ef", priority: 0, maxNumberInstances: 0, memoryLimitMB: 0, cpuLimit: 0 },
  ],
  machineNamingTemplate: "",
  _links: { self: { href: `/iaas/api/projects/${project.id}` } },
});
