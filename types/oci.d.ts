// Generated from the field declarations by `npm run docs`. Do not edit.
import type * as pulumi from "@pulumi/pulumi";
import type { Definition, OptionalOutput, Value, ValueMap } from "pulumi-steady/kit";

/** A compute instance, with its primary VNIC and its boot volume. */
export declare const Instance: InstanceClass;

export interface InstanceClass {
  /** A compute instance, with its primary VNIC and its boot volume. */
  new (name: string, args: InstanceArgs, opts?: pulumi.CustomResourceOptions): Instance;
  /** Looks at an existing object without managing it. */
  get(name: string, id: pulumi.Input<pulumi.ID | number>, args?: Pick<InstanceArgs, "reveal">, opts?: pulumi.CustomResourceOptions): Instance;
  /** Whether the value is such a resource, also from another copy of this package. */
  isInstance(value: unknown): value is Instance;
  /** Its fields and calls, for `pulumi-steady/testing`. */
  readonly definition: Definition;
}

export interface Instance extends pulumi.CustomResource {
  /** Where it runs: `1`, `"AD-1"`, or a full name such as `"Abcd:PHX-AD-1"`. The output is the full name. */
  readonly availabilityDomain: pulumi.Output<string>;
  /** Its compartment. A change moves it, but not its VNIC and boot volume. */
  readonly compartmentId: pulumi.Output<string>;
  /** The instance's name. It need not be unique. */
  readonly displayName: pulumi.Output<string | undefined>;
  /** Whether it runs. It is stopped through its guest. */
  readonly state: pulumi.Output<"RUNNING" | "STOPPED" | undefined>;
  /** Makes a stop cut the power at once. */
  readonly forcePowerOff: pulumi.Output<boolean | undefined>;
  /** The machine type, such as `VM.Standard.E4.Flex`. A change reboots the instance. */
  readonly shape: pulumi.Output<string | undefined>;
  /** The size. A change reboots the instance. */
  readonly shapeConfig: OptionalOutput<InstanceShapeConfig>;
  /** Its fault domain, such as `FAULT-DOMAIN-1`. A change reboots the instance. */
  readonly faultDomain: pulumi.Output<string | undefined>;
  /** Encrypts traffic to volumes. A change reboots the instance. */
  readonly isPvEncryptionInTransitEnabled: pulumi.Output<boolean | undefined>;
  /** Emulated hardware. The image supplies the defaults. */
  readonly launchOptions: OptionalOutput<InstanceLaunchOptions>;
  /** Processor and firmware settings. */
  readonly platformConfig: OptionalOutput<InstancePlatformConfig>;
  /** A capacity reservation, or `""` for none. */
  readonly capacityReservationId: pulumi.Output<string | undefined>;
  /** A dedicated host. Moving between two reboots the instance, and moving onto one replaces it. */
  readonly dedicatedVmHostId: pulumi.Output<string | undefined>;
  /** A cluster placement group. */
  readonly clusterPlacementGroupId: pulumi.Output<string | undefined>;
  /** A compute cluster. */
  readonly computeClusterId: pulumi.Output<string | undefined>;
  /** Which hardware it must run on. */
  readonly placementConstraintDetails: OptionalOutput<InstancePlacementConstraintDetails>;
  /** Makes the instance preemptible. */
  readonly preemptibleInstanceConfig: OptionalOutput<InstancePreemptibleInstanceConfig>;
  /** What it boots from. */
  readonly sourceDetails: OptionalOutput<InstanceSourceDetails>;
  /** Volumes to attach at launch. */
  readonly launchVolumeAttachments: OptionalOutput<InstanceLaunchVolumeAttachment[]>;
  /** Keeps the boot volume when the instance is deleted. By default only one given as the source is kept. */
  readonly preserveBootVolume: pulumi.Output<boolean | undefined>;
  /** Keeps the data volumes made at launch when the instance is deleted. True by default. */
  readonly preserveDataVolumesCreatedAtLaunch: pulumi.Output<boolean | undefined>;
  /** The primary VNIC. */
  readonly createVnicDetails: OptionalOutput<InstanceCreateVnicDetails>;
  /** Text for the guest to read. A change to `ssh_authorized_keys` or `user_data` (base64) replaces the instance. */
  readonly metadata: OptionalOutput<Record<string, string>>;
  /** Like `metadata`, but a value may be any JSON. */
  readonly extendedMetadata: OptionalOutput<Record<string, Value>>;
  /** The instance's free-form tags, at most 10. */
  readonly freeformTags: OptionalOutput<Record<string, string>>;
  /** Defined tags, by `namespace.key` or nested. The compartment's tag defaults are kept. */
  readonly definedTags: OptionalOutput<Record<string, string>>;
  /** Zero Trust labels, by `namespace.key.value` and `.mode`, or nested. */
  readonly securityAttributes: OptionalOutput<Record<string, string>>;
  /** Oracle Cloud Agent. An appliance does not report it. */
  readonly agentConfig: OptionalOutput<InstanceAgentConfig>;
  /** Maintenance and recovery. */
  readonly availabilityConfig: OptionalOutput<InstanceAvailabilityConfig>;
  /** The metadata service. */
  readonly instanceOptions: OptionalOutput<InstanceInstanceOptions>;
  /** The system's licence. */
  readonly licensingConfigs: OptionalOutput<InstanceLicensingConfigs>;
  /** NVIDIA AI Enterprise. */
  readonly isAiEnterpriseEnabled: pulumi.Output<boolean | undefined>;
  /** An instance configuration, for what is left out here. */
  readonly instanceConfigurationId: pulumi.Output<string | undefined>;
  /** A custom boot script. */
  readonly ipxeScript: pulumi.Output<string | undefined>;
  /** AVOID_DOWNTIME refuses any change that would reboot a running instance. */
  readonly updateOperationConstraint: pulumi.Output<"ALLOW_DOWNTIME" | "AVOID_DOWNTIME" | undefined>;
  /** Has no effect: every write is awaited and read back. */
  readonly async: pulumi.Output<boolean | undefined>;
  /** The primary VNIC's id. */
  readonly vnicId: pulumi.Output<string>;
  /** The primary VNIC's private address. */
  readonly privateIp: pulumi.Output<string>;
  /** That address's id, to which a reserved public address is assigned. */
  readonly privateIpId: pulumi.Output<string>;
  /** The primary VNIC's public address, if it has one. */
  readonly publicIp: pulumi.Output<string | undefined>;
  /** The VNIC's IPv6 addresses, if any. */
  readonly ipv6Addresses: OptionalOutput<string[]>;
  /** The boot volume's id. */
  readonly bootVolumeId: pulumi.Output<string | undefined>;
  /** What follows from the shape: processor, bandwidth, GPUs, local disks. */
  readonly shapeDetails: pulumi.Output<ValueMap>;
  /** Oracle's own tags. */
  readonly systemTags: pulumi.Output<Record<string, string>>;
  /** How its devices are emulated, such as `PARAVIRTUALIZED`. */
  readonly launchMode: pulumi.Output<string | undefined>;
  /** Whether it spans NUMA nodes. */
  readonly isCrossNumaNode: pulumi.Output<boolean | undefined>;
  /** The region, which for two of them is the short code. */
  readonly region: pulumi.Output<string>;
  /** Its labels' state: `STABLE` or `UPDATING`. */
  readonly securityAttributesState: pulumi.Output<string | undefined>;
  /** When it was launched. */
  readonly timeCreated: pulumi.Output<string>;
  /** When Oracle will reboot it, if it plans to. */
  readonly timeMaintenanceRebootDue: pulumi.Output<string | undefined>;
  /** The whole live value of each field named in `reveal`. */
  readonly revealed: OptionalOutput<ValueMap>;
}

