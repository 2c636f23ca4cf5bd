import { type LaunchBody, readLaunch, readUpdate } from "../bodies";
import { ApiError, demand, found, required } from "../errors";
import { launch } from "../launch";
import { act, move, terminate } from "../lifecycle";
import type { Json, Machine, WorkRequest } from "../model";
import { TO_JOIN_GROUPS } from "../permissions";
import { fields, oneOf, text } from "../readers";
import { renderInstance, renderWorkRequest } from "../render";
import { update } from "../update";
import {
  type App,
  bodyOf,
  type Call,
  checkEtag,
  filterOn,
  listedCompartment,
  needs,
  needsForTags,
  paged,
  permit,
  single,
  visible,
} from "./http";

const readCompartment = fields({ compartmentId: text });
const readSorting = fields({ sortBy: oneOf("TIMECREATED", "DISPLAYNAME"), sortOrder: oneOf("ASC", "DESC") });

export function instanceRoutes(app: App): void {
  app.post("/instances", (c) => {
    const body = bodyOf(c);
    permittedCompartment(c, body);
    needsToLaunch(c, readLaunch(body, ""));
    const machine = once(c, () => launch(c.var.server, body));
    const reply = renderInstance(c.var.server, machine.instance);
    if (!c.var.server.isAppliance) return single(c, machine.instance, reply);
    const sourceDetails = { ...(reply.sourceDetails as Json), ...(machine.launchBody.sourceDetails as Json) };
    return single(c, machine.instance, { ...reply, sourceDetails });
  });
  app.get("/instances", list);
  app.get("/instances/:id", (c) => {
    needs(c, "INSTANCE_READ");
    c.var.server.poll(c.req.param("id"));
    return answer(c, machineOf(c));
  });
  app.put("/instances/:id", (c) => {
    needs(c, "INSTANCE_UPDATE");
    needsForTags(c, readUpdate(bodyOf(c), "").definedTags, machineOf(c).instance.definedTags);
    return answer(
      c,
      write(c, (machine) => update(c.var.server, machine, bodyOf(c))),
    );
  });
  app.post("/instances/:id", (c) => {
    needs(c, "INSTANCE_POWER_ACTIONS");
    const action = required(c.req.query("action"), "action");
    return answer(
      c,
      write(c, (machine) => void act(c.var.server, machine, action)),
    );
  });
  app.post("/instances/:id/actions/changeCompartment", (c) => {
    needs(c, "INSTANCE_MOVE");
    const { instance } = write(c, (machine) => move(c.var.server, machine, permittedCompartment(c, bodyOf(c))));
    return c.body(null, 202, { etag: c.var.server.etag(instance) });
  });
  app.delete("/instances/:id", (c) => {
    const machine = machineOf(c);
    needs(c, "INSTANCE_DELETE", "VNIC_DELETE", "SUBNET_DETACH");
    if (machine.dataVolumes.length > 0) needs(c, "VOLUME_ATTACHMENT_DELETE", "VOLUME_WRITE", "INSTANCE_DETACH_VOLUME");
    checkEtag(c, machine.instance);
    const { preserveBootVolume, preserveDataVolumesCreatedAtLaunch } = c.req.query();
    terminate(c.var.server, machine, preserveBootVolume === "true", preserveDataVolumesCreatedAtLaunch !== "false");
    return c.body(null, 204);
  });
}

function needsToLaunch(c: Call, { createVnicDetails: vnic, definedTags, launchVolumeAttachments }: LaunchBody): void {
  needs(c, "INSTANCE_CREATE", "INSTANCE_IMAGE_READ", "VNIC_CREATE", "VNIC_ATTACH", "SUBNET_ATTACH");
  if (vnic?.nsgIds?.length) needs(c, ...TO_JOIN_GROUPS);
  if (launchVolumeAttachments?.length) needs(c, "VOLUME_ATTACHMENT_CREATE", "VOLUME_WRITE", "INSTANCE_ATTACH_VOLUME");
  for (const tags of [definedTags, vnic?.definedTags]) needsForTags(c, tags);
}

