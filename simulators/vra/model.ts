export type Values = Record<string, unknown>;

/** An input's definition, or the schema that holds them all. */
export interface Schema {
  type?: string;
  default?: unknown;
  enum?: unknown[];
  oneOf?: { title?: string; const: unknown }[];
  encrypted?: boolean;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  pattern?: string;
  [keyword: string]: unknown;
}

export interface ResourceSpec {
  type: string;
  dependsOn?: string[];
  /** A value may refer to an input as a template does. `count` makes name[0], name[1] and so on. */
  properties?: Values;
}

export interface Template {
  schema: Schema;
  resources: Record<string, ResourceSpec>;
  content?: string;
}

export interface Version extends Template {
  label: string;
  released: boolean;
  createdAt: string;
}

export interface Project {
  id: string;
  name: string;
  members: string[];
}

export interface Item {
  id: string;
  name: string;
  description: string;
  projectIds: string[];
  /** Absent for a workflow, which offers no Update. */
  blueprintId?: string;
  /** Oldest first. */
  versions: Version[];
}

export interface Blueprint {
  id: string;
  name: string;
  projectId: string;
  draft: Template;
  /** Oldest first. */
  versions: Version[];
}

export interface Resource {
  id: string;
  name: string;
  type: string;
  dependsOn: string[];
  createdAt: string;
  state: string;
  syncStatus: string;
  properties: Values;
}

/** What a deployment was built from. */
export interface Source {
  template: Template;
  catalogItemId?: string;
  catalogItemVersion?: string;
  blueprintId?: string;
  blueprintVersion?: string;
}

export interface Deployment {
  id: string;
  name: string;
  description: string;
  iconId?: string;
  projectId: string;
  source: Source;
  /** As read back: encrypted inputs are tokens, and a failed Update leaves the values that it tried. */
  inputs: Values;
  /** What the resources were last built with. */
  applied: Values;
  status: string;
  ownedBy: string;
  ownerType: string;
  createdBy: string;
  createdAt: string;
  lastUpdatedBy: string;
  lastUpdatedAt: string;
  leaseExpireAt?: string;
  resources: Resource[];
  /** Oldest first. */
  requests: Request[];
  deleted: boolean;
  hidden: boolean;
  withheld: Set<string>;
}

/** A request as the API returns it. */
export interface Request {
  id: string;
  name: string;
  actionId?: string;
  deploymentId: string;
  status: string;
  details: string;
  requestedBy: string;
  inputs: Values;
  catalogItemId?: string;
  blueprintId?: string;
  totalTasks: number;
  completedTasks: number;
  createdAt: string;
  updatedAt: string;
  approvedAt?: string;
  completedAt?: string;
  cancelable: boolean;
  dismissed: boolean;
}

export interface BlueprintRequest {
  id: string;
  /** What the reply repeats of the call. */
  echo: Values;
  /** The deployment request that does the work. A plan has none, nor has a request that lost a race for its name. */
  request?: Request;
  failureMessage?: string;
  plan?: Values[];
}

export const INLINE_BLUEPRINT = "inline-blueprint";

export function mapValues<A, B>(map: Record<string, A>, change: (value: A, key: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));
}