/** The arguments of `oci.Instance`. */
export type InstanceArgs = {
  /** Where it runs: `1`, `"AD-1"`, or a full name such as `"Abcd:PHX-AD-1"`. The output is the full name. */
  availabilityDomain: pulumi.Input<number | string>;
  /** Its compartment. A change moves it, but not its VNIC and boot volume. */
  compartmentId: pulumi.Input<string>;
  /** The instance's name. It need not be unique. */
  displayName?: pulumi.Input<string | undefined>;
  /** Whether it runs. It is stopped through its guest. */
  state?: pulumi.Input<"RUNNING" | "STOPPED" | (string & {}) | undefined>;
  /** Makes a stop cut the power at once. */
  forcePowerOff?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The machine type, such as `VM.Standard.E4.Flex`. A change reboots the instance. */
  shape?: pulumi.Input<string | undefined>;
  /** The size. A change reboots the instance. */
  shapeConfig?: pulumi.Input<InstanceShapeConfigArgs | undefined>;
  /** Its fault domain, such as `FAULT-DOMAIN-1`. A change reboots the instance. */
  faultDomain?: pulumi.Input<string | undefined>;
  /** Encrypts traffic to volumes. A change reboots the instance. */
  isPvEncryptionInTransitEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Emulated hardware. The image supplies the defaults. */
  launchOptions?: pulumi.Input<InstanceLaunchOptionsArgs | undefined>;
  /** Processor and firmware settings. */
  platformConfig?: pulumi.Input<InstancePlatformConfigArgs | undefined>;
  /** A capacity reservation, or `""` for none. */
  capacityReservationId?: pulumi.Input<string | undefined>;
  /** A dedicated host. Moving between two reboots the instance, and moving onto one replaces it. */
  dedicatedVmHostId?: pulumi.Input<string | undefined>;
  /** A cluster placement group. */
  clusterPlacementGroupId?: pulumi.Input<string | undefined>;
  /** A compute cluster. */
  computeClusterId?: pulumi.Input<string | undefined>;
  /** Which hardware it must run on. */
  placementConstraintDetails?: pulumi.Input<InstancePlacementConstraintDetailsArgs | undefined>;
  /** Makes the instance preemptible. */
  preemptibleInstanceConfig?: pulumi.Input<InstancePreemptibleInstanceConfigArgs | undefined>;
  /** What it boots from. */
  sourceDetails?: pulumi.Input<InstanceSourceDetailsArgs | undefined>;
  /** Volumes to attach at launch. */
  launchVolumeAttachments?: pulumi.Input<readonly pulumi.Input<InstanceLaunchVolumeAttachmentArgs>[] | undefined>;
  /** Keeps the boot volume when the instance is deleted. By default only one given as the source is kept. */
  preserveBootVolume?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Keeps the data volumes made at launch when the instance is deleted. True by default. */
  preserveDataVolumesCreatedAtLaunch?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The primary VNIC. */
  createVnicDetails?: pulumi.Input<InstanceCreateVnicDetailsArgs | undefined>;
  /** Text for the guest to read. A change to `ssh_authorized_keys` or `user_data` (base64) replaces the instance. */
  metadata?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Like `metadata`, but a value may be any JSON. */
  extendedMetadata?: pulumi.Input<Record<string, unknown> | undefined>;
  /** The instance's free-form tags, at most 10. */
  freeformTags?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Defined tags, by `namespace.key` or nested. The compartment's tag defaults are kept. */
  definedTags?: pulumi.Input<InstanceDefinedTagsArgs | undefined>;
  /** Zero Trust labels, by `namespace.key.value` and `.mode`, or nested. */
  securityAttributes?: pulumi.Input<InstanceSecurityAttributesArgs | undefined>;
  /** Oracle Cloud Agent. An appliance does not report it. */
  agentConfig?: pulumi.Input<InstanceAgentConfigArgs | undefined>;
  /** Maintenance and recovery. */
  availabilityConfig?: pulumi.Input<InstanceAvailabilityConfigArgs | undefined>;
  /** The metadata service. */
  instanceOptions?: pulumi.Input<InstanceInstanceOptionsArgs | undefined>;
  /** The system's licence. */
  licensingConfigs?: pulumi.Input<InstanceLicensingConfigsArgs | undefined>;
  /** NVIDIA AI Enterprise. */
  isAiEnterpriseEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Another name for `isAiEnterpriseEnabled`. NVIDIA AI Enterprise. */
  isAIEnterpriseEnabled?: InstanceArgs["isAiEnterpriseEnabled"];
  /** An instance configuration, for what is left out here. */
  instanceConfigurationId?: pulumi.Input<string | undefined>;
  /** A custom boot script. */
  ipxeScript?: pulumi.Input<string | undefined>;
  /** AVOID_DOWNTIME refuses any change that would reboot a running instance. */
  updateOperationConstraint?: pulumi.Input<"ALLOW_DOWNTIME" | "AVOID_DOWNTIME" | (string & {}) | undefined>;
  /** Has no effect: every write is awaited and read back. */
  async?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Consents to a change that replaces the object and so destroys its data. */
  allowReplace?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Collections that the program owns whole: entries that it does not declare are drift, and are removed. */
  exclusive?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Fields whose whole live value, with others' entries, goes into the secret output `revealed`. */
  reveal?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
};

