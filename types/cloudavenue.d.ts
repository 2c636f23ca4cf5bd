// Generated from the field declarations by `npm run docs`. Do not edit.
import type * as pulumi from "@pulumi/pulumi";
import type { Definition, OptionalOutput, ValueMap } from "pulumi-steady/kit";

/** A VM in a vApp. Settings that are not declared keep the template's values. */
export declare const Vm: VmClass;

export interface VmClass {
  /** A VM in a vApp. Settings that are not declared keep the template's values. */
  new <Given extends keyof VmArgs = keyof VmArgs>(name: string, args: VmArgs & Pick<VmArgs, Given> & OneOf<Given, "vappName", "vappId">, opts?: pulumi.CustomResourceOptions): Vm;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<VmArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Vm;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Vm;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Vm extends pulumi.CustomResource {
  /** Unique in its vApp. */
  readonly name: pulumi.Output<string>;
  /** An existing vApp. */
  readonly vappName: pulumi.Output<string | undefined>;
  /** The VDC; the connection's by default. */
  readonly vdc: pulumi.Output<string | undefined>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** The server stores them in lower case. */
  readonly securityTags: OptionalOutput<string[]>;
  /** Refuses any change that would restart the VM. */
  readonly preventUpdatePowerOff: pulumi.Output<boolean | undefined>;
  /** Stops the VM by cutting its power, not through its guest. */
  readonly forcePowerOff: pulumi.Output<boolean | undefined>;
  /** How long to wait for DHCP addresses after a start or a change of NICs. Running out only warns. */
  readonly networkDhcpWaitSeconds: pulumi.Output<number | undefined>;
  /** What the VM is made from. Without a template it is empty. */
  readonly deployOs: OptionalOutput<VmDeployOs>;
  /** Its power. */
  readonly state: OptionalOutput<VmState>;
  /** Its size and NICs. */
  readonly resource: OptionalOutput<VmResource>;
  /** Its guest, storage and placement. */
  readonly settings: OptionalOutput<VmSettings>;
  /** The primary NIC's address. */
  readonly primaryIp: pulumi.Output<string | undefined>;
  /** The vApp's id. */
  readonly vappId: pulumi.Output<string>;
  /** The server's status code. */
  readonly status: pulumi.Output<number>;
  /** The same in words, such as `POWERED_ON`. */
  readonly statusText: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `cloudavenue.Vm`. */
export type VmArgs = {
  /** Unique in its vApp. */
  name: pulumi.Input<string>;
  /** An existing vApp. */
  vappName?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `vappName`. An existing vApp. */
  vappId?: VmArgs["vappName"];
  /** The VDC; the connection's by default. */
  vdc?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** The server stores them in lower case. */
  securityTags?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Refuses any change that would restart the VM. */
  preventUpdatePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Stops the VM by cutting its power, not through its guest. */
  forcePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** How long to wait for DHCP addresses after a start or a change of NICs. Running out only warns. */
  networkDhcpWaitSeconds?: pulumi.Input<number | string | undefined>;
  /** What the VM is made from. Without a template it is empty. */
  deployOs?: pulumi.Input<VmDeployOsArgs | undefined>;
  /** Its power. */
  state?: pulumi.Input<VmStateArgs | undefined>;
  /** Its size and NICs. */
  resource?: pulumi.Input<VmResourceArgs | undefined>;
  /** Its guest, storage and placement. */
  settings?: pulumi.Input<VmSettingsArgs | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that are ours whole: entries that the program does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** What the VM is made from. Without a template it is empty. */
export type VmDeployOsArgs = {
  /** The template's id. Another template replaces the VM. */
  vappTemplateId?: pulumi.Input<string | undefined>;
  /** The catalog that holds `templateName`. */
  catalogName?: pulumi.Input<string | undefined>;
  /** The template's name. Another template replaces the VM. */
  templateName?: pulumi.Input<string | undefined>;
  /** Which of the template's VMs to use; the first by default. */
  vmNameInTemplate?: pulumi.Input<string | undefined>;
  /** An image for an empty VM to boot from. */
  bootImageId?: pulumi.Input<string | undefined>;
  /** Accepts the template's licence terms. */
  acceptAllEulas?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** Its power. */
export type VmStateArgs = {
  /** Whether it runs. A new VM is started unless this is false. */
  powerOn?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** Its size and NICs. */
export type VmResourceArgs = {
  /** Virtual CPUs in all. They grow live with hot add; any other change restarts the VM. */
  cpus?: pulumi.Input<number | string | undefined>;
  /** Cores per socket. A change restarts the VM. */
  cpusCores?: pulumi.Input<number | string | undefined>;
  /** In MB. It grows live with hot add; any other change restarts the VM. */
  memory?: pulumi.Input<number | string | undefined>;
  /** Lets CPUs be added live. A change restarts the VM. */
  cpuHotAddEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Lets memory be added live. A change restarts the VM. */
  memoryHotAddEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
  networks?: pulumi.Input<readonly pulumi.Input<VmResourceNetworkArgs>[] | undefined>;
};

/** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
export type VmResourceNetworkArgs = {
  /** The kind of network. It is checked, never written. */
  type?: pulumi.Input<"none" | "org" | "vapp" | (string & {}) | undefined>;
  /** A network of the vApp, or of the VDC if the VM is in none. */
  name?: pulumi.Input<string | undefined>;
  /** For a new NIC: MANUAL if `ip` is given, else DHCP. */
  ipAllocationMode?: pulumi.Input<"DHCP" | "MANUAL" | "NONE" | "POOL" | (string & {}) | undefined>;
  /** Declared only with MANUAL. As an output, the address in any mode. */
  ip?: pulumi.Input<string | undefined>;
  /** The first NIC is the primary unless another says so. */
  isPrimary?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The server picks one by default. */
  mac?: pulumi.Input<string | undefined>;
  /** VMXNET3 for a new NIC. A change removes the NIC and adds it again. */
  adapterType?: pulumi.Input<"E1000" | "E1000E" | "FLEXIBLE" | "PCNet32" | "SRIOVETHERNETCARD" | "VMXNET" | "VMXNET2" | "VMXNET3" | "VMXNET3VRDMA" | (string & {}) | undefined>;
  /** True for a new NIC that has a network. */
  connected?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The same for an IPv6 address. */
  secondaryIpAllocationMode?: pulumi.Input<"DHCP" | "MANUAL" | "NONE" | "POOL" | (string & {}) | undefined>;
  /** Declared only with the secondary mode MANUAL. */
  secondaryIp?: pulumi.Input<string | undefined>;
};

/** Its guest, storage and placement. */
export type VmSettingsArgs = {
  /** Such as `debian12_64Guest`. A change restarts the VM. */
  osType?: pulumi.Input<string | undefined>;
  /** The storage profile's name. */
  storageProfile?: pulumi.Input<string | undefined>;
  /** Lets the guest run VMs of its own. A change restarts the VM. */
  exposeHardwareVirtualization?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** OVF properties. The template's own are kept. */
  guestProperties?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** A placement policy, or `""` for none or the VDC's default. */
  affinityRuleId?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `affinityRuleId`. A placement policy, or `""` for none or the VDC's default. */
  placementPolicy?: VmSettingsArgs["affinityRuleId"];
  /** Guest customization. It reaches the guest at the first boot, or with `force`. */
  customization?: pulumi.Input<VmSettingsCustomizationArgs | undefined>;
};

/** Guest customization. It reaches the guest at the first boot, or with `force`. */
export type VmSettingsCustomizationArgs = {
  /** The guest's host name. */
  hostname?: pulumi.Input<string | undefined>;
  /** A script that the guest runs. White space around it is not compared. */
  initScript?: pulumi.Input<string | undefined>;
  /** While it is false, the other settings here are dormant. */
  enabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Restarts the VM to customize it again. */
  force?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Gives a Windows guest a new SID. */
  changeSid?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Joins a Windows guest to a domain. */
  joinDomain?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Uses the organization's domain settings. */
  joinOrgDomain?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The domain. */
  joinDomainName?: pulumi.Input<string | undefined>;
  /** The user who joins it. */
  joinDomainUser?: pulumi.Input<string | undefined>;
  /** That user's password. */
  joinDomainPassword?: pulumi.Input<string | undefined>;
  /** The machine account's organizational unit. */
  joinDomainAccountOu?: pulumi.Input<string | undefined>;
  /** Sets the administrator's password. */
  allowLocalAdminPassword?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Lets the server make that password up. `reveal` shows it. */
  autoGeneratePassword?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** That password. It turns the automatic one off. */
  adminPassword?: pulumi.Input<string | undefined>;
  /** How often the administrator is logged on unasked. */
  numberOfAutoLogons?: pulumi.Input<number | string | undefined>;
  /** Makes the administrator change it. */
  mustChangePasswordOnFirstLogin?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** What the VM is made from. Without a template it is empty. */
export type VmDeployOs = {
  /** The template's id. Another template replaces the VM. */
  vappTemplateId?: string | undefined;
  /** The catalog that holds `templateName`. */
  catalogName?: string | undefined;
  /** The template's name. Another template replaces the VM. */
  templateName?: string | undefined;
  /** Which of the template's VMs to use; the first by default. */
  vmNameInTemplate?: string | undefined;
  /** An image for an empty VM to boot from. */
  bootImageId?: string | undefined;
  /** Accepts the template's licence terms. */
  acceptAllEulas?: boolean | undefined;
};

/** Its power. */
export type VmState = {
  /** Whether it runs. A new VM is started unless this is false. */
  powerOn?: boolean | undefined;
};

/** Its size and NICs. */
export type VmResource = {
  /** Virtual CPUs in all. They grow live with hot add; any other change restarts the VM. */
  cpus?: number | undefined;
  /** Cores per socket. A change restarts the VM. */
  cpusCores?: number | undefined;
  /** In MB. It grows live with hot add; any other change restarts the VM. */
  memory?: number | undefined;
  /** Lets CPUs be added live. A change restarts the VM. */
  cpuHotAddEnabled?: boolean | undefined;
  /** Lets memory be added live. A change restarts the VM. */
  memoryHotAddEnabled?: boolean | undefined;
  /** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
  networks?: VmResourceNetwork[] | undefined;
};

/** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
export type VmResourceNetwork = {
  /** The kind of network. It is checked, never written. */
  type?: "none" | "org" | "vapp" | undefined;
  /** A network of the vApp, or of the VDC if the VM is in none. */
  name?: string | undefined;
  /** For a new NIC: MANUAL if `ip` is given, else DHCP. */
  ipAllocationMode?: "DHCP" | "MANUAL" | "NONE" | "POOL" | undefined;
  /** Declared only with MANUAL. As an output, the address in any mode. */
  ip?: string | undefined;
  /** The first NIC is the primary unless another says so. */
  isPrimary?: boolean | undefined;
  /** The server picks one by default. */
  mac?: string | undefined;
  /** VMXNET3 for a new NIC. A change removes the NIC and adds it again. */
  adapterType?: "E1000" | "E1000E" | "FLEXIBLE" | "PCNet32" | "SRIOVETHERNETCARD" | "VMXNET" | "VMXNET2" | "VMXNET3" | "VMXNET3VRDMA" | undefined;
  /** True for a new NIC that has a network. */
  connected?: boolean | undefined;
  /** The same for an IPv6 address. */
  secondaryIpAllocationMode?: "DHCP" | "MANUAL" | "NONE" | "POOL" | undefined;
  /** Declared only with the secondary mode MANUAL. */
  secondaryIp?: string | undefined;
};

/** Its guest, storage and placement. */
export type VmSettings = {
  /** Such as `debian12_64Guest`. A change restarts the VM. */
  osType?: string | undefined;
  /** The storage profile's name. */
  storageProfile?: string | undefined;
  /** Lets the guest run VMs of its own. A change restarts the VM. */
  exposeHardwareVirtualization?: boolean | undefined;
  /** OVF properties. The template's own are kept. */
  guestProperties?: Record<string, string> | undefined;
  /** A placement policy, or `""` for none or the VDC's default. */
  affinityRuleId?: string | undefined;
  /** Guest customization. It reaches the guest at the first boot, or with `force`. */
  customization?: VmSettingsCustomization | undefined;
};

/** Guest customization. It reaches the guest at the first boot, or with `force`. */
export type VmSettingsCustomization = {
  /** The guest's host name. */
  hostname?: string | undefined;
  /** A script that the guest runs. White space around it is not compared. */
  initScript?: string | undefined;
  /** While it is false, the other settings here are dormant. */
  enabled?: boolean | undefined;
  /** Restarts the VM to customize it again. */
  force?: boolean | undefined;
  /** Gives a Windows guest a new SID. */
  changeSid?: boolean | undefined;
  /** Joins a Windows guest to a domain. */
  joinDomain?: boolean | undefined;
  /** Uses the organization's domain settings. */
  joinOrgDomain?: boolean | undefined;
  /** The domain. */
  joinDomainName?: string | undefined;
  /** The user who joins it. */
  joinDomainUser?: string | undefined;
  /** That user's password. */
  joinDomainPassword?: string | undefined;
  /** The machine account's organizational unit. */
  joinDomainAccountOu?: string | undefined;
  /** Sets the administrator's password. */
  allowLocalAdminPassword?: boolean | undefined;
  /** Lets the server make that password up. `reveal` shows it. */
  autoGeneratePassword?: boolean | undefined;
  /** That password. It turns the automatic one off. */
  adminPassword?: string | undefined;
  /** How often the administrator is logged on unasked. */
  numberOfAutoLogons?: number | undefined;
  /** Makes the administrator change it. */
  mustChangePasswordOnFirstLogin?: boolean | undefined;
};

/** A server and a login, for resources that should not use the stack's `cloudavenue:` config. */
export declare const Provider: ProviderClass;

export interface ProviderClass {
  /** A server and a login, for resources that should not use the stack's `cloudavenue:` config. */
  new (name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions): Provider;
}

export type Provider = pulumi.ProviderResource;

/** The arguments of `cloudavenue.Provider`. */
export type ProviderArgs = {
  /** The organization, such as `cav01ev01ocb0001234`. Its name picks the console. */
  org?: pulumi.Input<string | undefined>;
  /** The user. */
  user?: pulumi.Input<string | undefined>;
  /** Another name for `user`. The user. */
  username?: pulumi.Input<string | undefined>;
  /** That user's password. */
  password?: pulumi.Input<string | undefined>;
  /** The VDC of resources that name none. */
  vdc?: pulumi.Input<string | undefined>;
  /** The console's address, in place of the one that the organization's name picks. */
  url?: pulumi.Input<string | undefined>;
  /** Further certificates to trust, as PEM text or a file's path. */
  caBundle?: pulumi.Input<string | undefined>;
  /** The server's former address, to accept that it has moved with all its objects and ids. */
  movedFrom?: pulumi.Input<string | undefined>;
};

/** Demands the argument `Name`, unless it or its `Alias` is among the keys that are `Given`. */
type OneOf<Given, Name extends string, Alias> = [Given & (Name | Alias)] extends [never] ? Record<Name, unknown> : unknown;

export {};
