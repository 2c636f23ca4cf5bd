// Generated from the field declarations by `npm run docs`. Do not edit.
import type * as pulumi from "@pulumi/pulumi";
import type { Definition, OptionalOutput, ValueMap } from "pulumi-steady/kit";

/** A group of hosts and of other groups. `awx.InventoryGroup` is the same class. */
export declare const Group: GroupClass;

export interface GroupClass {
  /** A group of hosts and of other groups. `awx.InventoryGroup` is the same class. */
  new <Given extends keyof GroupArgs = keyof GroupArgs>(name: string, args: GroupArgs & Pick<GroupArgs, Given> & OneOf<Given, "inventory", "inventoryId">, opts?: pulumi.CustomResourceOptions): Group;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<GroupArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Group;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Group;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Group extends pulumi.CustomResource {
  /** Unique among the inventory's hosts and groups. */
  readonly name: pulumi.Output<string>;
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  readonly inventory: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** Group variables, compared as the server reads them. */
  readonly variables: OptionalOutput<ValueMap>;
  /** Hosts of the same inventory that are directly in it. */
  readonly hosts: OptionalOutput<string[]>;
  /** Groups of the same inventory that are directly in it. */
  readonly children: OptionalOutput<string[]>;
  /** The inventory's id. */
  readonly inventoryId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.Group`. */
export type GroupArgs = {
  /** Unique among the inventory's hosts and groups. */
  name: pulumi.Input<string>;
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  inventory?: pulumi.Input<number | string | Inventory | undefined>;
  /**
   * Another name for `inventory`. A regular inventory. Where organizations share its name, give
   * `name++organization` or the id.
   */
  inventoryId?: GroupArgs["inventory"];
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** Group variables, compared as the server reads them. */
  variables?: pulumi.Input<object | string | undefined>;
  /** Hosts of the same inventory that are directly in it. */
  hosts?: pulumi.Input<readonly pulumi.Input<number | string | Host>[] | undefined>;
  /** Another name for `hosts`. Hosts of the same inventory that are directly in it. */
  hostIds?: GroupArgs["hosts"];
  /** Groups of the same inventory that are directly in it. */
  children?: pulumi.Input<readonly pulumi.Input<number | string | Group>[] | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that are ours whole: entries that the program does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** A host of a regular inventory. */
export declare const Host: HostClass;

export interface HostClass {
  /** A host of a regular inventory. */
  new <Given extends keyof HostArgs = keyof HostArgs>(name: string, args: HostArgs & Pick<HostArgs, Given> & OneOf<Given, "inventory", "inventoryId">, opts?: pulumi.CustomResourceOptions): Host;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<HostArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Host;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Host;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Host extends pulumi.CustomResource {
  /** A host name or address, without a port. Unique among the inventory's hosts and groups. */
  readonly name: pulumi.Output<string>;
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  readonly inventory: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** Whether jobs run on it. A new host is enabled. */
  readonly enabled: pulumi.Output<boolean | undefined>;
  /** The id by which an inventory source recognises it. */
  readonly instanceId: pulumi.Output<string | undefined>;
  /** Host variables, compared as the server reads them. */
  readonly variables: OptionalOutput<ValueMap>;
  /** Groups of the same inventory that it is directly in. */
  readonly groups: OptionalOutput<string[]>;
  /** The inventory's id. */
  readonly inventoryId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.Host`. */
export type HostArgs = {
  /** A host name or address, without a port. Unique among the inventory's hosts and groups. */
  name: pulumi.Input<string>;
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  inventory?: pulumi.Input<number | string | Inventory | undefined>;
  /**
   * Another name for `inventory`. A regular inventory. Where organizations share its name, give
   * `name++organization` or the id.
   */
  inventoryId?: HostArgs["inventory"];
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** Whether jobs run on it. A new host is enabled. */
  enabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The id by which an inventory source recognises it. */
  instanceId?: pulumi.Input<string | undefined>;
  /** Host variables, compared as the server reads them. */
  variables?: pulumi.Input<object | string | undefined>;
  /** Groups of the same inventory that it is directly in. */
  groups?: pulumi.Input<readonly pulumi.Input<number | string | Group>[] | undefined>;
  /** Another name for `groups`. Groups of the same inventory that it is directly in. */
  groupIds?: HostArgs["groups"];
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that are ours whole: entries that the program does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** A regular, smart or constructed inventory. */
export declare const Inventory: InventoryClass;

export interface InventoryClass {
  /** A regular, smart or constructed inventory. */
  new <Given extends keyof InventoryArgs = keyof InventoryArgs>(name: string, args: InventoryArgs & Pick<InventoryArgs, Given> & OneOf<Given, "organization", "organizationId">, opts?: pulumi.CustomResourceOptions): Inventory;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<InventoryArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Inventory;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Inventory;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Inventory extends pulumi.CustomResource {
  /** Unique within the organization. */
  readonly name: pulumi.Output<string>;
  /** The organization. Changing it moves the inventory. */
  readonly organization: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** Empty for a regular inventory. */
  readonly kind: pulumi.Output<"" | "constructed" | "smart" | undefined>;
  /** Inventory variables, compared as the server reads them. */
  readonly variables: OptionalOutput<ValueMap>;
  /** Which hosts a smart inventory holds, such as `name__icontains=web`. */
  readonly hostFilter: pulumi.Output<string | undefined>;
  /** Keeps jobs from falling back on the organization's instance groups. */
  readonly preventInstanceGroupFallback: pulumi.Output<boolean | undefined>;
  /** Label names. A label that does not exist is created in the inventory's organization. */
  readonly labels: OptionalOutput<string[]>;
  /** Where jobs run, in order of preference. */
  readonly instanceGroups: OptionalOutput<string[]>;
  /**
   * What a constructed inventory is built from, in order. Name one of another organization as
   * `name++organization`.
   */
  readonly inputInventories: OptionalOutput<string[]>;
  /** A constructed inventory's plugin configuration, starting with `plugin: constructed`. */
  readonly sourceVars: OptionalOutput<ValueMap>;
  /** A host pattern that narrows a constructed inventory. */
  readonly limit: pulumi.Output<string | undefined>;
  /** How much a constructed inventory's sync logs. */
  readonly verbosity: pulumi.Output<number | undefined>;
  /** Seconds for which a constructed inventory's last sync stays current. */
  readonly updateCacheTimeout: pulumi.Output<number | undefined>;
  /**
   * Allows deleting the inventory while it holds hosts, groups or sources, which go with it. Apply it before the
   * deletion.
   */
  readonly forceDestroy: pulumi.Output<boolean | undefined>;
  /** The organization's id. */
  readonly organizationId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.Inventory`. */
export type InventoryArgs = {
  /** Unique within the organization. */
  name: pulumi.Input<string>;
  /** The organization. Changing it moves the inventory. */
  organization?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `organization`. The organization. Changing it moves the inventory. */
  organizationId?: InventoryArgs["organization"];
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** Empty for a regular inventory. */
  kind?: pulumi.Input<"" | "constructed" | "smart" | (string & {}) | undefined>;
  /** Inventory variables, compared as the server reads them. */
  variables?: pulumi.Input<object | string | undefined>;
  /** Which hosts a smart inventory holds, such as `name__icontains=web`. */
  hostFilter?: pulumi.Input<string | undefined>;
  /** Keeps jobs from falling back on the organization's instance groups. */
  preventInstanceGroupFallback?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Label names. A label that does not exist is created in the inventory's organization. */
  labels?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Where jobs run, in order of preference. */
  instanceGroups?: pulumi.Input<readonly pulumi.Input<number | pulumi.CustomResource | string>[] | undefined>;
  /** Another name for `instanceGroups`. Where jobs run, in order of preference. */
  instanceGroupIds?: InventoryArgs["instanceGroups"];
  /**
   * What a constructed inventory is built from, in order. Name one of another organization as
   * `name++organization`.
   */
  inputInventories?: pulumi.Input<readonly pulumi.Input<number | string | Inventory>[] | undefined>;
  /**
   * Another name for `inputInventories`. What a constructed inventory is built from, in order. Name one of another
   * organization as `name++organization`.
   */
  inputInventoryIds?: InventoryArgs["inputInventories"];
  /** A constructed inventory's plugin configuration, starting with `plugin: constructed`. */
  sourceVars?: pulumi.Input<object | string | undefined>;
  /** A host pattern that narrows a constructed inventory. */
  limit?: pulumi.Input<string | undefined>;
  /** How much a constructed inventory's sync logs. */
  verbosity?: pulumi.Input<number | string | undefined>;
  /** Seconds for which a constructed inventory's last sync stays current. */
  updateCacheTimeout?: pulumi.Input<number | string | undefined>;
  /**
   * Allows deleting the inventory while it holds hosts, groups or sources, which go with it. Apply it before the
   * deletion.
   */
  forceDestroy?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that are ours whole: entries that the program does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** Where a sync gets hosts for an inventory. */
export declare const InventorySource: InventorySourceClass;

export interface InventorySourceClass {
  /** Where a sync gets hosts for an inventory. */
  new <Given extends keyof InventorySourceArgs = keyof InventorySourceArgs>(name: string, args: InventorySourceArgs & Pick<InventorySourceArgs, Given> & OneOf<Given, "inventory", "inventoryId">, opts?: pulumi.CustomResourceOptions): InventorySource;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<InventorySourceArgs, "reveal">, opts?: pulumi.CustomResourceOptions): InventorySource;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is InventorySource;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface InventorySource extends pulumi.CustomResource {
  /** Unique among the inventory's sources. */
  readonly name: pulumi.Output<string>;
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  readonly inventory: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** The type, such as `scm`, `ec2`, `gce`, `azure_rm` or `vmware`. */
  readonly source: pulumi.Output<string>;
  /** The project that holds the inventory file. Required for `scm`. */
  readonly sourceProject: pulumi.Output<string | undefined>;
  /** The file or directory in that project. */
  readonly sourcePath: pulumi.Output<string | undefined>;
  /** A branch other than the project's, if the project allows that. */
  readonly scmBranch: pulumi.Output<string | undefined>;
  /** The inventory plugin's configuration. */
  readonly sourceVars: OptionalOutput<ValueMap>;
  /** What a sync logs in with. Its kind must fit the type. */
  readonly credential: pulumi.Output<string | undefined>;
  /** The image in which a sync runs. */
  readonly executionEnvironment: pulumi.Output<string | undefined>;
  /** The host variable, as a dotted path, that says whether a host is enabled. */
  readonly enabledVar: pulumi.Output<string | undefined>;
  /** The value of that variable which means enabled. */
  readonly enabledValue: pulumi.Output<string | undefined>;
  /** A regular expression that imported hosts' names must match. */
  readonly hostFilter: pulumi.Output<string | undefined>;
  /** A host pattern that narrows what is imported. */
  readonly limit: pulumi.Output<string | undefined>;
  /** Whether a sync deletes hosts and groups that the source no longer lists. */
  readonly overwrite: pulumi.Output<boolean | undefined>;
  /** Whether a sync replaces variables instead of merging them. */
  readonly overwriteVars: pulumi.Output<boolean | undefined>;
  /** Whether each job syncs first. */
  readonly updateOnLaunch: pulumi.Output<boolean | undefined>;
  /** Seconds for which the last sync stays current. */
  readonly updateCacheTimeout: pulumi.Output<number | undefined>;
  /** Seconds after which a sync is cancelled. */
  readonly timeout: pulumi.Output<number | undefined>;
  /** How much a sync logs. */
  readonly verbosity: pulumi.Output<number | undefined>;
  /** The inventory's id. */
  readonly inventoryId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.InventorySource`. */
export type InventorySourceArgs = {
  /** Unique among the inventory's sources. */
  name: pulumi.Input<string>;
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  inventory?: pulumi.Input<number | string | Inventory | undefined>;
  /**
   * Another name for `inventory`. A regular inventory. Where organizations share its name, give
   * `name++organization` or the id.
   */
  inventoryId?: InventorySourceArgs["inventory"];
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** The type, such as `scm`, `ec2`, `gce`, `azure_rm` or `vmware`. */
  source: pulumi.Input<string>;
  /** The project that holds the inventory file. Required for `scm`. */
  sourceProject?: pulumi.Input<number | pulumi.CustomResource | string | null | undefined>;
  /** Another name for `sourceProject`. The project that holds the inventory file. Required for `scm`. */
  sourceProjectId?: InventorySourceArgs["sourceProject"];
  /** The file or directory in that project. */
  sourcePath?: pulumi.Input<string | undefined>;
  /** A branch other than the project's, if the project allows that. */
  scmBranch?: pulumi.Input<string | undefined>;
  /** The inventory plugin's configuration. */
  sourceVars?: pulumi.Input<object | string | undefined>;
  /** What a sync logs in with. Its kind must fit the type. */
  credential?: pulumi.Input<number | pulumi.CustomResource | string | null | undefined>;
  /** Another name for `credential`. What a sync logs in with. Its kind must fit the type. */
  credentialId?: InventorySourceArgs["credential"];
  /** The image in which a sync runs. */
  executionEnvironment?: pulumi.Input<number | pulumi.CustomResource | string | null | undefined>;
  /** Another name for `executionEnvironment`. The image in which a sync runs. */
  executionEnvironmentId?: InventorySourceArgs["executionEnvironment"];
  /** The host variable, as a dotted path, that says whether a host is enabled. */
  enabledVar?: pulumi.Input<string | undefined>;
  /** The value of that variable which means enabled. */
  enabledValue?: pulumi.Input<string | undefined>;
  /** A regular expression that imported hosts' names must match. */
  hostFilter?: pulumi.Input<string | undefined>;
  /** A host pattern that narrows what is imported. */
  limit?: pulumi.Input<string | undefined>;
  /** Whether a sync deletes hosts and groups that the source no longer lists. */
  overwrite?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a sync replaces variables instead of merging them. */
  overwriteVars?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether each job syncs first. */
  updateOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Seconds for which the last sync stays current. */
  updateCacheTimeout?: pulumi.Input<number | string | undefined>;
  /** Seconds after which a sync is cancelled. */
  timeout?: pulumi.Input<number | string | undefined>;
  /** How much a sync logs. */
  verbosity?: pulumi.Input<number | string | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that are ours whole: entries that the program does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** A server and a login, for resources that should not use the stack's `awx:` config. */
export declare const Provider: ProviderClass;

export interface ProviderClass {
  /** A server and a login, for resources that should not use the stack's `awx:` config. */
  new (name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions): Provider;
}

export type Provider = pulumi.ProviderResource;

/** The arguments of `awx.Provider`. */
export type ProviderArgs = {
  /** The server's address. `https://` is assumed. */
  host?: pulumi.Input<string | undefined>;
  /** Another name for `host`. The server's address. `https://` is assumed. */
  hostname?: pulumi.Input<string | undefined>;
  /** An OAuth token with write scope. It wins over a user name and password. */
  token?: pulumi.Input<string | undefined>;
  /** The user, for basic login. */
  username?: pulumi.Input<string | undefined>;
  /** That user's password. */
  password?: pulumi.Input<string | undefined>;
  /** Whether the server's certificate is verified. True by default. */
  verifySsl?: pulumi.Input<boolean | undefined>;
  /** The opposite of `verifySsl`. */
  insecure?: pulumi.Input<boolean | undefined>;
  /** Further certificates to trust, as PEM text or a file's path. */
  caBundle?: pulumi.Input<string | undefined>;
  /** The path below which `v2/` lies, such as `/api/controller/`. By default the server is asked. */
  apiPrefix?: pulumi.Input<string | undefined>;
  /** Seconds allowed for one request. 60 by default. */
  requestTimeout?: pulumi.Input<number | undefined>;
  /** The server's former address, to accept that it has moved with all its objects and ids. */
  movedFrom?: pulumi.Input<string | undefined>;
};

export { Group as InventoryGroup, GroupArgs as InventoryGroupArgs };

/** Demands the argument `Name`, unless it or its `Alias` is among the keys that are `Given`. */
type OneOf<Given, Name extends string, Alias> = [Given & (Name | Alias)] extends [never] ? Record<Name, unknown> : unknown;

export {};
