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
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** Many hosts and groups of one inventory, as one resource. */
export declare const InventoryContent: InventoryContentClass;

export interface InventoryContentClass {
  /** Many hosts and groups of one inventory, as one resource. */
  new <Given extends keyof InventoryContentArgs = keyof InventoryContentArgs>(name: string, args: InventoryContentArgs & Pick<InventoryContentArgs, Given> & OneOf<Given, "inventory", "inventoryId">, opts?: pulumi.CustomResourceOptions): InventoryContent;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<InventoryContentArgs, "reveal">, opts?: pulumi.CustomResourceOptions): InventoryContent;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is InventoryContent;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface InventoryContent extends pulumi.CustomResource {
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  readonly inventory: pulumi.Output<string>;
  /** The hosts, each under its name or address, without a port. */
  readonly hosts: OptionalOutput<Record<string, InventoryContentHost>>;
  /** The groups, each under its name. */
  readonly groups: OptionalOutput<Record<string, InventoryContentGroup>>;
  /** The inventory's id. */
  readonly inventoryId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.InventoryContent`. */
export type InventoryContentArgs = {
  /** A regular inventory. Where organizations share its name, give `name++organization` or the id. */
  inventory?: pulumi.Input<number | string | Inventory | undefined>;
  /**
   * Another name for `inventory`. A regular inventory. Where organizations share its name, give
   * `name++organization` or the id.
   */
  inventoryId?: InventoryContentArgs["inventory"];
  /** The hosts, each under its name or address, without a port. */
  hosts?: pulumi.Input<Record<string, pulumi.Input<InventoryContentHostArgs | undefined>> | undefined>;
  /** The groups, each under its name. */
  groups?: pulumi.Input<Record<string, pulumi.Input<InventoryContentGroupArgs | undefined>> | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** The hosts, each under its name or address, without a port. */
export type InventoryContentHostArgs = {
  /** Host variables, compared as the server reads them. */
  variables?: pulumi.Input<object | string | undefined>;
  /** Groups that it is directly in, by name. They may be someone else's. */
  groups?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** Whether jobs run on it. A new host is enabled. */
  enabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The id by which an inventory source recognises it. */
  instanceId?: pulumi.Input<string | undefined>;
};

/** The groups, each under its name. */
export type InventoryContentGroupArgs = {
  /** Group variables, compared as the server reads them. */
  variables?: pulumi.Input<object | string | undefined>;
  /** Hosts that are directly in it, by name. They may be someone else's. */
  hosts?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Groups that are directly in it, by name. They may be someone else's. */
  children?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
};

/** The hosts, each under its name or address, without a port. */
export type InventoryContentHost = {
  /** Host variables, compared as the server reads them. */
  variables?: ValueMap | undefined;
  /** Groups that it is directly in, by name. They may be someone else's. */
  groups?: string[] | undefined;
  /** Free text. */
  description?: string | undefined;
  /** Whether jobs run on it. A new host is enabled. */
  enabled?: boolean | undefined;
  /** The id by which an inventory source recognises it. */
  instanceId?: string | undefined;
};

/** The groups, each under its name. */
export type InventoryContentGroup = {
  /** Group variables, compared as the server reads them. */
  variables?: ValueMap | undefined;
  /** Hosts that are directly in it, by name. They may be someone else's. */
  hosts?: string[] | undefined;
  /** Groups that are directly in it, by name. They may be someone else's. */
  children?: string[] | undefined;
  /** Free text. */
  description?: string | undefined;
};

/** A login, a key or a token that jobs and syncs use. */
export declare const Credential: CredentialClass;

export interface CredentialClass {
  /** A login, a key or a token that jobs and syncs use. */
  new <Given extends keyof CredentialArgs = keyof CredentialArgs>(name: string, args: CredentialArgs & Pick<CredentialArgs, Given> & OneOf<Given, "credentialType", "credentialTypeId">, opts?: pulumi.CustomResourceOptions): Credential;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<CredentialArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Credential;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Credential;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Credential extends pulumi.CustomResource {
  /** Unique among the organization's credentials of its type. */
  readonly name: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** The owner. A new credential needs this, `user` or `team`. Changing it moves the credential. */
  readonly organization: pulumi.Output<string | undefined>;
  /** The id of a user who owns it, in place of an organization. */
  readonly user: pulumi.Output<number | undefined>;
  /** The id of a team that owns it, in place of an organization. */
  readonly team: pulumi.Output<number | undefined>;
  /** Such as `Machine`, `Source Control` or `Vault`. */
  readonly credentialType: pulumi.Output<string>;
  /**
   * The type's inputs under AWX's own keys, such as `username` and `ssh_key_data`. Those that the type calls
   * secret are secrets, even if given in clear.
   */
  readonly inputs: OptionalOutput<ValueMap>;
  /** The organization's id. */
  readonly organizationId: pulumi.Output<string>;
  /** The type's id. */
  readonly credentialTypeId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.Credential`. */
export type CredentialArgs = {
  /** Unique among the organization's credentials of its type. */
  name: pulumi.Input<string>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** The owner. A new credential needs this, `user` or `team`. Changing it moves the credential. */
  organization?: pulumi.Input<number | string | Organization | null | undefined>;
  /**
   * Another name for `organization`. The owner. A new credential needs this, `user` or `team`. Changing it moves
   * the credential.
   */
  organizationId?: CredentialArgs["organization"];
  /** The id of a user who owns it, in place of an organization. */
  user?: pulumi.Input<number | string | undefined>;
  /** The id of a team that owns it, in place of an organization. */
  team?: pulumi.Input<number | string | undefined>;
  /** Such as `Machine`, `Source Control` or `Vault`. */
  credentialType?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `credentialType`. Such as `Machine`, `Source Control` or `Vault`. */
  credentialTypeId?: CredentialArgs["credentialType"];
  /**
   * The type's inputs under AWX's own keys, such as `username` and `ssh_key_data`. Those that the type calls
   * secret are secrets, even if given in clear.
   */
  inputs?: pulumi.Input<object | string | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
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
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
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
  organization?: pulumi.Input<number | string | Organization | undefined>;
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
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** A playbook with all that it takes to run it. */
export declare const JobTemplate: JobTemplateClass;

export interface JobTemplateClass {
  /** A playbook with all that it takes to run it. */
  new <Given extends keyof JobTemplateArgs = keyof JobTemplateArgs>(name: string, args: JobTemplateArgs & Pick<JobTemplateArgs, Given> & OneOf<Given, "project", "projectId">, opts?: pulumi.CustomResourceOptions): JobTemplate;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<JobTemplateArgs, "reveal">, opts?: pulumi.CustomResourceOptions): JobTemplate;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is JobTemplate;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface JobTemplate extends pulumi.CustomResource {
  /** Unique within the project's organization. */
  readonly name: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** The project that holds the playbook. The template belongs to its organization. */
  readonly project: pulumi.Output<string>;
  /** The playbook's path in the project, such as `site.yml`. */
  readonly playbook: pulumi.Output<string>;
  /** The hosts that it runs on. Required unless `askInventoryOnLaunch` is set. */
  readonly inventory: pulumi.Output<string | undefined>;
  /** What its jobs log in with: one of each type, and one Vault credential for each vault id. */
  readonly credentials: OptionalOutput<string[]>;
  /** Extra variables, compared as the server reads them. */
  readonly extraVars: OptionalOutput<ValueMap>;
  /**
   * The questions of a launch: `{ name, description, spec }` or the list `spec` alone, also as text. It is owned
   * whole, and is a secret if a password has a default.
   */
  readonly survey: OptionalOutput<ValueMap>;
  /** Whether a launch shows the survey. */
  readonly surveyEnabled: pulumi.Output<boolean | undefined>;
  /** Label names. A label that does not exist is created in its organization. */
  readonly labels: OptionalOutput<string[]>;
  /** Where jobs run, in order of preference. */
  readonly instanceGroups: OptionalOutput<string[]>;
  /** Keeps jobs from falling back on other instance groups. */
  readonly preventInstanceGroupFallback: pulumi.Output<boolean | undefined>;
  /** The image in which its jobs run. */
  readonly executionEnvironment: pulumi.Output<string | undefined>;
  /** With `check`, jobs only report what they would change. */
  readonly jobType: pulumi.Output<"check" | "run" | undefined>;
  /** A branch other than the project's, if the project allows that. */
  readonly scmBranch: pulumi.Output<string | undefined>;
  /** A host pattern that narrows the inventory. */
  readonly limit: pulumi.Output<string | undefined>;
  /** The tags to run, separated by commas. */
  readonly jobTags: pulumi.Output<string | undefined>;
  /** The tags to skip, separated by commas. */
  readonly skipTags: pulumi.Output<string | undefined>;
  /** The task at which a job starts. */
  readonly startAtTask: pulumi.Output<string | undefined>;
  /** How many hosts a job works on at once, or 0 for Ansible's default. */
  readonly forks: pulumi.Output<number | undefined>;
  /** Into how many jobs a launch is split. */
  readonly jobSliceCount: pulumi.Output<number | undefined>;
  /** How much a job logs. */
  readonly verbosity: pulumi.Output<number | undefined>;
  /** Seconds after which a job is cancelled. */
  readonly timeout: pulumi.Output<number | undefined>;
  /** Whether jobs run with privilege escalation. */
  readonly becomeEnabled: pulumi.Output<boolean | undefined>;
  /** Whether jobs show the changes that they make to files. */
  readonly diffMode: pulumi.Output<boolean | undefined>;
  /** Whether handlers run even after a task has failed. */
  readonly forceHandlers: pulumi.Output<boolean | undefined>;
  /** Whether jobs store and reuse gathered facts. */
  readonly useFactCache: pulumi.Output<boolean | undefined>;
  /** Whether several of its jobs may run at once. */
  readonly allowSimultaneous: pulumi.Output<boolean | undefined>;
  /** The key with which a host may ask for a job. */
  readonly hostConfigKey: pulumi.Output<string | undefined>;
  /** The service whose webhooks launch it. */
  readonly webhookService: pulumi.Output<"" | "bitbucket_dc" | "github" | "gitlab" | undefined>;
  /** That service's token, with which AWX reports a job's status. */
  readonly webhookCredential: pulumi.Output<string | undefined>;
  /** Whether a launch asks for credentials. */
  readonly askCredentialOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `diffMode`. */
  readonly askDiffModeOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for the execution environment. */
  readonly askExecutionEnvironmentOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `forks`. */
  readonly askForksOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for instance groups. */
  readonly askInstanceGroupsOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for the inventory. */
  readonly askInventoryOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `jobSliceCount`. */
  readonly askJobSliceCountOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `jobType`. */
  readonly askJobTypeOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for labels. */
  readonly askLabelsOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `limit`. */
  readonly askLimitOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for the branch, if the project allows that. */
  readonly askScmBranchOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `skipTags`. */
  readonly askSkipTagsOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `jobTags`. */
  readonly askTagsOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `timeout`. */
  readonly askTimeoutOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for extra variables. */
  readonly askVariablesOnLaunch: pulumi.Output<boolean | undefined>;
  /** Whether a launch asks for `verbosity`. */
  readonly askVerbosityOnLaunch: pulumi.Output<boolean | undefined>;
  /** Has no effect, since AWX runs jobs in execution environments. */
  readonly customVirtualenv: pulumi.Output<string | undefined>;
  /** The id of the project's organization. */
  readonly organizationId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.JobTemplate`. */
export type JobTemplateArgs = {
  /** Unique within the project's organization. */
  name: pulumi.Input<string>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** The project that holds the playbook. The template belongs to its organization. */
  project?: pulumi.Input<number | string | Project | undefined>;
  /** Another name for `project`. The project that holds the playbook. The template belongs to its organization. */
  projectId?: JobTemplateArgs["project"];
  /** The playbook's path in the project, such as `site.yml`. */
  playbook: pulumi.Input<string>;
  /** The hosts that it runs on. Required unless `askInventoryOnLaunch` is set. */
  inventory?: pulumi.Input<number | string | Inventory | null | undefined>;
  /** Another name for `inventory`. The hosts that it runs on. Required unless `askInventoryOnLaunch` is set. */
  inventoryId?: JobTemplateArgs["inventory"];
  /** What its jobs log in with: one of each type, and one Vault credential for each vault id. */
  credentials?: pulumi.Input<readonly pulumi.Input<number | string | Credential>[] | undefined>;
  /**
   * Another name for `credentials`. What its jobs log in with: one of each type, and one Vault credential for each
   * vault id.
   */
  credentialIds?: JobTemplateArgs["credentials"];
  /** Extra variables, compared as the server reads them. */
  extraVars?: pulumi.Input<object | string | undefined>;
  /**
   * The questions of a launch: `{ name, description, spec }` or the list `spec` alone, also as text. It is owned
   * whole, and is a secret if a password has a default.
   */
  survey?: pulumi.Input<object | string | undefined>;
  /**
   * Another name for `survey`. The questions of a launch: `{ name, description, spec }` or the list `spec` alone,
   * also as text. It is owned whole, and is a secret if a password has a default.
   */
  surveySpec?: JobTemplateArgs["survey"];
  /** Whether a launch shows the survey. */
  surveyEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Label names. A label that does not exist is created in its organization. */
  labels?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Where jobs run, in order of preference. */
  instanceGroups?: pulumi.Input<readonly pulumi.Input<number | pulumi.CustomResource | string>[] | undefined>;
  /** Another name for `instanceGroups`. Where jobs run, in order of preference. */
  instanceGroupIds?: JobTemplateArgs["instanceGroups"];
  /** Keeps jobs from falling back on other instance groups. */
  preventInstanceGroupFallback?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The image in which its jobs run. */
  executionEnvironment?: pulumi.Input<number | pulumi.CustomResource | string | null | undefined>;
  /** Another name for `executionEnvironment`. The image in which its jobs run. */
  executionEnvironmentId?: JobTemplateArgs["executionEnvironment"];
  /** With `check`, jobs only report what they would change. */
  jobType?: pulumi.Input<"check" | "run" | (string & {}) | undefined>;
  /** A branch other than the project's, if the project allows that. */
  scmBranch?: pulumi.Input<string | undefined>;
  /** A host pattern that narrows the inventory. */
  limit?: pulumi.Input<string | undefined>;
  /** The tags to run, separated by commas. */
  jobTags?: pulumi.Input<string | undefined>;
  /** The tags to skip, separated by commas. */
  skipTags?: pulumi.Input<string | undefined>;
  /** The task at which a job starts. */
  startAtTask?: pulumi.Input<string | undefined>;
  /** How many hosts a job works on at once, or 0 for Ansible's default. */
  forks?: pulumi.Input<number | string | undefined>;
  /** Into how many jobs a launch is split. */
  jobSliceCount?: pulumi.Input<number | string | undefined>;
  /** How much a job logs. */
  verbosity?: pulumi.Input<number | string | undefined>;
  /** Seconds after which a job is cancelled. */
  timeout?: pulumi.Input<number | string | undefined>;
  /** Whether jobs run with privilege escalation. */
  becomeEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether jobs show the changes that they make to files. */
  diffMode?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether handlers run even after a task has failed. */
  forceHandlers?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether jobs store and reuse gathered facts. */
  useFactCache?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether several of its jobs may run at once. */
  allowSimultaneous?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The key with which a host may ask for a job. */
  hostConfigKey?: pulumi.Input<string | undefined>;
  /** The service whose webhooks launch it. */
  webhookService?: pulumi.Input<"" | "bitbucket_dc" | "github" | "gitlab" | (string & {}) | undefined>;
  /** That service's token, with which AWX reports a job's status. */
  webhookCredential?: pulumi.Input<number | string | Credential | null | undefined>;
  /** Another name for `webhookCredential`. That service's token, with which AWX reports a job's status. */
  webhookCredentialId?: JobTemplateArgs["webhookCredential"];
  /** Whether a launch asks for credentials. */
  askCredentialOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `diffMode`. */
  askDiffModeOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for the execution environment. */
  askExecutionEnvironmentOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `forks`. */
  askForksOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for instance groups. */
  askInstanceGroupsOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for the inventory. */
  askInventoryOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `jobSliceCount`. */
  askJobSliceCountOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `jobType`. */
  askJobTypeOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for labels. */
  askLabelsOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `limit`. */
  askLimitOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for the branch, if the project allows that. */
  askScmBranchOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `skipTags`. */
  askSkipTagsOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `jobTags`. */
  askTagsOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `timeout`. */
  askTimeoutOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for extra variables. */
  askVariablesOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a launch asks for `verbosity`. */
  askVerbosityOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Has no effect, since AWX runs jobs in execution environments. */
  customVirtualenv?: pulumi.Input<string | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** The owner of inventories, credentials, projects and job templates. */
export declare const Organization: OrganizationClass;

export interface OrganizationClass {
  /** The owner of inventories, credentials, projects and job templates. */
  new (name: string, args: OrganizationArgs, opts?: pulumi.CustomResourceOptions): Organization;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<OrganizationArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Organization;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Organization;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Organization extends pulumi.CustomResource {
  /** Unique on the server. */
  readonly name: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** How many hosts it may manage, or 0 for any number. */
  readonly maxHosts: pulumi.Output<number | undefined>;
  /** The image in which its jobs run, unless a project or a template names another. */
  readonly defaultEnvironment: pulumi.Output<string | undefined>;
  /** Where its projects get collections and roles, in order of preference. They may be another organization's. */
  readonly galaxyCredentials: OptionalOutput<string[]>;
  /** Where jobs run, in order of preference. */
  readonly instanceGroups: OptionalOutput<string[]>;
  /** Has no effect, since AWX runs jobs in execution environments. */
  readonly customVirtualenv: pulumi.Output<string | undefined>;
  /**
   * Allows deleting the organization while it holds anything. Its inventories, credentials and teams go with it,
   * and its projects and templates lose their organization. Apply it before the deletion.
   */
  readonly forceDestroy: pulumi.Output<boolean | undefined>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.Organization`. */
export type OrganizationArgs = {
  /** Unique on the server. */
  name: pulumi.Input<string>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** How many hosts it may manage, or 0 for any number. */
  maxHosts?: pulumi.Input<number | string | undefined>;
  /** The image in which its jobs run, unless a project or a template names another. */
  defaultEnvironment?: pulumi.Input<number | pulumi.CustomResource | string | null | undefined>;
  /**
   * Another name for `defaultEnvironment`. The image in which its jobs run, unless a project or a template names
   * another.
   */
  defaultEnvironmentId?: OrganizationArgs["defaultEnvironment"];
  /** Where its projects get collections and roles, in order of preference. They may be another organization's. */
  galaxyCredentials?: pulumi.Input<readonly pulumi.Input<number | string | Credential>[] | undefined>;
  /**
   * Another name for `galaxyCredentials`. Where its projects get collections and roles, in order of preference.
   * They may be another organization's.
   */
  galaxyCredentialIds?: OrganizationArgs["galaxyCredentials"];
  /** Where jobs run, in order of preference. */
  instanceGroups?: pulumi.Input<readonly pulumi.Input<number | pulumi.CustomResource | string>[] | undefined>;
  /** Another name for `instanceGroups`. Where jobs run, in order of preference. */
  instanceGroupIds?: OrganizationArgs["instanceGroups"];
  /** Has no effect, since AWX runs jobs in execution environments. */
  customVirtualenv?: pulumi.Input<string | undefined>;
  /**
   * Allows deleting the organization while it holds anything. Its inventories, credentials and teams go with it,
   * and its projects and templates lose their organization. Apply it before the deletion.
   */
  forceDestroy?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** A repository of playbooks. `up` waits for its sync, and fails if that does. */
export declare const Project: ProjectClass;

export interface ProjectClass {
  /** A repository of playbooks. `up` waits for its sync, and fails if that does. */
  new (name: string, args: ProjectArgs, opts?: pulumi.CustomResourceOptions): Project;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<ProjectArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Project;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Project;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Project extends pulumi.CustomResource {
  /** Unique within the organization. */
  readonly name: pulumi.Output<string>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** The owner, which only a superuser may leave out. It cannot change while a template uses the project. */
  readonly organization: pulumi.Output<string | undefined>;
  /** Empty for a manual project. */
  readonly scmType: pulumi.Output<"" | "archive" | "git" | "insights" | "svn" | undefined>;
  /** The repository's address. One that holds a login is a secret. */
  readonly scmUrl: pulumi.Output<string | undefined>;
  /** The branch, tag or commit to check out. */
  readonly scmBranch: pulumi.Output<string | undefined>;
  /** A further refspec for git to fetch. */
  readonly scmRefspec: pulumi.Output<string | undefined>;
  /** The Source Control credential that a sync logs in with. */
  readonly credential: pulumi.Output<string | undefined>;
  /** A manual project's directory on the server. */
  readonly localPath: pulumi.Output<string | undefined>;
  /** Whether a sync first discards local changes. */
  readonly scmClean: pulumi.Output<boolean | undefined>;
  /** Whether a sync first deletes the local copy. */
  readonly scmDeleteOnUpdate: pulumi.Output<boolean | undefined>;
  /** Whether git submodules follow their branch's latest commit. */
  readonly scmTrackSubmodules: pulumi.Output<boolean | undefined>;
  /** Whether each job syncs first. */
  readonly scmUpdateOnLaunch: pulumi.Output<boolean | undefined>;
  /** Seconds for which the last sync stays current. */
  readonly scmUpdateCacheTimeout: pulumi.Output<number | undefined>;
  /** Seconds after which a sync is cancelled. */
  readonly timeout: pulumi.Output<number | undefined>;
  /** Lets templates choose another branch. AWX then no longer checks their playbooks. */
  readonly allowOverride: pulumi.Output<boolean | undefined>;
  /** The image in which its jobs run, unless a template names another. */
  readonly defaultEnvironment: pulumi.Output<string | undefined>;
  /** The public key against which a sync verifies the content. */
  readonly signatureValidationCredential: pulumi.Output<string | undefined>;
  /** Has no effect, since AWX runs jobs in execution environments. */
  readonly customVirtualenv: pulumi.Output<string | undefined>;
  /** With `false`, `up` does not wait for a sync. */
  readonly waitForSync: pulumi.Output<boolean | undefined>;
  /**
   * Allows deleting the project while others use it. Inventory sources go with it, and templates can no longer
   * run. Apply it before the deletion.
   */
  readonly forceDestroy: pulumi.Output<boolean | undefined>;
  /** The organization's id. */
  readonly organizationId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `awx.Project`. */
export type ProjectArgs = {
  /** Unique within the organization. */
  name: pulumi.Input<string>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** The owner, which only a superuser may leave out. It cannot change while a template uses the project. */
  organization?: pulumi.Input<number | string | Organization | null | undefined>;
  /**
   * Another name for `organization`. The owner, which only a superuser may leave out. It cannot change while a
   * template uses the project.
   */
  organizationId?: ProjectArgs["organization"];
  /** Empty for a manual project. */
  scmType?: pulumi.Input<"" | "archive" | "git" | "insights" | "svn" | (string & {}) | undefined>;
  /** The repository's address. One that holds a login is a secret. */
  scmUrl?: pulumi.Input<string | undefined>;
  /** The branch, tag or commit to check out. */
  scmBranch?: pulumi.Input<string | undefined>;
  /** A further refspec for git to fetch. */
  scmRefspec?: pulumi.Input<string | undefined>;
  /** The Source Control credential that a sync logs in with. */
  credential?: pulumi.Input<number | string | Credential | null | undefined>;
  /** Another name for `credential`. The Source Control credential that a sync logs in with. */
  credentialId?: ProjectArgs["credential"];
  /** Another name for `credential`. The Source Control credential that a sync logs in with. */
  scmCredentialId?: ProjectArgs["credential"];
  /** A manual project's directory on the server. */
  localPath?: pulumi.Input<string | undefined>;
  /** Whether a sync first discards local changes. */
  scmClean?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether a sync first deletes the local copy. */
  scmDeleteOnUpdate?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether git submodules follow their branch's latest commit. */
  scmTrackSubmodules?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether each job syncs first. */
  scmUpdateOnLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Seconds for which the last sync stays current. */
  scmUpdateCacheTimeout?: pulumi.Input<number | string | undefined>;
  /** Seconds after which a sync is cancelled. */
  timeout?: pulumi.Input<number | string | undefined>;
  /** Lets templates choose another branch. AWX then no longer checks their playbooks. */
  allowOverride?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The image in which its jobs run, unless a template names another. */
  defaultEnvironment?: pulumi.Input<number | pulumi.CustomResource | string | null | undefined>;
  /** Another name for `defaultEnvironment`. The image in which its jobs run, unless a template names another. */
  defaultEnvironmentId?: ProjectArgs["defaultEnvironment"];
  /** The public key against which a sync verifies the content. */
  signatureValidationCredential?: pulumi.Input<number | string | Credential | null | undefined>;
  /** Another name for `signatureValidationCredential`. The public key against which a sync verifies the content. */
  signatureValidationCredentialId?: ProjectArgs["signatureValidationCredential"];
  /** Has no effect, since AWX runs jobs in execution environments. */
  customVirtualenv?: pulumi.Input<string | undefined>;
  /** With `false`, `up` does not wait for a sync. */
  waitForSync?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /**
   * Allows deleting the project while others use it. Inventory sources go with it, and templates can no longer
   * run. Apply it before the deletion.
   */
  forceDestroy?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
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
  sourceProject?: pulumi.Input<number | string | Project | null | undefined>;
  /** Another name for `sourceProject`. The project that holds the inventory file. Required for `scm`. */
  sourceProjectId?: InventorySourceArgs["sourceProject"];
  /** The file or directory in that project. */
  sourcePath?: pulumi.Input<string | undefined>;
  /** A branch other than the project's, if the project allows that. */
  scmBranch?: pulumi.Input<string | undefined>;
  /** The inventory plugin's configuration. */
  sourceVars?: pulumi.Input<object | string | undefined>;
  /** What a sync logs in with. Its kind must fit the type. */
  credential?: pulumi.Input<number | string | Credential | null | undefined>;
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
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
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

export { fromAnsible } from "../dist/providers/awx";

/** Demands the argument `Name`, unless it or its `Alias` is among the keys that are `Given`. */
type OneOf<Given, Name extends string, Alias> = [Given & (Name | Alias)] extends [never] ? Record<Name, unknown> : unknown;

export {};
