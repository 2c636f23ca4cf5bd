import { itemSource, openDeployment, releasedVersion } from "../deployments";
import { found, invalid } from "../errors";
import type { Item, Values, Version } from "../model";
import { ICON_ID } from "../seed";
import {
  type App,
  bodyOf,
  type Call,
  demandChange,
  inputsOf,
  isOldVersion,
  matchesSearch,
  pageOf,
  passes,
  sees,
  textOf,
} from "./http";

const ITEMS = "/catalog/api/items";

export function catalogRoutes(app: App): void {
  app.get(ITEMS, (c) => {
    const rows = itemsOf(c).filter(
      (item) => passes(c, "projects", ...item.projectIds) && matchesSearch(c, item.name, item.description),
    );
    return c.json(pageOf(c, rows, { view: (item) => itemView(c, item) }));
  });

  app.get(`${ITEMS}/:id`, (c) => {
    const item = itemOf(c);
    const newest = item.versions.findLast(({ released }) => released);
    return c.json({ ...itemView(c, item), schema: newest && c.var.server.inputs.published(newest.schema) });
  });

  app.get(`${ITEMS}/:id/versions`, (c) => {
    const rows = itemOf(c).versions.filter(({ released }) => released);
    return c.json(pageOf(c, rows.toReversed(), { view: versionView, odata: false }));
  });

  app.get(`${ITEMS}/:id/versions/:label`, (c) => {
    const version = releasedVersion(itemOf(c), c.req.param("label"));
    return c.json({ ...versionView(version), schema: c.var.server.inputs.published(version.schema) });
  });

  app.post(`${ITEMS}/:id/request`, (c) => {
    const { server } = c.var;
    const [item, body] = [itemOf(c), bodyOf(c)];
    const projectId = textOf(body, "projectId") ?? "";
    demandChange(c, projectId);
    if (!item.projectIds.includes(projectId)) throw invalid(`Catalog item is not shared with project ${projectId}`);
    if (Number(body.bulkRequestCount ?? 1) > 1) throw invalid("bulkRequestCount: the limit for this item is 1");
    const [deployment, job] = openDeployment(server, {
      name: textOf(body, "deploymentName") ?? "",
      description: textOf(body, "reason", 10_240) ?? "",
      projectId,
      source: itemSource(item, textOf(body, "version") || undefined),
      inputs: inputsOf(body),
    });
    server.requests.submit(deployment, job);
    const reply = { deploymentId: deployment.id, deploymentName: deployment.name };
    return c.json(isOldVersion(c) || server.dialects.has("object-reply") ? reply : [reply]);
  });
}

const itemsOf = (c: Call): Item[] => c.var.server.items.filter(({ projectIds }) => sees(c, ...projectIds));

function itemOf(c: Call): Item {
  const item = itemsOf(c).find(({ id }) => id === c.req.param("id"));
  return found(item, `Catalog item ${c.req.param("id")}`);
}

function itemView(c: Call, { id, name, description, projectIds, blueprintId, versions }: Item): Values {
  const projects = projectIds.map((each) => ({ id: each, name: c.var.server.project(each)?.name }));
  const [typeId, typeName] = blueprintId ? ["com.vmw.blueprint", "Template"] : ["com.vmw.vro.workflow", "Workflow"];
  return {
    id,
    name,
    description,
    projectIds,
    projects: c.req.query("expandProjects") === "true" ? projects : undefined,
    type: { id: typeId, name: typeName, link: `/catalog/api/types/${typeId}` },
    createdAt: versions[0]?.createdAt,
    createdBy: c.var.server.spell("gardener"),
    lastUpdatedAt: versions.at(-1)?.createdAt,
    lastUpdatedBy: "system-user",
    iconId: ICON_ID,
    sourceProjectId: projectIds[0],
    isRequestable: true,
    global: false,
    bulkRequestLimit: 1,
  };
}

const versionView = ({ label, createdAt }: Version): Values => ({ id: label, description: "", createdAt });