/** The size. A change reboots the instance. */
export type InstanceShapeConfigArgs = {
  /** OCPUs of a flexible shape. */
  ocpus?: pulumi.Input<number | string | undefined>;
  /** Virtual CPUs, in place of `ocpus`. */
  vcpus?: pulumi.Input<number | string | undefined>;
  /** Memory of a flexible shape, in GB. */
  memoryInGbs?: pulumi.Input<number | string | undefined>;
  /** Another name for `memoryInGbs`. Memory of a flexible shape, in GB. */
  memoryInGBs?: InstanceShapeConfigArgs["memoryInGbs"];
  /** The sustained share of a burstable instance. */
  baselineOcpuUtilization?: pulumi.Input<"BASELINE_1_1" | "BASELINE_1_2" | "BASELINE_1_8" | (string & {}) | undefined>;
  /** NVMe drives of a dense shape. */
  nvmes?: pulumi.Input<number | string | undefined>;
  /** Local storage of a dense shape, in GB. */
  localVolumeSizeInGbs?: pulumi.Input<number | string | undefined>;
  /** Another name for `localVolumeSizeInGbs`. Local storage of a dense shape, in GB. */
  localVolumeSizeInGBs?: InstanceShapeConfigArgs["localVolumeSizeInGbs"];
  /** Used within Oracle. */
  resourceManagement?: pulumi.Input<"DYNAMIC" | "STATIC" | (string & {}) | undefined>;
};

