import { randomUUID } from "node:crypto";
import { found, invalid } from "./errors";
import type { Blueprint, Deployment, Item, Source, Values, Version } from "./model";
import type { Job } from "./requests";
import type { Server } from "./server";
import { buildResources } from "./templates";

const MAX_NAME = 900;

export interface Order {
  name: string;
  description: string;
  projectId: string;
  source: Source;
  inputs: Values;
}

/** The released version with this label, or the newest released. */
export function releasedVersion(item: Item, label?: string): Version {
  const version = item.versions.findLast((each) => each.released && (label ?? each.label) === each.label);
  return found(version, `Version ${label ?? "latest"} of catalog item ${item.id}`);
}

export function blueprintVersion(blueprint: Blueprint, label: string): Version {
  const version = blueprint.versions.find((each) => each.label === label);
  return found(version, `Version ${label} of blueprint ${blueprint.id}`);
}

export function itemSource(item: Item, label?: string): Source {
  const template = releasedVersion(item, label);
  const blueprint = item.blueprintId && { blueprintId: item.blueprintId, blueprintVersion: template.label };
  return { template, catalogItemId: item.id, catalogItemVersion: template.label, ...blueprint };
}

export function blueprintSource(blueprint: Blueprint, label?: string): Source {
  const template = label === undefined ? blueprint.draft : blueprintVersion(blueprint, label);
  return { template, blueprintId: blueprint.id, blueprintVersion: label };
}

export function checkName(server: Server, name: string, self?: Deployment): void {
  if (name.trim() === "" || name.length > MAX_NAME) throw invalid(`name: size must be between 1 and ${MAX_NAME}`);
  const holder = server.holderOf(name);
  if (holder && holder !== self) throw invalid(`Deployment name '${name}' already exists`);
}

/** Records a new deployment, and returns it with the job that builds it. */
export function openDeployment(server: Server, order: Order): [Deployment, Job] {
  if (!server.project(order.projectId)) throw invalid(`Project ${order.projectId} not found`);
  checkName(server, order.name);
  const inputs = server.inputs.accept(order.source.template.schema, order.inputs);
  const now = server.stamp();
  const latestLease = server.latestLease();
  const deployment: Deployment = {
    ...order,
    id: randomUUID(),
    inputs,
    applied: {},
    status: "CREATE_INPROGRESS",
    ownedBy: server.user,
    ownerType: "USER",
    createdBy: server.user,
    createdAt: now,
    lastUpdatedBy: server.user,
    lastUpdatedAt: now,
    leaseExpireAt: latestLease === undefined ? undefined : server.lease(latestLease),
    resources: [],
    requests: [],
    deleted: false,
    hidden: false,
    withheld: new Set(),
  };
  server.deployments.set(deployment.id, deployment);
  return [deployment, buildJob(server, deployment, "Create", order.source, order.inputs, inputs)];
}

/** Rebuilds a deployment from `source`. Inputs that are left out take their values from `kept`. */
export function updateJob(server: Server, deployment: Deployment, source: Source, sent: Values, kept?: Values): Job {
  const inputs = server.inputs.accept(source.template.schema, sent, kept);
  return { ...buildJob(server, deployment, "Update", source, sent, inputs), actionId: "Deployment.Update" };
}

function buildJob(server: Server, to: Deployment, name: string, source: Source, sent: Values, inputs: Values): Job {
  return {
    name,
    source,
    // A request records only the inputs that it was sent.
    inputs: Object.fromEntries(Object.entries(inputs).filter(([key]) => Object.hasOwn(sent, key))),
    succeed: () => {
      const resources = buildResources(source.template, inputs, to.resources, server.stamp());
      Object.assign(to, { source, inputs, applied: inputs, resources });
    },
    fail: () => {
      to.inputs = inputs;
    },
  };
}
