import { randomUUID } from "node:crypto";
import { USER } from "./accounts";
import { expiry, jobFor } from "./actions";
import type { DeploymentEdit, DeploymentSpec, DeploymentView, VraControls } from "./control-types";
import { blueprintSource, itemSource, openDeployment, releasedVersion, updateJob } from "./deployments";
import { found } from "./errors";
import { type Deployment, INLINE_BLUEPRINT, type Item, type Resource, type Source, type Values } from "./model";
import { ONE_MACHINE, release, VRA_IDS } from "./seed";
import type { Server } from "./server";
import { parseTemplate } from "./templates";

const OUTSIDER = "gardener";

export function makeControls(server: () => Server): VraControls {
  const deployment = (key: string): Deployment =>
    found(server().deployments.get(key) ?? server().holderOf(key), `Deployment ${key}`);
  const resource = (key: string, name: string): Resource => pick(deployment(key).resources, name);
  const runAction = (target: Deployment, actionId: string, inputs: Values = {}): void =>
    server().requests.perform(target, jobFor(server(), target, actionId, inputs), server().spell(OUTSIDER));

  return {
    deployments: () =>
      [...server().deployments.values()].filter(({ deleted }) => !deleted).map((each) => viewOf(server(), each)),
    deployment: (key) => viewOf(server(), deployment(key)),
    requests: (key) => structuredClone(key ? deployment(key).requests : [...server().requests.all.values()]),

    addProject: (name, members = [OUTSIDER], id = randomUUID()) =>
      add(server().projects, { id, name, members: [...new Set([USER.username, ...members])] }),
    addItem: ({ name, description = "", projects = ["Garden"], versions = ["1"], ...spec }) => {
      const schema = { type: "object", properties: spec.inputs ?? {}, required: spec.required };
      return add(server().items, {
        id: spec.id ?? randomUUID(),
        name,
        description,
        projectIds: projects.map((project) => projectId(server(), project)),
        blueprintId: spec.workflow ? undefined : randomUUID(),
        versions: versions.map((label) =>
          release(server(), label, { schema, resources: spec.resources ?? ONE_MACHINE }),
        ),
      });
    },
    addBlueprint: ({ id = randomUUID(), name, project, content, versions = {} }) =>
      add(server().blueprints, {
        id,
        name,
        projectId: projectId(server(), project),
        draft: parseTemplate(content),
        versions: Object.entries(versions).map(([label, yaml]) => release(server(), label, parseTemplate(yaml))),
      }),
    addPropertyGroup: (name, members) => void server().inputs.groups.set(name, structuredClone(members)),
    addDeployment: (spec) => addDeployment(server(), spec),
    rename: (kind, id, name) => {
      pick<{ id: string; name: string }>(server()[kind], id).name = name;
    },
    releaseVersion: (key, label, inputs) => {
      const { versions } = itemOf(server(), key);
      const last = found(versions.at(-1), `An earlier version of ${key}`);
      const schema = inputs ? { type: "object", properties: inputs } : last.schema;
      versions.push(release(server(), label, { ...last, schema }));
    },
    withdrawVersion: (key, label) => {
      releasedVersion(itemOf(server(), key), label).released = false;
    },

    editDeployment: (key, edit) => editDeployment(server(), deployment(key), edit),
    setIds: (key, id, resources = {}) => {
      const target = deployment(key);
      server().deployments.delete(target.id);
      server().deployments.set(id, Object.assign(target, { id }));
      for (const request of target.requests) request.deploymentId = id;
      for (const each of target.resources) each.id = resources[each.name] ?? each.id;
    },
    runAction: (key, actionId, inputs) => runAction(deployment(key), actionId, inputs),
    expireLease: (key) => {
      const target = deployment(key);
      target.leaseExpireAt = server().lease(server().now() - 60_000);
      server().requests.perform(target, expiry(target), "system-user");
    },
    removeMachine: (key, name) => {
      const { resources } = deployment(key);
      resources.splice(resources.indexOf(resource(key, name)), 1);
    },
    editResource: (key, name, properties) => {
      Object.assign(resource(key, name).properties, properties);
    },
    hideDeployment: (key, hidden = true) => {
      deployment(key).hidden = hidden;
    },
    purgeDeployment: (id) => void server().deployments.delete(deployment(id).id),
    stopSharing: () => {
      server().sharesDeployments = false;
    },
    setRoles: (roles) => {
      server().rights.given = structuredClone(roles);
    },
    withholdAction: (actionId, key) => {
      const { withheld } = key ? deployment(key) : server();
      withheld.add(actionId);
      return () => void withheld.delete(actionId);
    },

    failNextRequest: (failure, only) => void server().requests.fates.push({ failure, only }),
    clearFailures: () => void server().requests.fates.splice(0),
    holdNextRequest: (only, hold = "APPROVAL_PENDING") => void server().requests.fates.push({ hold, only }),
    approve: (id) => server().requests.decide(id),
    reject: (reason, id) => server().requests.decide(id, reason),
    followNextRequest: (actionId, inputs) =>
      void server().requests.fates.push({ afterwards: (target) => runAction(target, actionId, inputs) }),
    raceName: (name) => void server().racedNames.add(name),
    setRunTime: (milliseconds) => {
      server().requests.runTime = milliseconds;
    },
    setLeaseLimit: (days) => {
      server().leaseLimitDays = days;
    },
    setDialect: (dialect, on = true) => void server().dialects[on ? "add" : "delete"](dialect),

    issueAccessToken: () => server().accounts.issueAccessToken(),
    issueRefreshToken: () => server().accounts.issueRefreshToken(),
    issueServiceAccountToken: () => server().accounts.issueRefreshToken(true),
    expireLogins: () => server().accounts.expire(),
    advanceClock: (milliseconds) => {
      server().clockOffset += milliseconds;
    },
  };
}

