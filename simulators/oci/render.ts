import type { Shape } from "./catalog";
import { type Instance, isGone, type Json, type Machine, type WorkRequest } from "./model";
import type { Server } from "./server";
import { hardware } from "./shapes";

const nulls = (...names: string[]): Json => Object.fromEntries(names.map((name) => [name, null]));
const orNull = (map: Json): Json | null => (Object.keys(map).length > 0 ? map : null);
const withoutNulls = (object: Json): Json => Object.fromEntries(Object.entries(object).filter(([, v]) => v !== null));

/** An instance in the server's dialect. */
export function renderInstance(server: Server, instance: Instance): Json {
  if (!server.isAppliance) return instance;
  const spell = server.dialects.has("appliance-null") ? (object: Json): Json => object : withoutNulls;
  const { ocpus, memoryInGBs, networkingBandwidthInGbps, maxVnicAttachments } = instance.shapeConfig;
  return spell({
    ...instance,
    ...nulls("systemTags", "agentConfig", "platformConfig", "securityAttributes", "securityAttributesState"),
    ...nulls("licensingConfigs", "isAIEnterpriseEnabled", "isCrossNumaNode", "preferredMaintenanceAction"),
    metadata: orNull(instance.metadata),
    extendedMetadata: orNull(instance.extendedMetadata),
    availabilityConfig: spell({ ...instance.availabilityConfig, isLiveMigrationPreferred: null }),
    sourceDetails: spell(instance.sourceDetails),
    shapeConfig: spell({
      ...nulls(...Object.keys(instance.shapeConfig)),
      ocpus,
      memoryInGBs,
      networkingBandwidthInGbps,
      maxVnicAttachments,
    }),
  });
}

function attachmentOf({ id, compartmentId, availabilityDomain, timeCreated }: Instance): Json {
  return { instanceId: id, compartmentId, availabilityDomain, timeCreated, displayName: null };
}

/** Secondary VNICs come first and share `nicIndex` 0, so only the VNIC itself tells which is the primary. */
export function vnicAttachments({ instance, vnic, secondaryVnics, attachment }: Machine): Json[] {
  if (!attachment) return [];
  return [...secondaryVnics, vnic].map(({ id, subnetId, vlanId }, index) => ({
    ...attachmentOf(instance),
    id: id.replace(".vnic.", ".vnicattachment."),
    lifecycleState: attachment,
    vnicId: id,
    subnetId,
    vlanId,
    nicIndex: 0,
    vlanTag: attachment === "ATTACHING" ? null : 100 + index,
  }));
}

export function bootVolumeAttachments({ instance, bootVolume, formerVolumes }: Machine): Json[] {
  const liveState = instance.lifecycleState === "PROVISIONING" ? "ATTACHING" : "ATTACHED";
  return [...formerVolumes, bootVolume].map((volume) => ({
    ...attachmentOf(instance),
    id: instance.id,
    displayName: "Boot attachment",
    attachmentType: instance.launchOptions.bootVolumeType,
    encryptionInTransitType: "NONE",
    bootVolumeId: volume.id,
    lifecycleState: volume !== bootVolume || isGone(instance) ? "DETACHED" : liveState,
    isPvEncryptionInTransitEnabled: instance.launchOptions.isPvEncryptionInTransitEnabled,
  }));
}

export function volumeAttachments({ instance, dataVolumes }: Machine): Json[] {
  return dataVolumes.map(({ volume, ...flags }, index) => ({
    ...attachmentOf(instance),
    ...flags,
    id: `${instance.id.replace(".instance.", ".volumeattachment.")}${index}`,
    volumeId: volume.id,
    lifecycleState: isGone(instance) ? "DETACHED" : "ATTACHED",
  }));
}

/** A flexible shape is listed with its smallest size, and the ranges that it allows. */
export function renderShape(name: string, { ocpus, memoryPerOcpu }: Shape, availabilityDomain: string): Json {
  const ranges = {
    baselineOcpuUtilizations: ["BASELINE_1_8", "BASELINE_1_2"],
    ocpuOptions: { min: 1, max: 64 },
    memoryOptions: {
      minInGBs: 1,
      maxInGBs: 4096,
      defaultPerOcpuInGBs: memoryPerOcpu,
      minPerOcpuInGBs: 1,
      maxPerOcpuInGBs: 64,
    },
    networkingBandwidthOptions: { minInGbps: 1, maxInGbps: 40, defaultPerOcpuInGbps: 1 },
    maxVnicAttachmentOptions: { min: 2, max: 24, defaultPerOcpu: 1 },
  };
  return {
    shape: name,
    availabilityDomain,
    ocpus: ocpus ?? 1,
    memoryInGBs: (ocpus ?? 1) * memoryPerOcpu,
    ...hardware(ocpus ?? 1),
    isLiveMigrationSupported: name.startsWith("VM."),
    ...nulls("minTotalBaselineOcpusRequired", "platformConfigOptions"),
    ...(ocpus === undefined ? ranges : nulls(...Object.keys(ranges))),
  };
}

export function renderWorkRequest(server: Server, { instanceId, error: _, ...request }: WorkRequest): Json {
  const done = request.operationType === "LaunchInstance" ? "CREATED" : "UPDATED";
  const resource = {
    entityType: "instance",
    actionType: request.status === "SUCCEEDED" ? done : "IN_PROGRESS",
    identifier: instanceId,
    entityUri: `/20160918/instances/${instanceId}`,
  };
  return {
    ...request,
    percentComplete: request.timeFinished ? 100 : 0,
    timeStarted: request.timeAccepted,
    resources: server.dialects.has("bare-work-requests") ? [] : [resource],
  };
}
