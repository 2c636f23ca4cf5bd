import type { VraDialect } from "./dialects";
import type { Request, Resource, ResourceSpec, Schema, Source, Values } from "./model";
import type { Roles } from "./roles";

export type RequestView = Request;
export type VraRoles = Roles;

export interface DeploymentView extends Omit<Source, "template"> {
  id: string;
  name: string;
  description: string;
  projectId: string;
  status: string;
  ownedBy: string;
  leaseExpireAt?: string;
  /** The template's YAML, for a blueprint or inline content. */
  content?: string;
  /** What the API reports, but with encrypted inputs in plain text. */
  inputs: Values;
  /** What the resources were last built with, which a failed Update leaves alone. */
  appliedInputs: Values;
  resources: Resource[];
  /** Oldest first. */
  requests: RequestView[];
}

export interface ItemSpec {
  id?: string;
  name: string;
  /** Garden by default. */
  projects?: string[];
  description?: string;
  /** Labels, oldest first. Just "1" by default. */
  versions?: string[];
  inputs?: Record<string, Schema>;
  required?: string[];
  /** One machine by default. */
  resources?: Record<string, ResourceSpec>;
  /** A workflow's deployments have no blueprint and no Update. */
  workflow?: boolean;
}

export interface BlueprintSpec {
  id?: string;
  name: string;
  project?: string;
  /** The draft's YAML. */
  content: string;
  /** YAML by version label. */
  versions?: Record<string, string>;
}

/** Built from `content`, else `blueprint`, else `catalogItem`, which is small-vm by default. */
export interface DeploymentSpec {
  name: string;
  project?: string;
  catalogItem?: string;
  blueprint?: string;
  content?: string;
  version?: string;
  inputs?: Values;
  description?: string;
  owner?: string;
  leaseExpireAt?: string;
  /** Leaves it CREATE_FAILED with this reason. */
  failure?: string;
}

export interface DeploymentEdit {
  name?: string;
  description?: string;
  owner?: string;
  project?: string;
  leaseExpireAt?: string;
  /** Merged in by an Update request. Null removes an input, which then takes its default. */
  inputs?: Values;
  /** Fails that Update with this reason. */
  failure?: string;
}

/**
 * What no client can do over the API. Deployments, projects, items and blueprints are given by name or id, and
 * Garden is the project unless another is named. `only` is a request's name ("Create", "Update", "Delete",
 * "Change Owner") or its action id. Controls neither count as polls nor appear in the request log.
 */
export interface VraControls {
  /** Copies of those that are not deleted, oldest first. */
  deployments(): DeploymentView[];
  /** Throws when there is none. */
  deployment(deployment: string): DeploymentView;
  /** Oldest first: those of one deployment, or all, deleted deployments included. */
  requests(deployment?: string): RequestView[];

  /** Each of these four returns the new id. */
  addProject(name: string, members?: string[], id?: string): string;
  addItem(spec: ItemSpec): string;
  addBlueprint(spec: BlueprintSpec): string;
  addDeployment(spec: DeploymentSpec): string;
  /** Defines what an input `{ $ref: "/ref/property-groups/NAME" }` stands for. */
  addPropertyGroup(name: string, members: Record<string, Schema>): void;
  /** Gives a project, a catalog item or a blueprint another name. */
  rename(kind: "projects" | "items" | "blueprints", id: string, name: string): void;
  /** Releases a version of a catalog item. It has the inputs of the one before, unless others are given. */
  releaseVersion(item: string, version: string, inputs?: Record<string, Schema>): void;
  /** The version answers 404, and its deployments live on. */
  withdrawVersion(item: string, version: string): void;

  /** Changes a deployment as someone else would. */
  editDeployment(deployment: string, edit: DeploymentEdit): void;
  /** Gives a deployment, and its resources by name, the ids that a saved state holds. */
  setIds(deployment: string, id: string, resources?: Record<string, string>): void;
  /** Runs an action, such as Deployment.PowerOff or Deployment.Delete, to its end as someone else. */
  runAction(deployment: string, actionId: string, inputs?: Values): void;
  /** Ends the lease and powers the machines off. Until it is extended, only Change Lease and Delete are valid. */
  expireLease(deployment: string): void;
  /** Deletes a resource, such as "node[1]", behind the deployment's back. Update rebuilds it. */
  removeMachine(deployment: string, resource: string): void;
  /** Merges properties into a resource, as the hypervisor would. */
  editResource(deployment: string, resource: string, properties: Values): void;
  /** It answers 404 and leaves the lists, but keeps its name. False shows it again. */
  hideDeployment(deployment: string, hidden?: boolean): void;
  /** Forgets a deleted deployment, which `deleted=true` shows until then. */
  purgeDeployment(id: string): void;
  /** From now on the user sees only the deployments that they own, as in a project that does not share them. */
  stopSharing(): void;
  /** Gives the user these roles, in place of an administrator's or those of a dialect. Undefined takes that back. */
  setRoles(roles: VraRoles | undefined): void;
  /** Takes an action from one deployment, or from all. The function returned gives it back. */
  withholdAction(actionId: string, deployment?: string): () => void;

  failNextRequest(details: string, only?: string): void;
  /** Withdraws the failures, holds and follow-ups that no request has met. */
  clearFailures(): void;
  /** The request waits, as APPROVAL_PENDING by default, for `approve` or `reject`. */
  holdNextRequest(only?: string, status?: "APPROVAL_PENDING" | "USER_INTERACTION_PENDING"): void;
  /** Without an id, these two answer the oldest request that is held. */
  approve(requestId?: string): void;
  reject(reason: string, requestId?: string): void;
  /** Someone else runs this action the moment the next request succeeds, so a create ends as UPDATE_SUCCESSFUL. */
  followNextRequest(actionId: string, inputs?: Values): void;
  /** The name reads as free until a second blueprint request asks for it. That one gets an id that stays 404. */
  raceName(name: string): void;
  /** How long later requests run, however often they are polled. At 0 the first poll finishes them. */
  setRunTime(milliseconds: number): void;
  /** A lease policy: new deployments get this lease, and ChangeLease is silently cut to it. Undefined lifts it. */
  setLeaseLimit(days: number | undefined): void;
  /** Turns a dialect on or off until the next reset. */
  setDialect(dialect: VraDialect, on?: boolean): void;

  issueAccessToken(): string;
  issueRefreshToken(): string;
  /** A refresh token that works once, under vcfa. */
  issueServiceAccountToken(): string;
  /** Ends every access token. Refresh tokens stay good. */
  expireLogins(): void;
  /** Moves the server's clock, by which tokens expire and leases are granted. */
  advanceClock(milliseconds: number): void;
}