/** Emulated hardware. The image supplies the defaults. */
export type InstanceLaunchOptionsArgs = {
  /**
   * How the boot volume is attached. A change to ISCSI or PARAVIRTUALIZED reboots the instance, and any other
   * replaces it.
   */
  bootVolumeType?: pulumi.Input<"IDE" | "ISCSI" | "PARAVIRTUALIZED" | "SCSI" | "VFIO" | (string & {}) | undefined>;
  /** The kind of network card. A change to E1000 replaces the instance, and any other reboots it. */
  networkType?: pulumi.Input<"ACCELERATEDPV" | "E1000" | "PARAVIRTUALIZED" | "VFIO" | (string & {}) | undefined>;
  /** Encrypts traffic to volumes. */
  isPvEncryptionInTransitEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The boot firmware; the image's by default. */
  firmware?: pulumi.Input<"BIOS" | "UEFI_64" | (string & {}) | undefined>;
  /** How data volumes are attached. */
  remoteDataVolumeType?: pulumi.Input<"IDE" | "ISCSI" | "PARAVIRTUALIZED" | "SCSI" | "VFIO" | (string & {}) | undefined>;
  /** Gives volumes fixed device paths. */
  isConsistentVolumeNamingEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** Processor and firmware settings. */
export type InstancePlatformConfigArgs = {
  /** The platform, to suit the shape. */
  type: pulumi.Input<"AMD_MILAN_BM" | "AMD_MILAN_BM_GPU" | "AMD_ROME_BM" | "AMD_ROME_BM_GPU" | "AMD_VM" | "GENERIC_BM" | "INTEL_ICELAKE_BM" | "INTEL_SKYLAKE_BM" | "INTEL_VM" | (string & {})>;
  /** Two threads for each core. A change reboots a VM, and replaces a bare metal instance. */
  isSymmetricMultiThreadingEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Bare metal BIOS settings. */
  configMap?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** Lets only signed boot code run. */
  isSecureBootEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Gives it a Trusted Platform Module. */
  isTrustedPlatformModuleEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Records each stage of the boot in the TPM. */
  isMeasuredBootEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Confidential computing. */
  isMemoryEncryptionEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Bare metal: virtualization instructions. */
  areVirtualInstructionsEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Bare metal: PCIe access control. */
  isAccessControlServiceEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Bare metal: the IOMMU. */
  isInputOutputMemoryManagementUnitEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Bare metal: the NUMA layout, such as `NPS1`. */
  numaNodesPerSocket?: pulumi.Input<string | undefined>;
  /** Bare metal: how many cores are on. */
  percentageOfCoresEnabled?: pulumi.Input<number | string | undefined>;
};

/** Which hardware it must run on. */
export type InstancePlacementConstraintDetailsArgs = {
  /** Which of the two ids applies. */
  type: pulumi.Input<"COMPUTE_BARE_METAL_HOST" | "HOST_GROUP" | (string & {})>;
  /** A host group. */
  computeHostGroupId?: pulumi.Input<string | undefined>;
  /** A bare metal host. */
  computeBareMetalHostId?: pulumi.Input<string | undefined>;
};

/** Makes the instance preemptible. */
export type InstancePreemptibleInstanceConfigArgs = {
  /** What happens when the capacity is taken back. */
  preemptionAction: pulumi.Input<InstancePreemptibleInstanceConfigPreemptionActionArgs>;
};

/** What happens when the capacity is taken back. */
export type InstancePreemptibleInstanceConfigPreemptionActionArgs = {
  /** What is done to the instance. */
  type: pulumi.Input<"TERMINATE" | (string & {})>;
  /** Keeps the boot volume when the instance is preempted. */
  preserveBootVolume?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** What it boots from. */
export type InstanceSourceDetailsArgs = {
  /** The kind of `sourceId`, if not evident. */
  sourceType?: pulumi.Input<"bootVolume" | "image" | (string & {}) | undefined>;
  /** An image or a boot volume. Another one replaces the instance; the disk is never swapped. */
  sourceId?: pulumi.Input<string | undefined>;
  /**
   * Another name for `sourceId`. An image or a boot volume. Another one replaces the instance; the disk is never
   * swapped.
   */
  imageId?: InstanceSourceDetailsArgs["sourceId"];
  /**
   * Another name for `sourceId`. An image or a boot volume. Another one replaces the instance; the disk is never
   * swapped.
   */
  bootVolumeId?: InstanceSourceDetailsArgs["sourceId"];
  /** The boot volume's size in GB, which can only grow. The guest must then grow its partition. */
  bootVolumeSizeInGbs?: pulumi.Input<number | string | undefined>;
  /**
   * Another name for `bootVolumeSizeInGbs`. The boot volume's size in GB, which can only grow. The guest must then
   * grow its partition.
   */
  bootVolumeSizeInGBs?: InstanceSourceDetailsArgs["bootVolumeSizeInGbs"];
  /** The boot volume's performance units for each GB. */
  bootVolumeVpusPerGb?: pulumi.Input<number | string | undefined>;
  /** Another name for `bootVolumeVpusPerGb`. The boot volume's performance units for each GB. */
  bootVolumeVpusPerGB?: InstanceSourceDetailsArgs["bootVolumeVpusPerGb"];
  /** The boot volume's encryption key. */
  kmsKeyId?: pulumi.Input<string | undefined>;
  /** In place of `sourceId`: the newest image that matches and fits the shape, chosen at launch only. */
  instanceSourceImageFilterDetails?: pulumi.Input<InstanceSourceDetailsInstanceSourceImageFilterDetailsArgs | undefined>;
  /** Keeps the boot volume, as `preserveBootVolume` does. */
  isPreserveBootVolumeEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** In place of `sourceId`: the newest image that matches and fits the shape, chosen at launch only. */
export type InstanceSourceDetailsInstanceSourceImageFilterDetailsArgs = {
  /** Where to look besides Oracle's own images; the instance's compartment by default. */
  compartmentId?: pulumi.Input<string | undefined>;
  /** Tags that the image must have. */
  definedTagsFilter?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** The image's operating system, such as `Oracle Linux`. */
  operatingSystem?: pulumi.Input<string | undefined>;
  /** That system's version, such as `9` or `22.04`. */
  operatingSystemVersion?: pulumi.Input<string | undefined>;
};

/** Volumes to attach at launch. */
export type InstanceLaunchVolumeAttachmentArgs = {
  /** How it is attached. */
  type: pulumi.Input<"iscsi" | "paravirtualized" | (string & {})>;
  /** An existing volume. */
  volumeId?: pulumi.Input<string | undefined>;
  /** A volume to make, in place of `volumeId`. */
  launchCreateVolumeDetails?: pulumi.Input<InstanceLaunchVolumeAttachmentLaunchCreateVolumeDetailsArgs | undefined>;
  /** Its device path. */
  device?: pulumi.Input<string | undefined>;
  /** The attachment's name. */
  displayName?: pulumi.Input<string | undefined>;
  /** Forbids writes. */
  isReadOnly?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Lets other instances attach it too. */
  isShareable?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** iSCSI: CHAP login. */
  useChap?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** iSCSI: encryption. */
  encryptionInTransitType?: pulumi.Input<"BM_ENCRYPTION_IN_TRANSIT" | "NONE" | (string & {}) | undefined>;
  /** iSCSI: lets the agent log in. */
  isAgentAutoIscsiLoginEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Paravirtualized: encryption. */
  isPvEncryptionInTransitEnabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** A volume to make, in place of `volumeId`. */
export type InstanceLaunchVolumeAttachmentLaunchCreateVolumeDetailsArgs = {
  /** Always `ATTRIBUTES`. */
  volumeCreationType: pulumi.Input<"ATTRIBUTES" | (string & {})>;
  /** The volume's size, in GB. */
  sizeInGbs?: pulumi.Input<number | string | undefined>;
  /** Another name for `sizeInGbs`. The volume's size, in GB. */
  sizeInGBs?: InstanceLaunchVolumeAttachmentLaunchCreateVolumeDetailsArgs["sizeInGbs"];
  /** Its performance units for each GB. */
  vpusPerGb?: pulumi.Input<number | string | undefined>;
  /** Another name for `vpusPerGb`. Its performance units for each GB. */
  vpusPerGB?: InstanceLaunchVolumeAttachmentLaunchCreateVolumeDetailsArgs["vpusPerGb"];
  /** The volume's compartment; the instance's by default. */
  compartmentId?: pulumi.Input<string | undefined>;
  /** The volume's name. */
  displayName?: pulumi.Input<string | undefined>;
  /** The volume's encryption key. */
  kmsKeyId?: pulumi.Input<string | undefined>;
};

/** The primary VNIC. */
export type InstanceCreateVnicDetailsArgs = {
  /** The subnet. */
  subnetId?: pulumi.Input<string | undefined>;
  /** A VLAN, in place of a subnet. */
  vlanId?: pulumi.Input<string | undefined>;
  /** Its address. The server picks one by default. */
  privateIp?: pulumi.Input<string | undefined>;
  /** A reserved private address. */
  privateIpId?: pulumi.Input<string | undefined>;
  /** Which of the subnet's blocks to pick from. */
  subnetCidr?: pulumi.Input<string | undefined>;
  /** Whether it gets a public address; by default, if the subnet allows one. A reserved address is never a change. */
  assignPublicIp?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Gives it a private DNS name, as by default. Changing this replaces the instance. */
  assignPrivateDnsRecord?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Its host name, which is unique in the subnet. */
  hostnameLabel?: pulumi.Input<string | undefined>;
  /** The VNIC's name; the instance's by default. */
  displayName?: pulumi.Input<string | undefined>;
  /** Network security groups. `[]` means none. */
  nsgIds?: pulumi.Input<readonly pulumi.Input<string>[] | undefined>;
  /** Lets it forward traffic. */
  skipSourceDestCheck?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The VNIC's own tags. */
  freeformTags?: pulumi.Input<Record<string, pulumi.Input<string | undefined>> | undefined>;
  /** The VNIC's own defined tags. */
  definedTags?: pulumi.Input<InstanceCreateVnicDetailsDefinedTagsArgs | undefined>;
  /** The VNIC's own security attributes. */
  securityAttributes?: pulumi.Input<InstanceCreateVnicDetailsSecurityAttributesArgs | undefined>;
  /** Gives it an IPv6 address. */
  assignIpv6ip?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Another name for `assignIpv6ip`. Gives it an IPv6 address. */
  assignIpv6Ip?: InstanceCreateVnicDetailsArgs["assignIpv6ip"];
  /** Which IPv6 addresses it gets. */
  ipv6addressIpv6subnetCidrPairDetails?: pulumi.Input<readonly pulumi.Input<InstanceCreateVnicDetailsIpv6addressIpv6subnetCidrPairDetailArgs>[] | undefined>;
  /** Another name for `ipv6addressIpv6subnetCidrPairDetails`. Which IPv6 addresses it gets. */
  ipv6AddressIpv6SubnetCidrPairDetails?: InstanceCreateVnicDetailsArgs["ipv6addressIpv6subnetCidrPairDetails"];
};

/** The VNIC's own defined tags. */
export type InstanceCreateVnicDetailsDefinedTagsArgs = {
  readonly [key: string]: pulumi.Input<boolean | number | string | undefined> | InstanceCreateVnicDetailsDefinedTagsArgs;
};

/** The VNIC's own security attributes. */
export type InstanceCreateVnicDetailsSecurityAttributesArgs = {
  readonly [key: string]: pulumi.Input<boolean | number | string | undefined> | InstanceCreateVnicDetailsSecurityAttributesArgs;
};

/** Which IPv6 addresses it gets. */
export type InstanceCreateVnicDetailsIpv6addressIpv6subnetCidrPairDetailArgs = {
  /** A chosen IPv6 address. */
  ipv6address?: pulumi.Input<string | undefined>;
  /** Another name for `ipv6address`. A chosen IPv6 address. */
  ipv6Address?: InstanceCreateVnicDetailsIpv6addressIpv6subnetCidrPairDetailArgs["ipv6address"];
  /** A reserved IPv6 address. */
  ipv6id?: pulumi.Input<string | undefined>;
  /** Another name for `ipv6id`. A reserved IPv6 address. */
  ipv6Id?: InstanceCreateVnicDetailsIpv6addressIpv6subnetCidrPairDetailArgs["ipv6id"];
  /** The prefix to pick from. */
  ipv6subnetCidr?: pulumi.Input<string | undefined>;
  /** Another name for `ipv6subnetCidr`. The prefix to pick from. */
  ipv6SubnetCidr?: InstanceCreateVnicDetailsIpv6addressIpv6subnetCidrPairDetailArgs["ipv6subnetCidr"];
};

/** Defined tags, by `namespace.key` or nested. The compartment's tag defaults are kept. */
export type InstanceDefinedTagsArgs = {
  readonly [key: string]: pulumi.Input<boolean | number | string | undefined> | InstanceDefinedTagsArgs;
};

/** Zero Trust labels, by `namespace.key.value` and `.mode`, or nested. */
export type InstanceSecurityAttributesArgs = {
  readonly [key: string]: pulumi.Input<boolean | number | string | undefined> | InstanceSecurityAttributesArgs;
};

/** Oracle Cloud Agent. An appliance does not report it. */
export type InstanceAgentConfigArgs = {
  /** Turns the monitoring plugins off. */
  isMonitoringDisabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Turns the management plugins off. */
  isManagementDisabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** Turns all of the agent's plugins off. */
  areAllPluginsDisabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
  /** The agent's plugins. Removing an entry leaves the plugin as it is. */
  pluginsConfigs?: pulumi.Input<readonly pulumi.Input<InstanceAgentConfigPluginsConfigArgs>[] | undefined>;
  /** Another name for `pluginsConfigs`. The agent's plugins. Removing an entry leaves the plugin as it is. */
  pluginsConfig?: InstanceAgentConfigArgs["pluginsConfigs"];
};

/** The agent's plugins. Removing an entry leaves the plugin as it is. */
export type InstanceAgentConfigPluginsConfigArgs = {
  /** The plugin's name, such as `Bastion`. */
  name: pulumi.Input<string>;
  /** Whether the plugin runs. */
  desiredState: pulumi.Input<"DISABLED" | "ENABLED" | (string & {})>;
};

/** Maintenance and recovery. */
export type InstanceAvailabilityConfigArgs = {
  /** What follows a host's failure. */
  recoveryAction?: pulumi.Input<"RESTORE_INSTANCE" | "STOP_INSTANCE" | (string & {}) | undefined>;
  /** Prefers live migration. An appliance does not report it. */
  isLiveMigrationPreferred?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** The metadata service. */
export type InstanceInstanceOptionsArgs = {
  /** Allows only version 2 of the metadata service. */
  areLegacyImdsEndpointsDisabled?: pulumi.Input<"false" | "true" | boolean | undefined>;
};

/** The system's licence. */
export type InstanceLicensingConfigsArgs = {
  /** The operating system that is licensed. */
  type: pulumi.Input<"WINDOWS" | (string & {})>;
  /** Whose it is. */
  licenseType?: pulumi.Input<"BRING_YOUR_OWN_LICENSE" | "OCI_PROVIDED" | "PARTNER_PROVIDED" | (string & {}) | undefined>;
};

/** The size. A change reboots the instance. */
export type InstanceShapeConfig = {
  /** OCPUs of a flexible shape. */
  ocpus?: number | undefined;
  /** Virtual CPUs, in place of `ocpus`. */
  vcpus?: number | undefined;
  /** Memory of a flexible shape, in GB. */
  memoryInGbs?: number | undefined;
  /** The sustained share of a burstable instance. */
  baselineOcpuUtilization?: "BASELINE_1_1" | "BASELINE_1_2" | "BASELINE_1_8" | undefined;
  /** NVMe drives of a dense shape. */
  nvmes?: number | undefined;
  /** Local storage of a dense shape, in GB. */
  localVolumeSizeInGbs?: number | undefined;
  /** Used within Oracle. */
  resourceManagement?: "DYNAMIC" | "STATIC" | undefined;
};

/** Emulated hardware. The image supplies the defaults. */
export type InstanceLaunchOptions = {
  /**
   * How the boot volume is attached. A change to ISCSI or PARAVIRTUALIZED reboots the instance, and any other
   * replaces it.
   */
  bootVolumeType?: "IDE" | "ISCSI" | "PARAVIRTUALIZED" | "SCSI" | "VFIO" | undefined;
  /** The kind of network card. A change to E1000 replaces the instance, and any other reboots it. */
  networkType?: "ACCELERATEDPV" | "E1000" | "PARAVIRTUALIZED" | "VFIO" | undefined;
  /** Encrypts traffic to volumes. */
  isPvEncryptionInTransitEnabled?: boolean | undefined;
  /** The boot firmware; the image's by default. */
  firmware?: "BIOS" | "UEFI_64" | undefined;
  /** How data volumes are attached. */
  remoteDataVolumeType?: "IDE" | "ISCSI" | "PARAVIRTUALIZED" | "SCSI" | "VFIO" | undefined;
  /** Gives volumes fixed device paths. */
  isConsistentVolumeNamingEnabled?: boolean | undefined;
};

/** Processor and firmware settings. */
export type InstancePlatformConfig = {
  /** The platform, to suit the shape. */
  type: "AMD_MILAN_BM" | "AMD_MILAN_BM_GPU" | "AMD_ROME_BM" | "AMD_ROME_BM_GPU" | "AMD_VM" | "GENERIC_BM" | "INTEL_ICELAKE_BM" | "INTEL_SKYLAKE_BM" | "INTEL_VM";
  /** Two threads for each core. A change reboots a VM, and replaces a bare metal instance. */
  isSymmetricMultiThreadingEnabled?: boolean | undefined;
  /** Bare metal BIOS settings. */
  configMap?: Record<string, string> | undefined;
  /** Lets only signed boot code run. */
  isSecureBootEnabled?: boolean | undefined;
  /** Gives it a Trusted Platform Module. */
  isTrustedPlatformModuleEnabled?: boolean | undefined;
  /** Records each stage of the boot in the TPM. */
  isMeasuredBootEnabled?: boolean | undefined;
  /** Confidential computing. */
  isMemoryEncryptionEnabled?: boolean | undefined;
  /** Bare metal: virtualization instructions. */
  areVirtualInstructionsEnabled?: boolean | undefined;
  /** Bare metal: PCIe access control. */
  isAccessControlServiceEnabled?: boolean | undefined;
  /** Bare metal: the IOMMU. */
  isInputOutputMemoryManagementUnitEnabled?: boolean | undefined;
  /** Bare metal: the NUMA layout, such as `NPS1`. */
  numaNodesPerSocket?: string | undefined;
  /** Bare metal: how many cores are on. */
  percentageOfCoresEnabled?: number | undefined;
};

/** Which hardware it must run on. */
export type InstancePlacementConstraintDetails = {
  /** Which of the two ids applies. */
  type: "COMPUTE_BARE_METAL_HOST" | "HOST_GROUP";
  /** A host group. */
  computeHostGroupId?: string | undefined;
  /** A bare metal host. */
  computeBareMetalHostId?: string | undefined;
};

/** Makes the instance preemptible. */
export type InstancePreemptibleInstanceConfig = {
  /** What happens when the capacity is taken back. */
  preemptionAction: InstancePreemptibleInstanceConfigPreemptionAction;
};

/** What happens when the capacity is taken back. */
export type InstancePreemptibleInstanceConfigPreemptionAction = {
  /** What is done to the instance. */
  type: "TERMINATE";
  /** Keeps the boot volume when the instance is preempted. */
  preserveBootVolume?: boolean | undefined;
};

/** What it boots from. */
export type InstanceSourceDetails = {
  /** The kind of `sourceId`, if not evident. */
  sourceType?: "bootVolume" | "image" | undefined;
  /** An image or a boot volume. Another one replaces the instance; the disk is never swapped. */
  sourceId?: string | undefined;
  /** The boot volume's size in GB, which can only grow. The guest must then grow its partition. */
  bootVolumeSizeInGbs?: number | undefined;
  /** The boot volume's performance units for each GB. */
  bootVolumeVpusPerGb?: number | undefined;
  /** The boot volume's encryption key. */
  kmsKeyId?: string | undefined;
  /** In place of `sourceId`: the newest image that matches and fits the shape, chosen at launch only. */
  instanceSourceImageFilterDetails?: InstanceSourceDetailsInstanceSourceImageFilterDetails | undefined;
  /** Keeps the boot volume, as `preserveBootVolume` does. */
  isPreserveBootVolumeEnabled?: boolean | undefined;
};

/** In place of `sourceId`: the newest image that matches and fits the shape, chosen at launch only. */
export type InstanceSourceDetailsInstanceSourceImageFilterDetails = {
  /** Where to look besides Oracle's own images; the instance's compartment by default. */
  compartmentId?: string | undefined;
  /** Tags that the image must have. */
  definedTagsFilter?: Record<string, string> | undefined;
  /** The image's operating system, such as `Oracle Linux`. */
  operatingSystem?: string | undefined;
  /** That system's version, such as `9` or `22.04`. */
  operatingSystemVersion?: string | undefined;
};

/** Volumes to attach at launch. */
export type InstanceLaunchVolumeAttachment = {
  /** How it is attached. */
  type: "iscsi" | "paravirtualized";
  /** An existing volume. */
  volumeId?: string | undefined;
  /** A volume to make, in place of `volumeId`. */
  launchCreateVolumeDetails?: InstanceLaunchVolumeAttachmentLaunchCreateVolumeDetails | undefined;
  /** Its device path. */
  device?: string | undefined;
  /** The attachment's name. */
  displayName?: string | undefined;
  /** Forbids writes. */
  isReadOnly?: boolean | undefined;
  /** Lets other instances attach it too. */
  isShareable?: boolean | undefined;
  /** iSCSI: CHAP login. */
  useChap?: boolean | undefined;
  /** iSCSI: encryption. */
  encryptionInTransitType?: "BM_ENCRYPTION_IN_TRANSIT" | "NONE" | undefined;
  /** iSCSI: lets the agent log in. */
  isAgentAutoIscsiLoginEnabled?: boolean | undefined;
  /** Paravirtualized: encryption. */
  isPvEncryptionInTransitEnabled?: boolean | undefined;
};

/** A volume to make, in place of `volumeId`. */
export type InstanceLaunchVolumeAttachmentLaunchCreateVolumeDetails = {
  /** Always `ATTRIBUTES`. */
  volumeCreationType: "ATTRIBUTES";
  /** The volume's size, in GB. */
  sizeInGbs: number;
  /** Its performance units for each GB. */
  vpusPerGb?: number | undefined;
  /** The volume's compartment; the instance's by default. */
  compartmentId?: string | undefined;
  /** The volume's name. */
  displayName?: string | undefined;
  /** The volume's encryption key. */
  kmsKeyId?: string | undefined;
};

/** The primary VNIC. */
export type InstanceCreateVnicDetails = {
  /** The subnet. */
  subnetId?: string | undefined;
  /** A VLAN, in place of a subnet. */
  vlanId?: string | undefined;
  /** Its address. The server picks one by default. */
  privateIp?: string | undefined;
  /** A reserved private address. */
  privateIpId?: string | undefined;
  /** Which of the subnet's blocks to pick from. */
  subnetCidr?: string | undefined;
  /** Whether it gets a public address; by default, if the subnet allows one. A reserved address is never a change. */
  assignPublicIp?: boolean | undefined;
  /** Gives it a private DNS name, as by default. Changing this replaces the instance. */
  assignPrivateDnsRecord?: boolean | undefined;
  /** Its host name, which is unique in the subnet. */
  hostnameLabel?: string | undefined;
  /** The VNIC's name; the instance's by default. */
  displayName?: string | undefined;
  /** Network security groups. `[]` means none. */
  nsgIds?: string[] | undefined;
  /** Lets it forward traffic. */
  skipSourceDestCheck?: boolean | undefined;
  /** The VNIC's own tags. */
  freeformTags?: Record<string, string> | undefined;
  /** The VNIC's own defined tags. */
  definedTags?: Record<string, string> | undefined;
  /** The VNIC's own security attributes. */
  securityAttributes?: Record<string, string> | undefined;
  /** Gives it an IPv6 address. */
  assignIpv6ip?: boolean | undefined;
  /** Which IPv6 addresses it gets. */
  ipv6addressIpv6subnetCidrPairDetails?: InstanceCreateVnicDetailsIpv6addressIpv6subnetCidrPairDetail[] | undefined;
};

/** Which IPv6 addresses it gets. */
export type InstanceCreateVnicDetailsIpv6addressIpv6subnetCidrPairDetail = {
  /** A chosen IPv6 address. */
  ipv6address?: string | undefined;
  /** A reserved IPv6 address. */
  ipv6id?: string | undefined;
  /** The prefix to pick from. */
  ipv6subnetCidr?: string | undefined;
};

/** Oracle Cloud Agent. An appliance does not report it. */
export type InstanceAgentConfig = {
  /** Turns the monitoring plugins off. */
  isMonitoringDisabled?: boolean | undefined;
  /** Turns the management plugins off. */
  isManagementDisabled?: boolean | undefined;
  /** Turns all of the agent's plugins off. */
  areAllPluginsDisabled?: boolean | undefined;
  /** The agent's plugins. Removing an entry leaves the plugin as it is. */
  pluginsConfigs?: InstanceAgentConfigPluginsConfig[] | undefined;
};

/** The agent's plugins. Removing an entry leaves the plugin as it is. */
export type InstanceAgentConfigPluginsConfig = {
  /** The plugin's name, such as `Bastion`. */
  name: string;
  /** Whether the plugin runs. */
  desiredState: "DISABLED" | "ENABLED";
};

/** Maintenance and recovery. */
export type InstanceAvailabilityConfig = {
  /** What follows a host's failure. */
  recoveryAction?: "RESTORE_INSTANCE" | "STOP_INSTANCE" | undefined;
  /** Prefers live migration. An appliance does not report it. */
  isLiveMigrationPreferred?: boolean | undefined;
};

/** The metadata service. */
export type InstanceInstanceOptions = {
  /** Allows only version 2 of the metadata service. */
  areLegacyImdsEndpointsDisabled?: boolean | undefined;
};

/** The system's licence. */
export type InstanceLicensingConfigs = {
  /** The operating system that is licensed. */
  type: "WINDOWS";
  /** Whose it is. */
  licenseType?: "BRING_YOUR_OWN_LICENSE" | "OCI_PROVIDED" | "PARTNER_PROVIDED" | undefined;
};

/** A server and a login, for resources that should not use the stack's `oci:` config. */
export declare const Provider: ProviderClass;

export interface ProviderClass {
  /** A server and a login, for resources that should not use the stack's `oci:` config. */
  new (name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions): Provider;
}

export type Provider = pulumi.ProviderResource;

/** The arguments of `oci.Provider`. */
export type ProviderArgs = {
  /** A region's name or short code, or an appliance's `<system name>.<domain>`. */
  region?: pulumi.Input<string | undefined>;
  /** The API's address. It wins over the region. */
  endpoint?: pulumi.Input<string | undefined>;
  /** `ApiKey` or `SecurityToken`. By default, the one that the other settings describe. */
  auth?: pulumi.Input<string | undefined>;
  /** The tenancy's id. */
  tenancyOcid?: pulumi.Input<string | undefined>;
  /** The user's id. */
  userOcid?: pulumi.Input<string | undefined>;
  /** The API key's fingerprint. By default it is worked out from the key. */
  fingerprint?: pulumi.Input<string | undefined>;
  /** The RSA private key, as PEM text. */
  privateKey?: pulumi.Input<string | undefined>;
  /** The file that holds that key. */
  privateKeyPath?: pulumi.Input<string | undefined>;
  /** The passphrase of an encrypted key. */
  privateKeyPassword?: pulumi.Input<string | undefined>;
  /** A session's token file. It is read again when it changes. */
  securityTokenFile?: pulumi.Input<string | undefined>;
  /** The file of profiles. `~/.oci/config` by default. */
  configFile?: pulumi.Input<string | undefined>;
  /** The profile that fills in what is not set otherwise. `DEFAULT` by default. */
  configFileProfile?: pulumi.Input<string | undefined>;
  /** A module that signs requests, for other principals: a package's name, or a path from the project. */
  signer?: pulumi.Input<string | undefined>;
  /**
   * Further certificates to trust, as PEM text or a file's path. By default, the profile's `cert-bundle` in
   * `rcFile`.
   */
  caBundle?: pulumi.Input<string | undefined>;
  /** The settings file of Oracle's CLI. `~/.oci/oci_cli_rc` by default. */
  rcFile?: pulumi.Input<string | undefined>;
  /** Seconds allowed for one request. 60 by default. */
  requestTimeout?: pulumi.Input<number | undefined>;
  /** The server's former address, to accept that it has moved with all its objects and ids. */
  movedFrom?: pulumi.Input<string | undefined>;
};

export declare namespace core {
  export { Instance, InstanceArgs };
}
