import type { LaunchBody, VolumeUpdate } from "./bodies";
import { ApiError, demand, incorrectState, related, required } from "./errors";
import { type BootVolume, type DataAttachment, type Instance, isGone, type Json, type Volume } from "./model";
import type { Server } from "./server";
import { createdTags, inheritedTags, writtenTags } from "./tags";

export type Source = NonNullable<LaunchBody["sourceDetails"]>;

function checkLimits({ isAppliance }: Server, size: number | undefined, vpus = 10): void {
  const [maxSize, maxVpus] = isAppliance ? [16_384, 20] : [32_768, 120];
  demand(size === undefined || (size >= 50 && size <= maxSize), `Boot volume size must be 50 to ${maxSize} GB`);
  demand(vpus >= 10 && vpus <= maxVpus && vpus % 10 === 0, `vpusPerGB must be a multiple of 10 up to ${maxVpus}`);
}

/** An instance holds its volumes until it is TERMINATED. */
function demandFree({ machines }: Server, volume: Volume, isShareable = false): void {
  const isHeld = [...machines.values()].some(
    ({ instance, bootVolume, dataVolumes }) =>
      instance.lifecycleState !== "TERMINATED" &&
      (bootVolume === volume ||
        dataVolumes.some((each) => each.volume === volume && !(isShareable && each.isShareable))),
  );
  if (isHeld || isGone(volume)) throw new ApiError(409, "Conflict", `Volume ${volume.id} is attached or terminated`);
}

/** Checks a source, and returns the id of the image behind it. */
export function imageOf(server: Server, source: Source): string {
  if (required(source.sourceType, "sourceDetails.sourceType") === "bootVolume") {
    const volume = related(server.bootVolumes.get(required(source.bootVolumeId, "bootVolumeId")), "bootVolumeId");
    demandFree(server, volume);
    return volume.imageId;
  }
  const imageId = required(source.imageId, "sourceDetails.imageId");
  const { sizeInGBs } = related(server.images.get(imageId), `Image ${imageId}`);
  checkLimits(server, source.bootVolumeSizeInGBs, source.bootVolumeVpusPerGB);
  demand((source.bootVolumeSizeInGBs ?? sizeInGBs) >= sizeInGBs, `The image needs a boot volume of ${sizeInGBs} GB`);
  return imageId;
}

/** `sourceDetails` as reads give it, which says nothing reliable of the disk. */
export function reportedSource({ isAppliance }: Server, source: Source): Json {
  const { sourceType, imageId, bootVolumeId, bootVolumeSizeInGBs = null, kmsKeyId = null } = source;
  if (sourceType === "bootVolume") return { sourceType, bootVolumeId };
  const size = isAppliance ? bootVolumeSizeInGBs : null;
  return {
    sourceType,
    imageId,
    bootVolumeSizeInGBs: size,
    bootVolumeVpusPerGB: null,
    kmsKeyId,
    instanceSourceImageFilterDetails: null,
  };
}

/** The volume that a checked source names, or a new one from its image. */
export function volumeFor(server: Server, instance: Instance, source: Source): BootVolume {
  const existing = source.sourceType === "bootVolume" && server.bootVolumes.get(source.bootVolumeId ?? "");
  if (existing) return existing;
  const { imageId } = instance;
  const volume = {
    ...newVolume(server, instance, {
      id: server.newId("bootvolume"),
      displayName: `${instance.displayName} (Boot Volume)`,
      sizeInGBs: source.bootVolumeSizeInGBs ?? related(server.images.get(imageId), "imageId").sizeInGBs,
      vpusPerGB: source.bootVolumeVpusPerGB,
      kmsKeyId: source.kmsKeyId,
    }),
    imageId,
    bootVolumeReplicas: null,
    isHydrated: !server.dialects.has("hydrating"),
  };
  if (!volume.isHydrated) server.afterAWhile(() => Object.assign(volume, { isHydrated: true }));
  server.bootVolumes.set(volume.id, volume);
  return volume;
}

