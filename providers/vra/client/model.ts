import type { ValueMap } from "../../../kit";

/** What `expand` gives for a project, a catalog item or a blueprint. */
export interface Reference {
  readonly id?: string;
  readonly name?: string;
  readonly description?: string;
  readonly version?: string;
}

export interface Expense {
  readonly totalExpense?: number;
  readonly computeExpense?: number;
  readonly storageExpense?: number;
  readonly networkExpense?: number;
  readonly additionalExpense?: number;
  readonly unit?: string;
  readonly code?: string;
  readonly message?: string;
  readonly lastUpdatedTime?: string;
}

export interface DeploymentRequest {
  readonly id: string;
  readonly name: string;
  readonly status?: string;
  readonly details?: string;
  /** Absent on a create, and on some releases' Update. */
  readonly actionId?: string;
  readonly deploymentId?: string;
  /** As `id:version`. */
  readonly blueprintId?: string;
  /** As `id:version`. */
  readonly catalogItemId?: string;
  readonly inputs?: ValueMap;
  readonly outputs?: ValueMap;
  readonly resourceIds?: string[];
  readonly requestedBy: string;
  readonly totalTasks: number;
  readonly completedTasks: number;
  readonly cancelable?: boolean;
  readonly dismissed?: boolean;
  readonly createdAt: string;
  readonly approvedAt?: string;
  readonly initializedAt?: string;
  readonly completedAt?: string;
  readonly updatedAt?: string;
}

export interface DeploymentResource {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly description?: string;
  readonly dependsOn?: string[];
  readonly createdAt?: string;
  readonly state?: string;
  readonly syncStatus?: string;
  readonly expense?: Expense;
  /** Whole only in the deployment's own list of resources. */
  readonly properties?: ValueMap;
}

export interface Deployment {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly status?: string;
  /** Shown only to a read that asks for deleted ones. */
  readonly deleted?: boolean;
  readonly orgId?: string;
  readonly projectId?: string;
  readonly catalogItemId?: string;
  readonly catalogItemVersion?: string;
  /** Catalog deployments have one too. */
  readonly blueprintId?: string;
  readonly blueprintVersion?: string;
  readonly inputs?: ValueMap;
  /** The first releases have no owners. */
  readonly ownedBy?: string;
  readonly ownerType?: string;
  readonly leaseExpireAt?: string;
  readonly leaseGracePeriodDays?: number;
  readonly createdAt?: string;
  readonly createdBy?: string;
  readonly lastUpdatedAt?: string;
  readonly lastUpdatedBy?: string;
  readonly expense?: Expense;
  /** The newest request of any kind, by anyone. */
  readonly lastRequest?: DeploymentRequest;
  readonly project?: Reference;
  readonly catalog?: Reference;
  readonly blueprint?: Reference;
  readonly resources?: DeploymentResource[];
}

export interface Action {
  readonly id: string;
  readonly name?: string;
  /** Whether it can run in the deployment's present state. */
  readonly valid: boolean;
  readonly schema?: ValueMap;
}
