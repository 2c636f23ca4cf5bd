import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { blueprintSource, openDeployment, updateJob } from "../deployments";
import { ApiError, found, invalid } from "../errors";
import { type BlueprintRequest, INLINE_BLUEPRINT, type Resource, type Source, type Values } from "../model";
import type { Server } from "../server";
import { buildResources, parseTemplate } from "../templates";
import { blueprintOf } from "./blueprints";
import { type App, bodyOf, type Call, demandChange, equals, inputsOf, pageOf, textOf } from "./http";

const REQUESTS = "/blueprint/api/blueprint-requests";
const FINAL: Record<string, string> = {
  SUCCESSFUL: "FINISHED",
  FAILED: "FAILED",
  APPROVAL_REJECTED: "FAILED",
  ABORTED: "CANCELLED",
};

export function blueprintRequestRoutes(app: App): void {
  app.post(REQUESTS, (c) => {
    const { server } = c.var;
    const body = bodyOf(c);
    demandChange(c, body.projectId);
    const outcome = carryOut(server, body, sourceOf(c, body));
    const fields = ["deploymentName", "projectId", "blueprintId", "blueprintVersion", "description", "reason"];
    const echo = {
      ...Object.fromEntries(fields.map((key) => [key, body[key] ?? undefined])),
      deploymentId: outcome.request?.deploymentId ?? (outcome.plan ? textOf(body, "deploymentId") : randomUUID()),
      createdAt: server.stamp(),
      createdBy: server.user,
    };
    const record = { id: randomUUID(), echo, ...outcome };
    server.blueprintRequests.set(record.id, record);
    if (record.plan) return c.json(view(record), 201);
    return c.json({ ...view(record), status: "STARTED", failureMessage: undefined }, 202);
  });

  app.get(REQUESTS, (c) => {
    const all = [...c.var.server.blueprintRequests.values()];
    const rows = all.filter(({ echo }) => equals(c, "deploymentId", String(echo.deploymentId)));
    return c.json(pageOf(c, rows.toReversed(), { view }));
  });

  app.get(`${REQUESTS}/:id`, (c) => {
    const record = recordOf(c);
    if (record.request) c.var.server.requests.poll(record.request.deploymentId);
    return c.json(view(record));
  });

  app.get(`${REQUESTS}/:id/resources-plan`, (c) => c.json({ resources: recordOf(c).plan ?? [] }));

  app.post("/blueprint/api/blueprint-validation", (c) => {
    const body = bodyOf(c);
    try {
      c.var.server.inputs.accept(sourceOf(c, body).template.schema, inputsOf(body));
      return c.json({ valid: true, validationMessages: [] });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return c.json({ valid: false, validationMessages: [{ type: "ERROR", message: error.message }] });
    }
  });
}

const recordOf = (c: Call): BlueprintRequest =>
  found(c.var.server.blueprintRequests.get(c.req.param("id") ?? ""), "Blueprint request");

function sourceOf(c: Call, body: Values): Source {
  const [id, content] = [textOf(body, "blueprintId"), textOf(body, "content")];
  if (id === INLINE_BLUEPRINT) throw invalid(`blueprintId: '${id}' is not a UUID`);
  if (id && content) throw invalid("Give either blueprintId or content, not both");
  if (content) return { template: parseTemplate(content), blueprintId: INLINE_BLUEPRINT };
  if (!id) throw invalid("Either blueprintId or content is required");
  try {
    return blueprintSource(blueprintOf(c, id), textOf(body, "blueprintVersion") || undefined);
  } catch (error) {
    // This call has no 404.
    throw invalid((error as Error).message);
  }
}

function carryOut(server: Server, body: Values, source: Source): Omit<BlueprintRequest, "id" | "echo"> {
  const [id, name = "", inputs] = [textOf(body, "deploymentId"), textOf(body, "deploymentName"), inputsOf(body)];
  const existing = id ? server.visible(id) : undefined;
  if (body.plan === true) return { plan: planOf(server, source, inputs, existing?.resources ?? []) };
  if (existing) {
    const { catalogItemId, catalogItemVersion } = existing.source;
    const job = updateJob(server, existing, { ...source, catalogItemId, catalogItemVersion }, inputs);
    return { request: server.requests.submit(existing, job) };
  }
  if (server.holderOf(name) && server.racedNames.delete(name)) {
    return { failureMessage: `Deployment name '${name}' already exists` };
  }
  const description = textOf(body, "description", 2000) ?? "";
  const order = { name, description, projectId: textOf(body, "projectId") ?? "", source, inputs };
  return { request: server.requests.submit(...openDeployment(server, order)) };
}

function planOf(server: Server, { template }: Source, inputs: Values, before: Resource[]): Values[] {
  const after = buildResources(template, server.inputs.accept(template.schema, inputs), before, server.stamp());
  const row = ({ name, type }: Resource, resourceReason: string): Values => ({
    resourceName: name,
    resourceType: type,
    resourceReason,
  });
  const reasonFor = (resource: Resource): string => {
    const old = before.find(({ id }) => id === resource.id);
    if (!old) return "CREATE";
    return isDeepStrictEqual(old.properties, resource.properties) ? "READ" : "UPDATE";
  };
  const gone = before.filter(({ id }) => !after.some((resource) => resource.id === id));
  return [...after.map((each) => row(each, reasonFor(each))), ...gone.map((each) => row(each, "DELETE"))];
}

function view({ id, echo, request, failureMessage, plan }: BlueprintRequest): Values {
  const unstarted = plan ? "FINISHED" : "FAILED";
  return {
    ...echo,
    id,
    // Nothing says that either id is the deployment request's, so neither is.
    requestTrackerId: id,
    plan: plan !== undefined,
    inputs: request?.inputs,
    status: request ? (FINAL[request.status] ?? "STARTED") : unstarted,
    failureMessage: request?.details || failureMessage,
  };
}
