// Generated from the field declarations by `npm run docs`. Do not edit.
import type * as pulumi from "@pulumi/pulumi";
import type { Definition, OptionalOutput, Value, ValueMap } from "pulumi-steady/kit";

/** A deployment of a catalog item, a blueprint or inline content. */
export declare const Deployment: DeploymentClass;

export interface DeploymentClass {
  /** A deployment of a catalog item, a blueprint or inline content. */
  new <Given extends keyof DeploymentArgs = keyof DeploymentArgs>(name: string, args: DeploymentArgs & Pick<DeploymentArgs, Given> & OneOf<Given, "project", "projectId">, opts?: pulumi.CustomResourceOptions): Deployment;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<DeploymentArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Deployment;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Deployment;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Deployment extends pulumi.CustomResource {
  /** The deployment's name, unique in the organization. */
  readonly name: pulumi.Output<string>;
  /** The project. Changing it moves the deployment. */
  readonly project: pulumi.Output<string>;
  /** Free text about the deployment. */
  readonly description: pulumi.Output<string | undefined>;
  /** Sent with each request, for approvers. From the catalog it is also the description, unless that is declared. */
  readonly reason: pulumi.Output<string | undefined>;
  /** A catalog item of the project. */
  readonly catalogItem: pulumi.Output<string | undefined>;
  /** The catalog item's version. Left out, the server picks one, and later releases do not move it. */
  readonly catalogItemVersion: pulumi.Output<string | undefined>;
  /** A blueprint, in place of a catalog item. It changes in place, unless the deployment came from the catalog. */
  readonly blueprint: pulumi.Output<string | undefined>;
  /** The blueprint's version; the draft by default. */
  readonly blueprintVersion: pulumi.Output<string | undefined>;
  /** A blueprint's YAML, in place of either. It is compared with what was last applied. */
  readonly blueprintContent: pulumi.Output<string | undefined>;
  /**
   * Real values or text, each converted and compared by its type in the template. Removing one resets it to its
   * default.
   */
  readonly inputs: OptionalOutput<Record<string, Value>>;
  /** A member of the project, with or without `@domain`. */
  readonly owner: pulumi.Output<string | undefined>;
  /** What `owner` names; a user by default. */
  readonly ownerType: pulumi.Output<"AD_GROUP" | "USER" | undefined>;
  /** When the lease ends, compared to the minute. */
  readonly leaseExpireAt: pulumi.Output<string | undefined>;
  /** Fills the output `projects`. */
  readonly expandProject: pulumi.Output<boolean | undefined>;
  /** Fills the output `lastRequest`. */
  readonly expandLastRequest: pulumi.Output<boolean | undefined>;
  /** Fills `resourceProperties`. Every refresh then takes a request for this deployment alone. */
  readonly expandResources: pulumi.Output<boolean | undefined>;
  /** The project's id. */
  readonly projectId: pulumi.Output<string>;
  /** The catalog item's id. */
  readonly catalogItemId: pulumi.Output<string | undefined>;
  /** The blueprint's id, also for a catalog item that has one. */
  readonly blueprintId: pulumi.Output<string | undefined>;
  /** The declared inputs as the server has them, and those that hold their default. Encrypted ones are left out. */
  readonly inputsIncludingDefaults: pulumi.Output<ValueMap>;
  /** The address of the first machine, by name. */
  readonly primaryIp: pulumi.Output<string | undefined>;
  /** Each resource's address, by its name in the template. */
  readonly addresses: pulumi.Output<Record<string, string>>;
  /** Each resource's id, name, type, state and power. */
  readonly resources: pulumi.Output<DeploymentResource[]>;
  /** With `expandResources`: each resource's properties, by its name. */
  readonly resourceProperties: OptionalOutput<Record<string, ValueMap>>;
  /** The deployment's status, such as `CREATE_SUCCESSFUL`. */
  readonly status: pulumi.Output<string>;
  /** With `expandLastRequest`: the newest request, less its inputs and details. */
  readonly lastRequest: OptionalOutput<ValueMap>;
  /** With `expandProject`: the project's id, name and description. */
  readonly projects: OptionalOutput<ValueMap[]>;
  /** What the deployment costs, where the server knows. */
  readonly expense: OptionalOutput<ValueMap>;
  /** The organization's id. */
  readonly orgId: pulumi.Output<string>;
  /** When the deployment was requested. */
  readonly createdAt: pulumi.Output<string>;
  /** Who requested the deployment. */
  readonly createdBy: pulumi.Output<string>;
  /** When the deployment last changed. */
  readonly lastUpdatedAt: pulumi.Output<string>;
  /** Who last changed the deployment. */
  readonly lastUpdatedBy: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `vra.Deployment`. */
export type DeploymentArgs = {
  /** The deployment's name, unique in the organization. */
  name: pulumi.Input<string>;
  /** The project. Changing it moves the deployment. */
  project?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `project`. The project. Changing it moves the deployment. */
  projectId?: DeploymentArgs["project"];
  /** Free text about the deployment. */
  description?: pulumi.Input<string | undefined>;
  /** Sent with each request, for approvers. From the catalog it is also the description, unless that is declared. */
  reason?: pulumi.Input<string | undefined>;
  /** A catalog item of the project. */
  catalogItem?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `catalogItem`. A catalog item of the project. */
  catalogItemId?: DeploymentArgs["catalogItem"];
  /** The catalog item's version. Left out, the server picks one, and later releases do not move it. */
  catalogItemVersion?: pulumi.Input<string | undefined>;
  /** A blueprint, in place of a catalog item. It changes in place, unless the deployment came from the catalog. */
  blueprint?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /**
   * Another name for `blueprint`. A blueprint, in place of a catalog item. It changes in place, unless the
   * deployment came from the catalog.
   */
  blueprintId?: DeploymentArgs["blueprint"];
  /** The blueprint's version; the draft by default. */
  blueprintVersion?: pulumi.Input<string | undefined>;
  /** A blueprint's YAML, in place of either. It is compared with what was last applied. */
  blueprintContent?: pulumi.Input<string | undefined>;
  /**
   * Real values or text, each converted and compared by its type in the template. Removing one resets it to its
   * default.
   */
  inputs?: pulumi.Input<Record<string, unknown> | undefined>;
  /** A member of the project, with or without `@domain`. */
  owner?: pulumi.Input<string | undefined>;
  /** What `owner` names; a user by default. */
  ownerType?: pulumi.Input<"AD_GROUP" | "USER" | (string & {}) | undefined>;
  /** When the lease ends, compared to the minute. */
  leaseExpireAt?: pulumi.Input<string | Date | undefined>;
  /** Fills the output `projects`. */
  expandProject?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Fills the output `lastRequest`. */
  expandLastRequest?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Fills `resourceProperties`. Every refresh then takes a request for this deployment alone. */
  expandResources?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** Each resource's id, name, type, state and power. */
export type DeploymentResource = {
  /** The resource's type, such as `Cloud.vSphere.Machine`. */
  type: string;
  /** The resource's name in the template. */
  name: string;
  /** The resource's id. */
  id: string;
  /** The resource's state, such as `OK`. */
  state?: string | undefined;
  /** Whether the server still finds the resource in its cloud. It is `MISSING` if not. */
  syncStatus?: string | undefined;
  /** A machine's power, such as `ON` or `OFF`. */
  powerState?: string | undefined;
};

/** A server and a login, for resources that should not use the stack's `vra:` config. */
export declare const Provider: ProviderClass;

export interface ProviderClass {
  /** A server and a login, for resources that should not use the stack's `vra:` config. */
  new (name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions): Provider;
}

export type Provider = pulumi.ProviderResource;

/** The arguments of `vra.Provider`. */
export type ProviderArgs = {
  /** The server's address. `https://` is assumed. */
  url?: pulumi.Input<string | undefined>;
  /** The organization to log in to, on VCF Automation 9. */
  organization?: pulumi.Input<string | undefined>;
  /** A bearer token. It cannot be renewed. */
  accessToken?: pulumi.Input<string | undefined>;
  /** A service account's token file. It is rewritten at each login, so its directory must be writable. */
  serviceAccountTokenFile?: pulumi.Input<string | undefined>;
  /** A refresh token, which VCF Automation 9 calls an API token. */
  refreshToken?: pulumi.Input<string | undefined>;
  /** The user, for password login. */
  username?: pulumi.Input<string | undefined>;
  /** That user's password. */
  password?: pulumi.Input<string | undefined>;
  /** That user's identity domain, on Aria Automation 8. */
  domain?: pulumi.Input<string | undefined>;
  /** Whether to accept any certificate. False by default. */
  insecure?: pulumi.Input<boolean | undefined>;
  /** Further certificates to trust, as PEM text or a file's path. */
  caBundle?: pulumi.Input<string | undefined>;
  /** Seconds allowed for one request. 60 by default. */
  apiTimeout?: pulumi.Input<number | undefined>;
  /** The server's former address, to accept that it has moved with all its objects and ids. */
  movedFrom?: pulumi.Input<string | undefined>;
};

/** Demands the argument `Name`, unless it or its `Alias` is among the keys that are `Given`. */
type OneOf<Given, Name extends string, Alias> = [Given & (Name | Alias)] extends [never] ? Record<Name, unknown> : unknown;

export {};
