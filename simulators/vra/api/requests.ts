import { jobFor } from "../actions";
import { found, invalid } from "../errors";
import type { Request, Values } from "../model";
import { DEPLOYMENTS, deploymentOf, requestView } from "./deployments";
import { type App, bodyOf, type Call, demandChange, inputsOf, pageOf, textOf } from "./http";

const REQUESTS = "/deployment/api/requests";

export function requestRoutes(app: App): void {
  app.post(`${DEPLOYMENTS}/:id/requests`, (c) => {
    const { server } = c.var;
    const [deployment, body] = [deploymentOf(c), bodyOf(c)];
    for (const project of [deployment.projectId, inputsOf(body).targetProjectId]) demandChange(c, project);
    const job = jobFor(server, deployment, textOf(body, "actionId") ?? "", inputsOf(body));
    return c.json(requestView(server.requests.submit(deployment, job)));
  });

  app.get(`${DEPLOYMENTS}/:id/requests`, (c) => {
    const onlyRunning = c.req.query("inprogressRequests") === "true";
    const rows = deploymentOf(c).requests.filter(({ completedAt }) => !(onlyRunning && completedAt));
    return c.json(pageOf(c, rows.reverse(), { view: requestView }));
  });

  app.get(`${DEPLOYMENTS}/:id/userEvents`, (c) => {
    const view = (request: Request): Values => {
      const { id, name, details, inputs, requestedBy, createdAt, updatedAt } = request;
      const ending = request.status === "SUCCESSFUL" ? "SUCCESSFUL" : "FAILED";
      const status = request.completedAt ? ending : "PENDING";
      return { id, requestId: id, name, status, details, inputs, requestedBy, createdAt, updatedAt, resourceIds: [] };
    };
    return c.json(pageOf(c, deploymentOf(c).requests.toReversed(), { view }));
  });

  app.get(`${REQUESTS}/:id`, (c) => c.json(requestView(requestOf(c))));
  app.get(`${REQUESTS}/:id/events`, (c) => c.json(pageOf(c, eventsOf(requestOf(c)))));

  app.post(`${REQUESTS}/:id`, (c) => {
    const [request, action] = [requestOf(c), c.req.query("action")];
    if (action === "cancel") c.var.server.requests.cancel(request);
    else if (action === "dismiss" && request.status === "FAILED") request.dismissed = true;
    else throw invalid(`Cannot ${action} a request that is ${request.status}`);
    return c.body(null, 200);
  });
}

function requestOf(c: Call): Request {
  const { server } = c.var;
  const request = found(server.requests.all.get(c.req.param("id") ?? ""), "Request");
  if (c.req.method === "GET" && !request.completedAt) server.requests.poll(request.deploymentId);
  server.visible(request.deploymentId, !server.dialects.has("delete-request-gone"));
  return request;
}

/** Newest first. */
function eventsOf({ name, status, details, createdAt, updatedAt, approvedAt }: Request): Values[] {
  const event = (title: string, timestamp: string, text = ""): Values => ({ name: title, timestamp, details: text });
  return [
    ...(status === "PENDING" ? [] : [event(`REQUEST_${status}`, updatedAt, details)]),
    ...(approvedAt ? [event("REQUEST_APPROVED", approvedAt)] : []),
    event("REQUEST_SUBMITTED", createdAt, `${name} was requested`),
  ];
}