export function workRequestRoutes(app: App): void {
  app.get("/workRequests", (c) => {
    needs(c, "WORKREQUEST_INSPECT");
    const compartmentId = listedCompartment(c, "workRequests");
    const resourceId = c.req.query("resourceId");
    const requests = [...c.var.server.workRequests.values()].filter(
      (each) => each.compartmentId === compartmentId && (resourceId ?? each.instanceId) === each.instanceId,
    );
    return paged(c, requests, (request) => renderWorkRequest(c.var.server, request));
  });
  app.get("/workRequests/:id", (c) => c.json(renderWorkRequest(c.var.server, polledRequest(c))));
  app.get("/workRequests/:id/errors", (c) => {
    const { error, timeFinished } = polledRequest(c);
    return paged(c, error ? [{ code: "InvalidParameter", message: error, timestamp: timeFinished }] : []);
  });
  app.get("/workRequests/:id/logs", (c) => {
    const { operationType, timeAccepted } = polledRequest(c);
    return paged(c, [{ message: `${operationType} accepted`, timestamp: timeAccepted }]);
  });
}

function polledRequest(c: Call): WorkRequest {
  needs(c, "INSTANCE_CREATE");
  const request = visible(c, "workRequests", c.var.server.workRequests.get(c.req.param("id") ?? ""));
  if (request.status === "IN_PROGRESS") c.var.server.poll(request.instanceId);
  return request;
}

function permittedCompartment(c: Call, body: unknown): string {
  const compartmentId = required(readCompartment(body, "").compartmentId, "compartmentId");
  permit(c, "instances", compartmentId);
  return compartmentId;
}

function machineOf(c: Call): Machine {
  const machine = found(c.var.server.machines.get(c.req.param("id") ?? ""));
  permit(c, "instances", machine.instance.compartmentId);
  return machine;
}

function answer(c: Call, { instance }: Machine): Response {
  return single(c, instance, renderInstance(c.var.server, instance));
}

function write(c: Call, change: (machine: Machine) => WorkRequest | undefined): Machine {
  const machine = machineOf(c);
  return once(c, () => {
    checkEtag(c, machine.instance);
    return { machine, request: change(machine) };
  });
}

/** A request repeated with its retry token answers the first one's instance, even one since terminated. */
function once(c: Call, perform: () => { machine: Machine; request: WorkRequest | undefined }): Machine {
  const { retries, machines, dialects } = c.var.server;
  const token = c.req.header("opc-retry-token");
  demand(token === undefined || (token !== "" && token.length <= 64), "opc-retry-token size must be between 1 and 64");
  const sent = `${c.req.method} ${c.env.raw.target} ${c.env.raw.body}`;
  const earlier = token ? retries.get(token) : undefined;
  if (earlier) {
    const machine = machines.get(earlier.instanceId);
    if (!machine || earlier.request !== sent) {
      throw new ApiError(409, "InvalidatedRetryToken", "The retry token was used for another request, or has expired");
    }
    c.header("opc-work-request-id", earlier.workRequestId);
    return machine;
  }
  const { machine, request } = perform();
  if (token && !dialects.has("retry-tokens-ignored")) {
    retries.set(token, { request: sent, instanceId: machine.instance.id, workRequestId: request?.id });
  }
  c.header("opc-work-request-id", request?.id);
  return machine;
}

function list(c: Call): Response {
  const { server } = c.var;
  needs(c, "INSTANCE_READ");
  listedCompartment(c, "instances");
  const { sortBy, sortOrder = sortBy === "TIMECREATED" ? "DESC" : "ASC" } = readSorting(c.req.query(), "");
  const cluster = c.req.query("computeClusterId");
  const instances = [...server.machines.values()]
    .filter(({ computeClusterId }) => cluster === undefined || cluster === computeClusterId)
    .flatMap(({ instance, listed = instance }) => listed ?? [])
    .filter(
      filterOn(c, "compartmentId", "availabilityDomain", "displayName", "lifecycleState", "capacityReservationId"),
    );
  if (sortBy === "DISPLAYNAME") instances.sort((a, b) => a.displayName.localeCompare(b.displayName));
  if (sortOrder === "DESC") instances.reverse();
  const grouped = server.domains.flatMap((domain) => instances.filter((each) => each.availabilityDomain === domain));
  return paged(c, grouped, (instance) => renderInstance(server, instance));
}
