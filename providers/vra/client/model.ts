import type { ValueMap } from "../../../kit";

export const PAGE_SIZE = 200;

export interface Listing<T> {
  readonly content: T[];
  readonly totalElements?: number;
  readonly size?: number;
  readonly last?: boolean;
}

/** What `expand` gives for a project, a catalog item or a blueprint. */
type Reference = Partial<Record<"id" | "name" | "version", string>>;

export interface DeploymentRequest {
  readonly id: string;
  readonly name: string;
  readonly status?: string;
  readonly details?: string;
  /** Absent on a create, and on some releases' Update. */
  readonly actionId?: string;
  readonly inputs?: ValueMap;
  readonly totalTasks: number;
  readonly completedTasks: number;
  readonly createdAt: string;
}

export interface DeploymentResource {
  /** The resource's id. */
  readonly id: string;
  /** The resource's name in the template. */
  readonly name: string;
  /** The resource's type, such as `Cloud.vSphere.Machine`. */
  readonly type: string;
  /** The resource's state, such as `OK`. */
  readonly state?: string;
  /** Whether the server still finds the resource in its cloud. It is `MISSING` if not. */
  readonly syncStatus?: string;
  /** Whole only in the deployment's own list of resources. */
  readonly properties?: ValueMap;
}

/** The parts of a deployment that the calls look at. Others pass straight into the outputs of the same name. */
export interface Deployment {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly status?: string;
  /** Shown only to a read that asks for deleted ones. */
  readonly deleted?: boolean;
  readonly projectId?: string;
  readonly catalogItemId?: string;
  readonly catalogItemVersion?: string;
  /** Catalog deployments have one too. */
  readonly blueprintId?: string;
  readonly blueprintVersion?: string;
  readonly inputs?: ValueMap;
  /** The first releases have no owners. */
  readonly ownedBy?: string;
  readonly leaseExpireAt?: string;
  readonly leaseGracePeriodDays?: number;
  readonly createdBy?: string;
  readonly lastUpdatedAt?: string;
  /** The newest request of any kind, by anyone. */
  readonly lastRequest?: DeploymentRequest;
  readonly project?: Reference;
  readonly catalog?: Reference;
  readonly blueprint?: Reference;
  readonly resources?: DeploymentResource[];
}

export interface Action {
  readonly id: string;
  /** Whether it can run in the deployment's present state. */
  readonly valid: boolean;
  readonly schema?: ValueMap;
}
