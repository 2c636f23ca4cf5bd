import { type Action, actionsOf, jobFor } from "../actions";
import { checkName } from "../deployments";
import { ApiError, found } from "../errors";
import type { Deployment, Request, Values } from "../model";
import { ICON_ID, VRA_IDS } from "../seed";
import {
  type App,
  bodyOf,
  type Call,
  demandChange,
  equals,
  isOldVersion,
  listOf,
  matchesSearch,
  mayChange,
  pageOf,
  passes,
  textOf,
} from "./http";
import { expenseOf, resourceView } from "./resources";

export const DEPLOYMENTS = "/deployment/api/deployments";

const GRACE_DAYS = 15;
const NESTED_FIELDS: Record<string, string[]> = {
  project: ["projectId"],
  catalog: ["catalogItemId", "catalogItemVersion"],
  blueprint: ["blueprintId", "blueprintVersion"],
};

export function deploymentRoutes(app: App): void {
  app.get(DEPLOYMENTS, (c) => {
    const bare = c.var.server.dialects.has("rows-without-inputs");
    const row = (deployment: Deployment): Values => ({ ...view(c, deployment), ...(bare && { inputs: undefined }) });
    return c.json(pageOf(c, listed(c), { view: row }));
  });

  app.get(`${DEPLOYMENTS}/names/:name?`, (c) => {
    const { server } = c.var;
    if (server.dialects.has("name-check-refused")) throw new ApiError(403);
    const name = c.req.param("name") ?? c.req.query("name") ?? "";
    return c.body(null, server.holderOf(name) && !server.racedNames.has(name) ? 200 : 404);
  });

  app.get(`${DEPLOYMENTS}/:id`, (c) => c.json(view(c, deploymentOf(c))));

  app.patch(`${DEPLOYMENTS}/:id`, (c) => {
    const { server } = c.var;
    const [deployment, body] = [deploymentOf(c), bodyOf(c)];
    demandChange(c, deployment.projectId);
    const name = textOf(body, "name") ?? deployment.name;
    checkName(server, name, deployment);
    Object.assign(deployment, {
      name,
      description: textOf(body, "description", 2000) ?? deployment.description,
      iconId: textOf(body, "iconId") ?? deployment.iconId,
      lastUpdatedAt: server.stamp(),
      lastUpdatedBy: server.user,
    });
    return c.json(view(c, deployment));
  });

  app.delete(`${DEPLOYMENTS}/:id`, (c) => {
    const { server } = c.var;
    const deployment = deploymentOf(c);
    if (!offered(c, deployment).some(({ id }) => id === "Deployment.Delete")) throw new ApiError(403);
    const request = server.requests.submit(deployment, jobFor(server, deployment, "Deployment.Delete", {}));
    return c.json({ ...requestView(request), actionId: undefined });
  });

  app.get(`${DEPLOYMENTS}/:id/resources`, (c) => {
    const rows = deploymentOf(c)
      .resources.filter(({ name, type }) => passes(c, "names", name) && passes(c, "resourceTypes", type))
      .sort((a, b) => a.type.localeCompare(b.type) || a.name.localeCompare(b.name));
    return c.json(pageOf(c, rows, { view: (resource) => resourceView(c.var.server, resource) }));
  });

  app.get(`${DEPLOYMENTS}/:id/actions`, (c) => c.json(offered(c, deploymentOf(c)).map(actionView)));

  app.get(`${DEPLOYMENTS}/:id/actions/:action`, (c) => {
    const wanted = c.req.param("action");
    const action = found(
      offered(c, deploymentOf(c)).find(({ id }) => id === wanted),
      `Action ${wanted}`,
    );
    return c.json({ ...actionView(action), schema: action.schema() });
  });
}

/** The deployment in the path. Reading it counts as a poll. */
export function deploymentOf(c: Call): Deployment {
  const id = c.req.param("id") ?? "";
  if (c.req.method === "GET") c.var.server.requests.poll(id);
  return c.var.server.visible(id, c.req.method === "GET" && c.req.query("deleted") === "true");
}

function listed(c: Call): Deployment[] {
  const { deployments, dialects, racedNames, requests } = c.var.server;
  const ignoresIds = dialects.has("ids-ignored") || (dialects.has("ids-old-version") && !isOldVersion(c));
  const ids = new Set(ignoresIds ? [] : listOf(c, "ids"));
  const asked = [...deployments.values()].filter(
    ({ id, name }) => (ids.size === 0 || ids.has(id)) && equals(c, "name", name),
  );
  for (const { id } of asked) requests.poll(id);
  return asked
    .filter(
      (each) =>
        !c.var.server.isHidden(each) &&
        !(racedNames.has(each.name) && c.req.query("name")) &&
        (!each.deleted || c.req.query("deleted") === "true") &&
        matchesSearch(c, each.name, each.description) &&
        passes(c, "projects", each.projectId) &&
        passes(c, "status", each.status) &&
        passes(c, "ownedBy", each.ownedBy) &&
        passes(c, "lastRequestStatus", each.requests.at(-1)?.status),
    )
    .reverse();
}

const offered = (c: Call, deployment: Deployment): Action[] =>
  mayChange(c, deployment.projectId) ? actionsOf(c.var.server, deployment) : [];

/** Neither generation says when a request was completed. */
export const requestView = ({ completedAt, cancelable, ...request }: Request): Values => ({
  ...request,
  cancelable: cancelable || undefined,
  resourceIds: [],
});

const actionView = ({ id, name, valid }: Action): Values => ({
  id,
  name: id.replace("Deployment.", ""),
  displayName: name,
  description: `${name}, for the whole deployment`,
  valid,
  actionType: "RESOURCE_ACTION",
});

function view(c: Call, deployment: Deployment): Values {
  const { server } = c.var;
  const { source, applied, resources, requests, hidden, withheld, deleted, ownerType, ...fields } = deployment;
  const { template, ...origin } = source;
  const running = server.requests.running(deployment.id);
  const reference = (among: { id: string; name: string }[], id?: string, version?: string): Values | undefined => {
    const target = among.find((each) => each.id === id);
    return target && { id, name: target.name, version };
  };
  const expansions: Record<string, () => unknown> = {
    lastRequest: () => requests.slice(-1).map(requestView)[0],
    inprogressRequests: () => running && requestView(running),
    project: () => reference(server.projects, deployment.projectId),
    blueprint: () => reference(server.blueprints, source.blueprintId, source.blueprintVersion),
    catalog: () => reference(server.items, source.catalogItemId, source.catalogItemVersion),
    resources: () =>
      resources.map((each) => (isOldVersion(c) ? resourceView(server, each) : { ...each, properties: undefined })),
  };
  const expand = listOf(c, "expand");
  const expanded = Object.entries(expansions).filter(([key]) => expand.includes(key));
  const moved = server.dialects.has("nested-ids") ? expand.flatMap((key) => NESTED_FIELDS[key] ?? []) : [];
  return {
    iconId: ICON_ID,
    ...fields,
    ...origin,
    ...Object.fromEntries(moved.map((key) => [key, undefined])),
    expense: expenseOf(server, deployment),
    leaseGracePeriodDays: server.isVcfa ? GRACE_DAYS : undefined,
    orgId: VRA_IDS.org,
    description: fields.description || (server.dialects.has("empty-description-absent") ? undefined : ""),
    deleted: deleted || undefined,
    ownerType: server.isVcfa ? ownerType : undefined,
    ...Object.fromEntries(expanded.map(([key, read]) => [key, read()])),
  };
}
