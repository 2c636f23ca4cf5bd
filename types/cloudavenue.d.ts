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

/** The arguments of `cloudavenue.IndependentDisk`. */
export type IndependentDiskArgs = {
  /** Unique in its VDC. A VM's `disks` attach it by this name. */
  name: pulumi.Input<string>;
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

/** The arguments of `cloudavenue.Vapp`. */
export type VappArgs = {
  /** Unique in its VDC. */
  name: pulumi.Input<string>;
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
  new <Given extends keyof VappOrgNetworkArgs = keyof VappOrgNetworkArgs>(name: string, args: VappOrgNetworkArgs & Pick<VappOrgNetworkArgs, Given> & OneOf<Given, "networkName", "orgNetworkName"> & OneOf<Given, "vappName", "vappId">, opts?: pulumi.CustomResourceOptions): VappOrgNetwork;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<VappOrgNetworkArgs, "reveal">, opts?: pulumi.CustomResourceOptions): VappOrgNetwork;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is VappOrgNetwork;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface VappOrgNetwork extends pulumi.CustomResource {
  /** The VDC's network to attach. */
  readonly networkName: pulumi.Output<string>;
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

/** The arguments of `cloudavenue.VappOrgNetwork`. */
export type VappOrgNetworkArgs = {
  /** The VDC's network to attach. */
  networkName?: pulumi.Input<number | pulumi.CustomResource | string | undefined>;
  /** Another name for `networkName`. The VDC's network to attach. */
  orgNetworkName?: VappOrgNetworkArgs["networkName"];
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
  /** The `diskId` of each disk that came with its template, if that is known. `exclusive` never deletes those. */
  readonly templateDiskIds: OptionalOutput<string[]>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `cloudavenue.Vm`. */
export type VmArgs = {
  /** Unique in its vApp. */
  name: pulumi.Input<string>;
  /** An existing vApp. */
  vappName?: pulumi.Input<number | string | Vapp | undefined>;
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
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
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
