import { USER } from "./accounts";
import { updateJob } from "./deployments";
import { found, invalid } from "./errors";
import { type Deployment, INLINE_BLUEPRINT, mapValues, type Schema, type Values } from "./model";
import type { Job } from "./requests";
import type { Server } from "./server";
import { isMachine } from "./templates";

const LEASE_END = "Lease Expiration Date";
const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

export interface Action {
  id: string;
  name: string;
  /** Whether it can run in the deployment's present state. */
  valid: boolean;
  schema(): Schema;
  job(inputs: Values): Job;
}

/** The actions that someone who may change the deployment is offered. */
export function actionsOf(server: Server, deployment: Deployment): Action[] {
  const { blueprintId } = deployment.source;
  const built = deployment.requests[0]?.status === "SUCCESSFUL" || deployment.resources.length > 0;
  const idle = !server.requests.running(deployment.id);
  const lease = changeLease(server, deployment);
  const updates = blueprintId && blueprintId !== INLINE_BLUEPRINT && !server.dialects.has("no-update");
  const remove = simple("Delete", "Delete", {}, () => () => {
    Object.assign(deployment, { deleted: true, resources: [] });
  });
  const isPossible = (action: Action): boolean =>
    action === remove || (built && (action === lease || !server.hasExpired(deployment)));
  return [
    lease,
    changeOwner(server, deployment),
    changeProject(server, deployment),
    remove,
    power(deployment, "Off"),
    power(deployment, "On"),
    ...(updates ? [update(server, deployment)] : []),
  ]
    .filter(({ id }) => !server.withheld.has(id) && !deployment.withheld.has(id))
    .map((action) => ({ ...action, valid: action.valid && idle && isPossible(action) }));
}

function actionOf(server: Server, deployment: Deployment, id: string): Action {
  const action = actionsOf(server, deployment).find((each) => each.id === id);
  return found(action, `Action ${id}`);
}

export function jobFor(server: Server, deployment: Deployment, actionId: string, inputs: Values): Job {
  server.requests.demandIdle(deployment);
  const action = actionOf(server, deployment, actionId);
  if (!action.valid) throw invalid(`Action ${actionId} is not valid in the current state of the deployment`);
  return action.job(inputs);
}

/** `prepare` checks the inputs and returns the change. Every field that is not read-only is required text. */
function simple(
  key: string,
  name: string,
  properties: Record<string, Schema>,
  prepare: (inputs: Values) => () => void,
): Action {
  const id = `Deployment.${key}`;
  const required = Object.keys(properties).filter((field) => !properties[field]?.readOnly);
  return {
    id,
    name,
    valid: true,
    schema: () => ({ type: "object", properties, required }),
    job: (inputs) => {
      const missing = required.find((field) => typeof inputs[field] !== "string");
      if (missing) throw invalid(`${missing}: a value is required.`);
      return { name, actionId: id, inputs, succeed: prepare(inputs) };
    },
  };
}

function update(server: Server, deployment: Deployment): Action {
  const { source, inputs } = deployment;
  const schema = server.inputs.published(source.template.schema);
  const withCurrent = (definition: Schema, key: string): Schema => ({
    ...definition,
    default: inputs[key] ?? definition.default,
  });
  return {
    id: "Deployment.Update",
    name: "Update",
    valid: true,
    schema: () =>
      server.dialects.has("template-defaults")
        ? schema
        : { ...schema, properties: mapValues(schema.properties ?? {}, withCurrent) },
    job: (sent) => updateJob(server, deployment, source, sent, server.dialects.has("update-replaces") ? {} : inputs),
  };
}

function changeOwner(server: Server, deployment: Deployment): Action {
  const old = server.dialects.has("old-owner-form");
  const fields: Record<string, Schema> = old
    ? {
        "Current Owner": { type: "string", readOnly: true, default: deployment.ownedBy },
        "New Owner": { type: "string" },
      }
    : { newOwner: { type: "string" }, ownerType: { type: "string", enum: ["USER", "AD_GROUP"], default: "USER" } };
  return simple("ChangeOwner", "Change Owner", fields, (inputs) => {
    const wanted = String(inputs[old ? "New Owner" : "newOwner"]);
    const ownerType = old ? "USER" : String(inputs.ownerType);
    if (ownerType !== "USER" && ownerType !== "AD_GROUP") throw invalid("ownerType: expected USER or AD_GROUP.");
    const member = server
      .project(deployment.projectId)
      ?.members.find((login) => [login, `${login}@${USER.domain}`].some((form) => sameLogin(form, wanted)));
    if (!member) throw invalid(`User ${wanted} is not a member of the deployment's project`);
    return () => Object.assign(deployment, { ownedBy: server.spell(member), ownerType });
  });
}

const sameLogin = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function changeLease(server: Server, deployment: Deployment): Action {
  const latest = server.latestLease();
  const fields = {
    "Deployment expires in": { type: "string", readOnly: true, default: deployment.leaseExpireAt ?? "Never" },
    [LEASE_END]: {
      type: "string",
      format: "date-time",
      formatMinimum: new Date(server.now()).toISOString(),
      formatMaximum: latest === undefined ? undefined : new Date(latest).toISOString(),
    },
  };
  return simple("ChangeLease", "Change Lease", fields, (inputs) => {
    const text = String(inputs[LEASE_END]);
    const time = RFC_3339.test(text) ? Date.parse(text) : Number.NaN;
    if (!(time > server.now()))
      throw invalid(`${LEASE_END}: '"${text}"' is invalid. Expected a date-time in the future.`);
    return () => {
      deployment.leaseExpireAt = server.lease(time);
    };
  });
}

function changeProject(server: Server, deployment: Deployment): Action {
  return simple("ChangeProject", "Change Project", { targetProjectId: { type: "string" } }, ({ targetProjectId }) => {
    const project = server.project(targetProjectId);
    if (!project) throw invalid(`Project ${targetProjectId} not found`);
    return () => {
      deployment.projectId = project.id;
    };
  });
}

/** What the server does by itself when a lease ends. */
export function expiry(deployment: Deployment): Job {
  return { ...power(deployment, "Off").job({}), name: "Expire", actionId: "Deployment.Expire" };
}

function power(deployment: Deployment, to: "On" | "Off"): Action {
  const state = to.toUpperCase();
  const machines = deployment.resources.filter(isMachine);
  const action = simple(`Power${to}`, `Power ${to}`, {}, () => () => {
    for (const machine of machines) machine.properties.powerState = state;
  });
  return { ...action, valid: machines.some((machine) => machine.properties.powerState !== state) };
}
