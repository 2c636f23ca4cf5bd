import { anyText, anything, fields, flag, float, integer, listOf, mapOf, oneOf, sized, text } from "./readers";

const tags = { freeformTags: mapOf(sized(0, 256)), definedTags: mapOf(mapOf(sized(0, 256))) };
const securityAttributes = mapOf(mapOf(fields({ value: text, mode: text })));
const diskType = oneOf("ISCSI", "SCSI", "IDE", "VFIO", "PARAVIRTUALIZED");

const vnicFields = {
  ...tags,
  securityAttributes,
  displayName: text,
  hostnameLabel: sized(1, 63),
  nsgIds: listOf(text),
  skipSourceDestCheck: flag,
};

const instanceFields = {
  ...tags,
  securityAttributes,
  displayName: text,
  metadata: mapOf(anyText),
  extendedMetadata: mapOf(anything),
  faultDomain: text,
  shape: text,
  shapeConfig: fields({
    ocpus: float,
    memoryInGBs: float,
    vcpus: integer,
    baselineOcpuUtilization: oneOf("BASELINE_1_8", "BASELINE_1_2", "BASELINE_1_1"),
    nvmes: integer,
    localVolumeSizeInGBs: integer,
    resourceManagement: oneOf("DYNAMIC", "STATIC"),
  }),
  sourceDetails: fields({
    sourceType: oneOf("image", "bootVolume"),
    imageId: text,
    bootVolumeId: text,
    bootVolumeSizeInGBs: integer,
    bootVolumeVpusPerGB: integer,
    kmsKeyId: text,
    instanceSourceImageFilterDetails: mapOf(anything),
    isPreserveBootVolumeEnabled: flag,
  }),
  agentConfig: fields({
    isMonitoringDisabled: flag,
    isManagementDisabled: flag,
    areAllPluginsDisabled: flag,
    pluginsConfig: listOf(fields({ name: text, desiredState: oneOf("ENABLED", "DISABLED") })),
  }),
  availabilityConfig: fields({
    recoveryAction: oneOf("RESTORE_INSTANCE", "STOP_INSTANCE"),
    isLiveMigrationPreferred: flag,
  }),
  instanceOptions: fields({ areLegacyImdsEndpointsDisabled: flag }),
  capacityReservationId: sized(0, 255),
  dedicatedVmHostId: text,
  licensingConfigs: listOf(
    fields({
      type: oneOf("WINDOWS"),
      licenseType: oneOf("OCI_PROVIDED", "BRING_YOUR_OWN_LICENSE", "PARTNER_PROVIDED"),
    }),
  ),
  isAIEnterpriseEnabled: flag,
};

export const readLaunch = fields({
  ...instanceFields,
  availabilityDomain: text,
  compartmentId: text,
  imageId: text,
  subnetId: text,
  hostnameLabel: sized(1, 63),
  createVnicDetails: fields({
    ...vnicFields,
    subnetId: text,
    vlanId: text,
    privateIp: text,
    privateIpId: text,
    subnetCidr: text,
    assignPublicIp: flag,
    assignPrivateDnsRecord: flag,
    assignIpv6Ip: flag,
    ipv6AddressIpv6SubnetCidrPairDetails: listOf(fields({ ipv6Address: text, ipv6Id: text, ipv6SubnetCidr: text })),
  }),
  launchOptions: fields({
    bootVolumeType: diskType,
    remoteDataVolumeType: diskType,
    networkType: oneOf("E1000", "VFIO", "PARAVIRTUALIZED", "ACCELERATEDPV"),
    firmware: oneOf("BIOS", "UEFI_64"),
    isPvEncryptionInTransitEnabled: flag,
    isConsistentVolumeNamingEnabled: flag,
  }),
  isPvEncryptionInTransitEnabled: flag,
  platformConfig: fields({
    type: text,
    isSymmetricMultiThreadingEnabled: flag,
    configMap: mapOf(anyText),
    isSecureBootEnabled: flag,
    isTrustedPlatformModuleEnabled: flag,
    isMeasuredBootEnabled: flag,
    isMemoryEncryptionEnabled: flag,
    areVirtualInstructionsEnabled: flag,
    isAccessControlServiceEnabled: flag,
    isInputOutputMemoryManagementUnitEnabled: flag,
    numaNodesPerSocket: oneOf("NPS0", "NPS1", "NPS2", "NPS4", "NPS6"),
    percentageOfCoresEnabled: integer,
  }),
  clusterPlacementGroupId: text,
  instanceConfigurationId: text,
  computeClusterId: text,
  ipxeScript: sized(1, 10_240),
  placementConstraintDetails: fields({
    type: oneOf("HOST_GROUP", "COMPUTE_BARE_METAL_HOST"),
    computeHostGroupId: text,
    computeBareMetalHostId: text,
  }),
  preemptibleInstanceConfig: fields({
    preemptionAction: fields({ type: oneOf("TERMINATE"), preserveBootVolume: flag }),
  }),
  launchVolumeAttachments: listOf(
    fields({
      type: oneOf("iscsi", "paravirtualized"),
      volumeId: text,
      isShareable: flag,
      launchCreateVolumeDetails: fields({
        volumeCreationType: oneOf("ATTRIBUTES"),
        compartmentId: text,
        displayName: text,
        sizeInGBs: integer,
        vpusPerGB: integer,
      }),
    }),
  ),
});

export const readUpdate = fields({
  ...instanceFields,
  launchOptions: fields({
    bootVolumeType: oneOf("ISCSI", "PARAVIRTUALIZED"),
    networkType: oneOf("VFIO", "PARAVIRTUALIZED", "ACCELERATEDPV"),
    isPvEncryptionInTransitEnabled: flag,
  }),
  platformConfig: fields({ type: text, isSymmetricMultiThreadingEnabled: flag }),
  timeMaintenanceRebootDue: text,
  updateOperationConstraint: oneOf("ALLOW_DOWNTIME", "AVOID_DOWNTIME"),
});

export const readVnicUpdate = fields({ ...vnicFields, routeTableId: text });
export const readVolumeUpdate = fields({ ...tags, displayName: text, sizeInGBs: integer, vpusPerGB: integer });

export type LaunchBody = ReturnType<typeof readLaunch>;
export type UpdateBody = ReturnType<typeof readUpdate>;
export type VnicUpdate = ReturnType<typeof readVnicUpdate>;
export type VolumeUpdate = ReturnType<typeof readVolumeUpdate>;