function newVolume(server: Server, instance: Instance, given: Partial<Volume> & { id: string }): Volume {
  const { id, displayName = id, compartmentId = instance.compartmentId, sizeInGBs = 50, vpusPerGB = 10 } = given;
  return {
    id,
    compartmentId,
    availabilityDomain: instance.availabilityDomain,
    displayName,
    lifecycleState: "AVAILABLE",
    timeCreated: server.now(),
    sizeInGBs,
    sizeInMBs: sizeInGBs * 1024,
    vpusPerGB,
    kmsKeyId: given.kmsKeyId ?? null,
    isHydrated: true,
    isAutoTuneEnabled: false,
    autoTunedVpusPerGB: null,
    autotunePolicies: [],
    volumeGroupId: null,
    sourceDetails: null,
    systemTags: instance.systemTags,
    ...createdTags(server, compartmentId, inheritedTags(server, instance)),
  };
}

export function checkDataVolumes(server: Server, { launchVolumeAttachments = [] }: LaunchBody): void {
  for (const { type, volumeId = "", isShareable } of launchVolumeAttachments) {
    required(type, "launchVolumeAttachments.type");
    const volume = server.volumes.get(volumeId);
    if (volume) demandFree(server, volume, isShareable);
  }
}

/** No call here makes a block volume by itself, so one that a launch names is taken to exist. */
export function dataVolumesFor(server: Server, instance: Instance, given: LaunchBody): DataAttachment[] {
  return (given.launchVolumeAttachments ?? []).map(({ volumeId, isShareable = false, launchCreateVolumeDetails }) => {
    const id = volumeId ?? server.newId("volume");
    const volume = server.volumes.get(id) ?? newVolume(server, instance, { ...launchCreateVolumeDetails, id });
    server.volumes.set(id, volume);
    return { volume, isShareable, isVolumeCreatedDuringLaunch: volumeId === undefined };
  });
}

export function deleteVolume(server: Server, volume: Volume): void {
  demandFree(server, volume);
  if (volume.lifecycleState !== "AVAILABLE") throw incorrectState(`The volume is ${volume.lifecycleState}`);
  volume.lifecycleState = "TERMINATING";
  server.later(volume.id, () => Object.assign(volume, { lifecycleState: "TERMINATED" }));
}

/** Returns what finishes the update: size, performance and key change only then. A name or a tag needs nothing. */
export function updateVolume(
  server: Server,
  volume: Volume,
  given: VolumeUpdate & { kmsKeyId?: string | null },
): (() => void) | undefined {
  if (volume.lifecycleState !== "AVAILABLE") throw incorrectState(`The boot volume is ${volume.lifecycleState}`);
  if (!volume.isHydrated && (given.sizeInGBs ?? given.vpusPerGB) !== undefined)
    throw new ApiError(409, "Conflict", "Volume vpus may not be updated while hydrating.");
  checkLimits(server, given.sizeInGBs, given.vpusPerGB);
  demand((given.sizeInGBs ?? Infinity) > volume.sizeInGBs, `sizeInGBs must be larger than ${volume.sizeInGBs}`);
  const { sizeInGBs = volume.sizeInGBs, vpusPerGB = volume.vpusPerGB, kmsKeyId = volume.kmsKeyId } = given;
  Object.assign(volume, writtenTags(server, volume, given), { displayName: given.displayName ?? volume.displayName });
  const isOnlyLabel = given.sizeInGBs === undefined && given.vpusPerGB === undefined && given.kmsKeyId === undefined;
  if (isOnlyLabel) return undefined;
  volume.lifecycleState = "PROVISIONING";
  return () => {
    if (isGone(volume)) return;
    Object.assign(volume, { sizeInGBs, sizeInMBs: sizeInGBs * 1024, vpusPerGB, kmsKeyId, lifecycleState: "AVAILABLE" });
  };
}