function add<T extends { id: string }>(list: T[], entry: T): string {
  if (list.some(({ id }) => id === entry.id)) throw new Error(`the id ${entry.id} is taken`);
  list.push(entry);
  return entry.id;
}

function pick<T extends { id: string; name: string }>(list: T[], key: string): T {
  const entry = list.find(({ id, name }) => id === key || name === key);
  return found(entry, key);
}

const projectId = (server: Server, key = "Garden"): string => pick(server.projects, key).id;

/** Of items with one name, the project's own. */
function itemOf(server: Server, key: string, project: string = VRA_IDS.garden): Item {
  return pick([...server.items.filter(({ projectIds }) => projectIds.includes(project)), ...server.items], key);
}

function sourceOf(server: Server, spec: DeploymentSpec, project: string): Source {
  if (spec.content !== undefined) return { template: parseTemplate(spec.content), blueprintId: INLINE_BLUEPRINT };
  if (spec.blueprint) return blueprintSource(pick(server.blueprints, spec.blueprint), spec.version);
  return itemSource(itemOf(server, spec.catalogItem ?? "small-vm", project), spec.version);
}

function addDeployment(server: Server, spec: DeploymentSpec): string {
  const { name, description = "", inputs = {}, owner, leaseExpireAt } = spec;
  const project = projectId(server, spec.project);
  const source = sourceOf(server, spec, project);
  const [deployment, job] = openDeployment(server, { name, description, inputs, source, projectId: project });
  server.requests.perform(deployment, job, server.user, spec.failure);
  editDeployment(server, deployment, { owner, leaseExpireAt });
  return deployment.id;
}

function editDeployment(server: Server, deployment: Deployment, edit: DeploymentEdit): void {
  const { inputs } = edit;
  if (inputs) {
    const kept = Object.fromEntries(Object.entries(deployment.inputs).filter(([key]) => inputs[key] !== null));
    const job = updateJob(server, deployment, deployment.source, inputs, kept);
    server.requests.perform(deployment, job, server.spell(OUTSIDER), edit.failure);
  }
  deployment.name = edit.name ?? deployment.name;
  deployment.description = edit.description ?? deployment.description;
  deployment.leaseExpireAt = edit.leaseExpireAt ?? deployment.leaseExpireAt;
  if (edit.owner) deployment.ownedBy = server.spell(edit.owner);
  if (edit.project) deployment.projectId = projectId(server, edit.project);
  deployment.lastUpdatedAt = server.stamp();
}

function viewOf(server: Server, deployment: Deployment): DeploymentView {
  const { id, name, description, projectId, status, ownedBy, leaseExpireAt, resources, requests } = deployment;
  const { template, ...origin } = deployment.source;
  return structuredClone({
    ...{ id, name, description, projectId, status, ownedBy, leaseExpireAt, resources, requests },
    ...origin,
    content: template.content,
    inputs: server.inputs.reveal(deployment.inputs),
    appliedInputs: server.inputs.reveal(deployment.applied),
  });
}
