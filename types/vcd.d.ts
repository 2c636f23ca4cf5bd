// Generated from the field declarations by `npm run docs`. Do not edit.
import type * as pulumi from "@pulumi/pulumi";
import type { Definition, OptionalOutput, ValueMap } from "pulumi-steady/kit";

/** A named disk, which outlives the VMs that it is attached to. */
export declare const IndependentDisk: IndependentDiskClass;

export interface IndependentDiskClass {
  /** A named disk, which outlives the VMs that it is attached to. */
  new (name: string, args: IndependentDiskArgs, opts?: pulumi.CustomResourceOptions): IndependentDisk;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<IndependentDiskArgs, "reveal">, opts?: pulumi.CustomResourceOptions): IndependentDisk;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is IndependentDisk;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface IndependentDisk extends pulumi.CustomResource {
  /** Unique in its VDC. A VM's `disks` attach it by this name. */
  readonly name: pulumi.Output<string>;
  /** The organization; the connection's by default. */
  readonly org: pulumi.Output<string | undefined>;
  /** The VDC; the connection's by default. */
  readonly vdc: pulumi.Output<string | undefined>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** It can only grow. That restarts the running VMs that have the disk. */
  readonly sizeInMb: pulumi.Output<number>;
  /** The VDC's by default. A change restarts the running VMs that have the disk. */
  readonly storageProfile: pulumi.Output<string | undefined>;
  /** The kind of controller; SCSI by default. */
  readonly busType: pulumi.Output<"IDE" | "NVME" | "SATA" | "SCSI" | undefined>;
  /** The controller's model; `lsilogic` by default for SCSI. */
  readonly busSubType: pulumi.Output<"IDE" | "VirtualSCSI" | "ahci" | "buslogic" | "lsilogic" | "lsilogicsas" | "nvmecontroller" | undefined>;
  /** Whether several VMs can have it at once. */
  readonly sharingType: pulumi.Output<"ControllerSharing" | "DiskSharing" | "None" | undefined>;
  /** Metadata as plain text. */
  readonly metadata: OptionalOutput<Record<string, string>>;
  /** Metadata with types and access, in place of `metadata`. */
  readonly metadataEntries: OptionalOutput<IndependentDiskMetadataEntry[]>;
  /** Refuses any change that would restart a VM. */
  readonly preventUpdatePowerOff: pulumi.Output<boolean | undefined>;
  /** Stops those VMs by cutting their power, not through their guests. */
  readonly forcePowerOff: pulumi.Output<boolean | undefined>;
  /** The id by which a guest knows the device. */
  readonly uuid: pulumi.Output<string | undefined>;
  /** Reserved operations per second. */
  readonly iops: pulumi.Output<number | undefined>;
  /** Whether its storage profile encrypts it. */
  readonly encrypted: pulumi.Output<boolean>;
  /** The user who owns it. */
  readonly ownerName: pulumi.Output<string | undefined>;
  /** Whether a VM had it when it was last read. */
  readonly isAttached: pulumi.Output<boolean>;
  /** Those VMs. */
  readonly attachedVmIds: pulumi.Output<string[]>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `vcd.IndependentDisk`. */
export type IndependentDiskArgs = {
  /** Unique in its VDC. A VM's `disks` attach it by this name. */
  name: pulumi.Input<string>;
  /** The organization; the connection's by default. */
  org?: pulumi.Input<string | undefined>;
  /** The VDC; the connection's by default. */
  vdc?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** It can only grow. That restarts the running VMs that have the disk. */
  sizeInMb: pulumi.Input<number | string>;
  /** The VDC's by default. A change restarts the running VMs that have the disk. */
  storageProfile?: pulumi.Input<string | undefined>;
  /** The kind of controller; SCSI by default. */
  busType?: pulumi.Input<"IDE" | "NVME" | "SATA" | "SCSI" | (string & {}) | undefined>;
  /** The controller's model; `lsilogic` by default for SCSI. */
  busSubType?: pulumi.Input<"IDE" | "VirtualSCSI" | "ahci" | "buslogic" | "lsilogic" | "lsilogicsas" | "nvmecontroller" | (string & {}) | undefined>;
  /** Whether several VMs can have it at once. */
  sharingType?: pulumi.Input<"ControllerSharing" | "DiskSharing" | "None" | (string & {}) | undefined>;
  /** Metadata as plain text. */
  metadata?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Metadata with types and access, in place of `metadata`. */
  metadataEntries?: pulumi.Input<readonly pulumi.Input<IndependentDiskMetadataEntryArgs>[] | undefined>;
  /** Refuses any change that would restart a VM. */
  preventUpdatePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Stops those VMs by cutting their power, not through their guests. */
  forcePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** Metadata with types and access, in place of `metadata`. */
export type IndependentDiskMetadataEntryArgs = {
  /** The entry's name. */
  key: pulumi.Input<string>;
  /** Its value. */
  value: pulumi.Input<string>;
  /** Text for a new entry. */
  type?: pulumi.Input<"MetadataBooleanValue" | "MetadataDateTimeValue" | "MetadataNumberValue" | "MetadataStringValue" | (string & {}) | undefined>;
  /** All but READWRITE need `isSystem`. */
  userAccess?: pulumi.Input<"PRIVATE" | "READONLY" | "READWRITE" | (string & {}) | undefined>;
  /** Puts it in the SYSTEM domain, which needs a system administrator. */
  isSystem?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** Metadata with types and access, in place of `metadata`. */
export type IndependentDiskMetadataEntry = {
  /** The entry's name. */
  key: string;
  /** Its value. */
  value: string;
  /** Text for a new entry. */
  type?: "MetadataBooleanValue" | "MetadataDateTimeValue" | "MetadataNumberValue" | "MetadataStringValue" | undefined;
  /** All but READWRITE need `isSystem`. */
  userAccess?: "PRIVATE" | "READONLY" | "READWRITE" | undefined;
  /** Puts it in the SYSTEM domain, which needs a system administrator. */
  isSystem?: boolean | undefined;
};

/** A vApp, which holds VMs and their networks. */
export declare const Vapp: VappClass;

export interface VappClass {
  /** A vApp, which holds VMs and their networks. */
  new (name: string, args: VappArgs, opts?: pulumi.CustomResourceOptions): Vapp;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<VappArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Vapp;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Vapp;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Vapp extends pulumi.CustomResource {
  /** Unique in its VDC. */
  readonly name: pulumi.Output<string>;
  /** The organization; the connection's by default. */
  readonly org: pulumi.Output<string | undefined>;
  /** The VDC; the connection's by default. */
  readonly vdc: pulumi.Output<string | undefined>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** Whether its VMs run, apart from those that declare their own power. */
  readonly powerOn: pulumi.Output<boolean | undefined>;
  /** Stops those VMs by cutting their power, not through their guests. */
  readonly forcePowerOff: pulumi.Output<boolean | undefined>;
  /** The organization's longest by default, and never longer than those. */
  readonly lease: OptionalOutput<VappLease>;
  /** OVF properties, which all its VMs see. */
  readonly guestProperties: OptionalOutput<Record<string, string>>;
  /** Metadata as plain text. */
  readonly metadata: OptionalOutput<Record<string, string>>;
  /** Metadata with types and access, in place of `metadata`. */
  readonly metadataEntries: OptionalOutput<VappMetadataEntry[]>;
  /** Deletes it even while it holds VMs, and those with it. */
  readonly forceDestroy: pulumi.Output<boolean | undefined>;
  /** The vApp's URL in the API. */
  readonly href: pulumi.Output<string>;
  /** The server's status code, which follows its VMs. */
  readonly status: pulumi.Output<number>;
  /** The same in words, such as `POWERED_ON` or `MIXED`. */
  readonly statusText: pulumi.Output<string>;
  /** The VMs that it held when it was last read. */
  readonly vmNames: pulumi.Output<string[]>;
  /** Its own networks, likewise. */
  readonly vappNetworkNames: pulumi.Output<string[]>;
  /** The VDC's networks that are attached to it, likewise. */
  readonly vappOrgNetworkNames: pulumi.Output<string[]>;
  /** The server's `vapp.origin` entries, when metadata is declared. */
  readonly inheritedMetadata: OptionalOutput<Record<string, string>>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `vcd.Vapp`. */
export type VappArgs = {
  /** Unique in its VDC. */
  name: pulumi.Input<string>;
  /** The organization; the connection's by default. */
  org?: pulumi.Input<string | undefined>;
  /** The VDC; the connection's by default. */
  vdc?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** Whether its VMs run, apart from those that declare their own power. */
  powerOn?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Stops those VMs by cutting their power, not through their guests. */
  forcePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The organization's longest by default, and never longer than those. */
  lease?: pulumi.Input<VappLeaseArgs | undefined>;
  /** OVF properties, which all its VMs see. */
  guestProperties?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Metadata as plain text. */
  metadata?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Metadata with types and access, in place of `metadata`. */
  metadataEntries?: pulumi.Input<readonly pulumi.Input<VappMetadataEntryArgs>[] | undefined>;
  /** Deletes it even while it holds VMs, and those with it. */
  forceDestroy?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** The organization's longest by default, and never longer than those. */
export type VappLeaseArgs = {
  /** How long its VMs may run before the server stops them; 0 for ever. */
  runtimeLeaseInSec?: pulumi.Input<number | string | undefined>;
  /** How long it is kept once it is stopped; 0 for ever. */
  storageLeaseInSec?: pulumi.Input<number | string | undefined>;
};

/** Metadata with types and access, in place of `metadata`. */
export type VappMetadataEntryArgs = {
  /** The entry's name. */
  key: pulumi.Input<string>;
  /** Its value. */
  value: pulumi.Input<string>;
  /** Text for a new entry. */
  type?: pulumi.Input<"MetadataBooleanValue" | "MetadataDateTimeValue" | "MetadataNumberValue" | "MetadataStringValue" | (string & {}) | undefined>;
  /** All but READWRITE need `isSystem`. */
  userAccess?: pulumi.Input<"PRIVATE" | "READONLY" | "READWRITE" | (string & {}) | undefined>;
  /** Puts it in the SYSTEM domain, which needs a system administrator. */
  isSystem?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** The organization's longest by default, and never longer than those. */
export type VappLease = {
  /** How long its VMs may run before the server stops them; 0 for ever. */
  runtimeLeaseInSec?: number | undefined;
  /** How long it is kept once it is stopped; 0 for ever. */
  storageLeaseInSec?: number | undefined;
};

/** Metadata with types and access, in place of `metadata`. */
export type VappMetadataEntry = {
  /** The entry's name. */
  key: string;
  /** Its value. */
  value: string;
  /** Text for a new entry. */
  type?: "MetadataBooleanValue" | "MetadataDateTimeValue" | "MetadataNumberValue" | "MetadataStringValue" | undefined;
  /** All but READWRITE need `isSystem`. */
  userAccess?: "PRIVATE" | "READONLY" | "READWRITE" | undefined;
  /** Puts it in the SYSTEM domain, which needs a system administrator. */
  isSystem?: boolean | undefined;
};

/** A network of the VDC, attached to a vApp so that its VMs can use it. */
export declare const VappOrgNetwork: VappOrgNetworkClass;

export interface VappOrgNetworkClass {
  /** A network of the VDC, attached to a vApp so that its VMs can use it. */
  new <Given extends keyof VappOrgNetworkArgs = keyof VappOrgNetworkArgs>(name: string, args: VappOrgNetworkArgs & Pick<VappOrgNetworkArgs, Given> & OneOf<Given, "orgNetworkName", "networkName"> & OneOf<Given, "vappName", "vappId">, opts?: pulumi.CustomResourceOptions): VappOrgNetwork;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<VappOrgNetworkArgs, "reveal">, opts?: pulumi.CustomResourceOptions): VappOrgNetwork;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is VappOrgNetwork;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface VappOrgNetwork extends pulumi.CustomResource {
  /** The VDC's network to attach. */
  readonly orgNetworkName: pulumi.Output<string>;
  /** The organization; the connection's by default. */
  readonly org: pulumi.Output<string | undefined>;
  /** The VDC; the connection's by default. */
  readonly vdc: pulumi.Output<string | undefined>;
  /** The vApp. */
  readonly vappName: pulumi.Output<string>;
  /** Puts a router between the vApp and the network, so that its VMs may have others' addresses. */
  readonly isFenced: pulumi.Output<boolean | undefined>;
  /** Keeps that router's addresses while the vApp is stopped. */
  readonly retainIpMacEnabled: pulumi.Output<boolean | undefined>;
  /** Lets a deletion restart the vApp's running VMs, which Cloud Director demands from 10.4.1 on. */
  readonly rebootVappOnRemoval: pulumi.Output<boolean | undefined>;
  /** The vApp's id. */
  readonly vappId: pulumi.Output<string>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `vcd.VappOrgNetwork`. */
export type VappOrgNetworkArgs = {
  /** The VDC's network to attach. */
  orgNetworkName?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `orgNetworkName`. The VDC's network to attach. */
  networkName?: VappOrgNetworkArgs["orgNetworkName"];
  /** The organization; the connection's by default. */
  org?: pulumi.Input<string | undefined>;
  /** The VDC; the connection's by default. */
  vdc?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** The vApp. */
  vappName?: pulumi.Input<number | string | Vapp | undefined>;
  /** Another name for `vappName`. The vApp. */
  vappId?: VappOrgNetworkArgs["vappName"];
  /** Puts a router between the vApp and the network, so that its VMs may have others' addresses. */
  isFenced?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Keeps that router's addresses while the vApp is stopped. */
  retainIpMacEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Lets a deletion restart the vApp's running VMs, which Cloud Director demands from 10.4.1 on. */
  rebootVappOnRemoval?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** A VM, in a vApp or standalone, made from a template, as a copy, or empty. */
export declare const Vm: VmClass;

export interface VmClass {
  /** A VM, in a vApp or standalone, made from a template, as a copy, or empty. */
  new (name: string, args: VmArgs, opts?: pulumi.CustomResourceOptions): Vm;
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
  /** The organization; the connection's by default. */
  readonly org: pulumi.Output<string | undefined>;
  /** The VDC; the connection's by default. */
  readonly vdc: pulumi.Output<string | undefined>;
  /** An existing vApp. Without one the VM is standalone. */
  readonly vappName: pulumi.Output<string | undefined>;
  /** Free text. */
  readonly description: pulumi.Output<string | undefined>;
  /** The template's id. Another template replaces the VM. */
  readonly vappTemplateId: pulumi.Output<string | undefined>;
  /** The catalog that holds `templateName`. */
  readonly catalogName: pulumi.Output<string | undefined>;
  /** The template's name. Another template replaces the VM. */
  readonly templateName: pulumi.Output<string | undefined>;
  /** Which of the template's VMs to use; the first by default. */
  readonly vmNameInTemplate: pulumi.Output<string | undefined>;
  /** A VM to copy, in place of a template. Another one replaces the VM. */
  readonly copyFromVmId: pulumi.Output<string | undefined>;
  /** An image for an empty VM to boot from. */
  readonly bootImageId: pulumi.Output<string | undefined>;
  /** Accepts the template's licence terms. */
  readonly acceptAllEulas: pulumi.Output<boolean | undefined>;
  /** Makes a fast-provisioned VM's disks its own, so that they can grow. */
  readonly consolidateDisksOnCreate: pulumi.Output<boolean | undefined>;
  /** Whether it runs. A new VM is started unless this is false. */
  readonly powerOn: pulumi.Output<boolean | undefined>;
  /** Refuses any change that would restart the VM. */
  readonly preventUpdatePowerOff: pulumi.Output<boolean | undefined>;
  /** Stops the VM by cutting its power, not through its guest. */
  readonly forcePowerOff: pulumi.Output<boolean | undefined>;
  /** Virtual CPUs in all. They grow live with hot add; any other change restarts the VM. */
  readonly cpus: pulumi.Output<number | undefined>;
  /** Cores per socket. A change restarts the VM. */
  readonly cpuCores: pulumi.Output<number | undefined>;
  /** In MB. It grows live with hot add; any other change restarts the VM. */
  readonly memory: pulumi.Output<number | undefined>;
  /** Guaranteed CPU, in MHz. */
  readonly cpuReservation: pulumi.Output<number | undefined>;
  /** Most CPU, in MHz; -1 for no limit. */
  readonly cpuLimit: pulumi.Output<number | undefined>;
  /** The claim on CPU when it is short. */
  readonly cpuPriority: pulumi.Output<"CUSTOM" | "HIGH" | "LOW" | "NORMAL" | undefined>;
  /** With the priority CUSTOM. */
  readonly cpuShares: pulumi.Output<number | undefined>;
  /** Guaranteed memory, in MB. */
  readonly memoryReservation: pulumi.Output<number | undefined>;
  /** Most memory, in MB; -1 for no limit. */
  readonly memoryLimit: pulumi.Output<number | undefined>;
  /** The claim on memory when it is short. */
  readonly memoryPriority: pulumi.Output<"CUSTOM" | "HIGH" | "LOW" | "NORMAL" | undefined>;
  /** With the priority CUSTOM. */
  readonly memoryShares: pulumi.Output<number | undefined>;
  /** Such as `debian12_64Guest`. A change restarts the VM. */
  readonly osType: pulumi.Output<string | undefined>;
  /** Such as `vmx-19`. It can only be raised, which restarts the VM. */
  readonly hardwareVersion: pulumi.Output<string | undefined>;
  /** Needs API 37.1. A change restarts the VM. */
  readonly firmware: pulumi.Output<"bios" | "efi" | undefined>;
  /** Lets memory be added live. A change restarts the VM. */
  readonly memoryHotAddEnabled: pulumi.Output<boolean | undefined>;
  /** Lets CPUs be added live. A change restarts the VM. */
  readonly cpuHotAddEnabled: pulumi.Output<boolean | undefined>;
  /** Lets the guest run VMs of its own. A change restarts the VM. */
  readonly exposeHardwareVirtualization: pulumi.Output<boolean | undefined>;
  /** How the VM boots. */
  readonly bootOptions: OptionalOutput<VmBootOptions>;
  /** The storage profile's name. */
  readonly storageProfile: pulumi.Output<string | undefined>;
  /** A placement policy, or `""` for none or the VDC's default. */
  readonly placementPolicyId: pulumi.Output<string | undefined>;
  /** A sizing policy, or `""` for none or the VDC's default. The VM restarts unless it can take the new size live. */
  readonly sizingPolicyId: pulumi.Output<string | undefined>;
  /** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
  readonly networks: OptionalOutput<VmNetwork[]>;
  /** How long to wait for DHCP addresses after a start or a change of NICs. Running out only warns. */
  readonly networkDhcpWaitSeconds: pulumi.Output<number | undefined>;
  /** The guest's host name. */
  readonly computerName: pulumi.Output<string | undefined>;
  /** Guest customization. It reaches the guest at the first boot, or with `force`. */
  readonly customization: OptionalOutput<VmCustomization>;
  /** OVF properties. The template's own are kept. */
  readonly guestProperties: OptionalOutput<Record<string, string>>;
  /** Metadata as plain text. */
  readonly metadata: OptionalOutput<Record<string, string>>;
  /** Metadata with types and access, in place of `metadata`. */
  readonly metadataEntries: OptionalOutput<VmMetadataEntry[]>;
  /** The server stores them in lower case. */
  readonly securityTags: OptionalOutput<string[]>;
  /** Advanced settings of the hypervisor. */
  readonly setExtraConfigs: OptionalOutput<VmSetExtraConfig[]>;
  /** Changes disks that came with the template. Removing an entry leaves the disk as it is. */
  readonly overrideTemplateDisks: OptionalOutput<VmOverrideTemplateDisk[]>;
  /**
   * The same, but adds a disk that is missing. `exclusive` deletes the other data disks, with consent. As an
   * output, every internal disk.
   */
  readonly internalDisks: OptionalOutput<VmInternalDisk[]>;
  /**
   * Independent disks to attach. Removing an entry detaches the disk, and never deletes it. Detaching an IDE disk
   * restarts the VM.
   */
  readonly disks: OptionalOutput<VmDisk[]>;
  /** The primary NIC's address. */
  readonly primaryIp: pulumi.Output<string | undefined>;
  /** The vApp's id. A standalone VM has a hidden one. */
  readonly vappId: pulumi.Output<string>;
  /** The VM's URL in the API. */
  readonly href: pulumi.Output<string>;
  /** `vcd_vm` if it is standalone, else `vcd_vapp_vm`. */
  readonly vmType: pulumi.Output<"vcd_vapp_vm" | "vcd_vm">;
  /** The server's status code. */
  readonly status: pulumi.Output<number>;
  /** The same in words, such as `POWERED_ON`. */
  readonly statusText: pulumi.Output<string>;
  /** The `diskId` of each disk that came with its template, if that is known. `exclusive` never deletes those. */
  readonly templateDiskIds: OptionalOutput<string[]>;
  /** The server's `vm.origin` entries, when metadata is declared. */
  readonly inheritedMetadata: OptionalOutput<Record<string, string>>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `vcd.Vm`. */
export type VmArgs = {
  /** Unique in its vApp. */
  name: pulumi.Input<string>;
  /** The organization; the connection's by default. */
  org?: pulumi.Input<string | undefined>;
  /** The VDC; the connection's by default. */
  vdc?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** An existing vApp. Without one the VM is standalone. */
  vappName?: pulumi.Input<number | string | Vapp | undefined>;
  /** Another name for `vappName`. An existing vApp. Without one the VM is standalone. */
  vappId?: VmArgs["vappName"];
  /** Free text. */
  description?: pulumi.Input<string | undefined>;
  /** The template's id. Another template replaces the VM. */
  vappTemplateId?: pulumi.Input<string | undefined>;
  /** The catalog that holds `templateName`. */
  catalogName?: pulumi.Input<string | undefined>;
  /** The template's name. Another template replaces the VM. */
  templateName?: pulumi.Input<string | undefined>;
  /** Which of the template's VMs to use; the first by default. */
  vmNameInTemplate?: pulumi.Input<string | undefined>;
  /** A VM to copy, in place of a template. Another one replaces the VM. */
  copyFromVmId?: pulumi.Input<string | undefined>;
  /** An image for an empty VM to boot from. */
  bootImageId?: pulumi.Input<string | undefined>;
  /** Accepts the template's licence terms. */
  acceptAllEulas?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Makes a fast-provisioned VM's disks its own, so that they can grow. */
  consolidateDisksOnCreate?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Whether it runs. A new VM is started unless this is false. */
  powerOn?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Refuses any change that would restart the VM. */
  preventUpdatePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Stops the VM by cutting its power, not through its guest. */
  forcePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Virtual CPUs in all. They grow live with hot add; any other change restarts the VM. */
  cpus?: pulumi.Input<number | string | undefined>;
  /** Cores per socket. A change restarts the VM. */
  cpuCores?: pulumi.Input<number | string | undefined>;
  /** In MB. It grows live with hot add; any other change restarts the VM. */
  memory?: pulumi.Input<number | string | undefined>;
  /** Guaranteed CPU, in MHz. */
  cpuReservation?: pulumi.Input<number | string | undefined>;
  /** Most CPU, in MHz; -1 for no limit. */
  cpuLimit?: pulumi.Input<number | string | undefined>;
  /** The claim on CPU when it is short. */
  cpuPriority?: pulumi.Input<"CUSTOM" | "HIGH" | "LOW" | "NORMAL" | (string & {}) | undefined>;
  /** With the priority CUSTOM. */
  cpuShares?: pulumi.Input<number | string | undefined>;
  /** Guaranteed memory, in MB. */
  memoryReservation?: pulumi.Input<number | string | undefined>;
  /** Most memory, in MB; -1 for no limit. */
  memoryLimit?: pulumi.Input<number | string | undefined>;
  /** The claim on memory when it is short. */
  memoryPriority?: pulumi.Input<"CUSTOM" | "HIGH" | "LOW" | "NORMAL" | (string & {}) | undefined>;
  /** With the priority CUSTOM. */
  memoryShares?: pulumi.Input<number | string | undefined>;
  /** Such as `debian12_64Guest`. A change restarts the VM. */
  osType?: pulumi.Input<string | undefined>;
  /** Such as `vmx-19`. It can only be raised, which restarts the VM. */
  hardwareVersion?: pulumi.Input<string | undefined>;
  /** Needs API 37.1. A change restarts the VM. */
  firmware?: pulumi.Input<"bios" | "efi" | (string & {}) | undefined>;
  /** Lets memory be added live. A change restarts the VM. */
  memoryHotAddEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Lets CPUs be added live. A change restarts the VM. */
  cpuHotAddEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Lets the guest run VMs of its own. A change restarts the VM. */
  exposeHardwareVirtualization?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** How the VM boots. */
  bootOptions?: pulumi.Input<VmBootOptionsArgs | undefined>;
  /** The storage profile's name. */
  storageProfile?: pulumi.Input<string | undefined>;
  /** A placement policy, or `""` for none or the VDC's default. */
  placementPolicyId?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `placementPolicyId`. A placement policy, or `""` for none or the VDC's default. */
  placementPolicy?: VmArgs["placementPolicyId"];
  /** A sizing policy, or `""` for none or the VDC's default. The VM restarts unless it can take the new size live. */
  sizingPolicyId?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /**
   * Another name for `sizingPolicyId`. A sizing policy, or `""` for none or the VDC's default. The VM restarts
   * unless it can take the new size live.
   */
  sizingPolicy?: VmArgs["sizingPolicyId"];
  /** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
  networks?: pulumi.Input<readonly pulumi.Input<VmNetworkArgs>[] | undefined>;
  /** How long to wait for DHCP addresses after a start or a change of NICs. Running out only warns. */
  networkDhcpWaitSeconds?: pulumi.Input<number | string | undefined>;
  /** The guest's host name. */
  computerName?: pulumi.Input<string | undefined>;
  /** Guest customization. It reaches the guest at the first boot, or with `force`. */
  customization?: pulumi.Input<VmCustomizationArgs | undefined>;
  /** OVF properties. The template's own are kept. */
  guestProperties?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Metadata as plain text. */
  metadata?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Metadata with types and access, in place of `metadata`. */
  metadataEntries?: pulumi.Input<readonly pulumi.Input<VmMetadataEntryArgs>[] | undefined>;
  /** The server stores them in lower case. */
  securityTags?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Advanced settings of the hypervisor. */
  setExtraConfigs?: pulumi.Input<readonly pulumi.Input<VmSetExtraConfigArgs>[] | undefined>;
  /** Changes disks that came with the template. Removing an entry leaves the disk as it is. */
  overrideTemplateDisks?: pulumi.Input<readonly pulumi.Input<VmOverrideTemplateDiskArgs>[] | undefined>;
  /**
   * The same, but adds a disk that is missing. `exclusive` deletes the other data disks, with consent. As an
   * output, every internal disk.
   */
  internalDisks?: pulumi.Input<readonly pulumi.Input<VmInternalDiskArgs>[] | undefined>;
  /**
   * Independent disks to attach. Removing an entry detaches the disk, and never deletes it. Detaching an IDE disk
   * restarts the VM.
   */
  disks?: pulumi.Input<readonly pulumi.Input<VmDiskArgs>[] | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** How the VM boots. */
export type VmBootOptionsArgs = {
  /** Milliseconds before the boot starts. */
  bootDelay?: pulumi.Input<number | string | undefined>;
  /** Stops the next boot in the firmware's setup. */
  enterBiosSetupOnNextBoot?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Tries again when no boot device is found. Needs API 37.1. */
  bootRetryEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Milliseconds between those tries. Needs API 37.1. */
  bootRetryDelay?: pulumi.Input<number | string | undefined>;
  /** Needs EFI firmware. A change restarts the VM. */
  efiSecureBoot?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
export type VmNetworkArgs = {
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

/** Guest customization. It reaches the guest at the first boot, or with `force`. */
export type VmCustomizationArgs = {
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
  /** A script that the guest runs. White space around it is not compared. */
  initscript?: pulumi.Input<string | undefined>;
};

/** Metadata with types and access, in place of `metadata`. */
export type VmMetadataEntryArgs = {
  /** The entry's name. */
  key: pulumi.Input<string>;
  /** Its value. */
  value: pulumi.Input<string>;
  /** Text for a new entry. */
  type?: pulumi.Input<"MetadataBooleanValue" | "MetadataDateTimeValue" | "MetadataNumberValue" | "MetadataStringValue" | (string & {}) | undefined>;
  /** All but READWRITE need `isSystem`. */
  userAccess?: pulumi.Input<"PRIVATE" | "READONLY" | "READWRITE" | (string & {}) | undefined>;
  /** Puts it in the SYSTEM domain, which needs a system administrator. */
  isSystem?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** Advanced settings of the hypervisor. */
export type VmSetExtraConfigArgs = {
  /** Such as `guestinfo.role`. */
  key: pulumi.Input<string>;
  /** Its value. */
  value: pulumi.Input<string>;
};

/** Changes disks that came with the template. Removing an entry leaves the disk as it is. */
export type VmOverrideTemplateDiskArgs = {
  /** Changing an IDE disk restarts the VM. */
  busType: pulumi.Input<"buslogic" | "ide" | "nvme" | "parallel" | "paravirtual" | "sas" | "sata" | (string & {})>;
  /** The controller. */
  busNumber: pulumi.Input<number | string>;
  /** The place on the controller. */
  unitNumber: pulumi.Input<number | string>;
  /** It can only grow. */
  sizeInMb: pulumi.Input<number | string>;
  /** Reserved operations per second. */
  iops?: pulumi.Input<number | string | undefined>;
  /** The VM's by default. */
  storageProfile?: pulumi.Input<string | undefined>;
  /** True for a new disk. */
  thinProvisioned?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The server's number for the disk. */
  diskId?: pulumi.Input<string | undefined>;
};

/**
 * The same, but adds a disk that is missing. `exclusive` deletes the other data disks, with consent. As an
 * output, every internal disk.
 */
export type VmInternalDiskArgs = {
  /** Changing an IDE disk restarts the VM. */
  busType: pulumi.Input<"buslogic" | "ide" | "nvme" | "parallel" | "paravirtual" | "sas" | "sata" | (string & {})>;
  /** The controller. */
  busNumber: pulumi.Input<number | string>;
  /** The place on the controller. */
  unitNumber: pulumi.Input<number | string>;
  /** It can only grow. */
  sizeInMb: pulumi.Input<number | string>;
  /** Reserved operations per second. */
  iops?: pulumi.Input<number | string | undefined>;
  /** The VM's by default. */
  storageProfile?: pulumi.Input<string | undefined>;
  /** True for a new disk. */
  thinProvisioned?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The server's number for the disk. */
  diskId?: pulumi.Input<string | undefined>;
};

/**
 * Independent disks to attach. Removing an entry detaches the disk, and never deletes it. Detaching an IDE disk
 * restarts the VM.
 */
export type VmDiskArgs = {
  /** The disk's name in the VDC. */
  name: pulumi.Input<string>;
  /** The controller. A change detaches the disk and attaches it again. */
  busNumber?: pulumi.Input<number | string | undefined>;
  /** The place on the controller. */
  unitNumber?: pulumi.Input<number | string | undefined>;
  /** The disk's size. */
  sizeInMb?: pulumi.Input<number | string | undefined>;
};

/** How the VM boots. */
export type VmBootOptions = {
  /** Milliseconds before the boot starts. */
  bootDelay?: number | undefined;
  /** Stops the next boot in the firmware's setup. */
  enterBiosSetupOnNextBoot?: boolean | undefined;
  /** Tries again when no boot device is found. Needs API 37.1. */
  bootRetryEnabled?: boolean | undefined;
  /** Milliseconds between those tries. Needs API 37.1. */
  bootRetryDelay?: number | undefined;
  /** Needs EFI firmware. A change restarts the VM. */
  efiSecureBoot?: boolean | undefined;
};

/** The NICs, in order. Removing the primary one, or changing its adapter, restarts the VM. */
export type VmNetwork = {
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

/** Guest customization. It reaches the guest at the first boot, or with `force`. */
export type VmCustomization = {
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
  /** A script that the guest runs. White space around it is not compared. */
  initscript?: string | undefined;
};

/** Metadata with types and access, in place of `metadata`. */
export type VmMetadataEntry = {
  /** The entry's name. */
  key: string;
  /** Its value. */
  value: string;
  /** Text for a new entry. */
  type?: "MetadataBooleanValue" | "MetadataDateTimeValue" | "MetadataNumberValue" | "MetadataStringValue" | undefined;
  /** All but READWRITE need `isSystem`. */
  userAccess?: "PRIVATE" | "READONLY" | "READWRITE" | undefined;
  /** Puts it in the SYSTEM domain, which needs a system administrator. */
  isSystem?: boolean | undefined;
};

/** Advanced settings of the hypervisor. */
export type VmSetExtraConfig = {
  /** Such as `guestinfo.role`. */
  key: string;
  /** Its value. */
  value: string;
};

/** Changes disks that came with the template. Removing an entry leaves the disk as it is. */
export type VmOverrideTemplateDisk = {
  /** Changing an IDE disk restarts the VM. */
  busType: "buslogic" | "ide" | "nvme" | "parallel" | "paravirtual" | "sas" | "sata";
  /** The controller. */
  busNumber: number;
  /** The place on the controller. */
  unitNumber: number;
  /** It can only grow. */
  sizeInMb: number;
  /** Reserved operations per second. */
  iops?: number | undefined;
  /** The VM's by default. */
  storageProfile?: string | undefined;
  /** True for a new disk. */
  thinProvisioned?: boolean | undefined;
  /** The server's number for the disk. */
  diskId?: string | undefined;
};

/**
 * The same, but adds a disk that is missing. `exclusive` deletes the other data disks, with consent. As an
 * output, every internal disk.
 */
export type VmInternalDisk = {
  /** Changing an IDE disk restarts the VM. */
  busType: "buslogic" | "ide" | "nvme" | "parallel" | "paravirtual" | "sas" | "sata";
  /** The controller. */
  busNumber: number;
  /** The place on the controller. */
  unitNumber: number;
  /** It can only grow. */
  sizeInMb: number;
  /** Reserved operations per second. */
  iops?: number | undefined;
  /** The VM's by default. */
  storageProfile?: string | undefined;
  /** True for a new disk. */
  thinProvisioned?: boolean | undefined;
  /** The server's number for the disk. */
  diskId?: string | undefined;
};

/**
 * Independent disks to attach. Removing an entry detaches the disk, and never deletes it. Detaching an IDE disk
 * restarts the VM.
 */
export type VmDisk = {
  /** The disk's name in the VDC. */
  name: string;
  /** The controller. A change detaches the disk and attaches it again. */
  busNumber?: number | undefined;
  /** The place on the controller. */
  unitNumber?: number | undefined;
  /** The disk's size. */
  sizeInMb?: number | undefined;
};

/** A server and a login, for resources that should not use the stack's `vcd:` config. */
export declare const Provider: ProviderClass;

export interface ProviderClass {
  /** A server and a login, for resources that should not use the stack's `vcd:` config. */
  new (name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions): Provider;
}

export type Provider = pulumi.ProviderResource;

/** The arguments of `vcd.Provider`. */
export type ProviderArgs = {
  /** The server's address, with or without `/api`. `https://` is assumed. */
  url?: pulumi.Input<string | undefined>;
  /** The organization of resources that name none. */
  org?: pulumi.Input<string | undefined>;
  /** The organization to log in to, such as `System`. By default `org`. */
  sysorg?: pulumi.Input<string | undefined>;
  /** The VDC of resources that name none. */
  vdc?: pulumi.Input<string | undefined>;
  /** A service account's token file. It is rewritten at each login, so its directory must be writable. */
  serviceAccountTokenFile?: pulumi.Input<string | undefined>;
  /** A JSON file whose `refresh_token` is an API token. */
  apiTokenFile?: pulumi.Input<string | undefined>;
  /** An API token. */
  apiToken?: pulumi.Input<string | undefined>;
  /** A bearer token. It cannot be renewed. */
  token?: pulumi.Input<string | undefined>;
  /** The user, for password login. */
  user?: pulumi.Input<string | undefined>;
  /** That user's password. */
  password?: pulumi.Input<string | undefined>;
  /**
   * The login to use: `service_account_token_file`, `api_token_file`, `api_token` or `token`. The default,
   * `integrated`, takes the first of these that is set, and otherwise the password.
   */
  authType?: pulumi.Input<string | undefined>;
  /** Whether to accept any certificate. False by default. */
  allowUnverifiedSsl?: pulumi.Input<boolean | undefined>;
  /** Further certificates to trust, as PEM text or a file's path. */
  caBundle?: pulumi.Input<string | undefined>;
  /** What separates the names in an import id. `.` by default. */
  importSeparator?: pulumi.Input<string | undefined>;
  /** The server's former address, to accept that it has moved with all its objects and ids. */
  movedFrom?: pulumi.Input<string | undefined>;
};

export { Vm as VappVm, VmArgs as VappVmArgs };

/** Demands the argument `Name`, unless it or its `Alias` is among the keys that are `Given`. */
type OneOf<Given, Name extends string, Alias> = [Given & (Name | Alias)] extends [never] ? Record<Name, unknown> : unknown;

export {};
