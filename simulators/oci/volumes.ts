import type { LaunchBody, VolumeUpdate } from "./bodies";
import { IMAGES } from "./catalog";
import { ApiError, demand, incorrectState, related, required } from "./errors";
import { type BootVolume, type Instance, isGone, type Json } from "./model";
import type { Server } from "./server";
import { createdTags, writtenTags } from "./tags";

export type Source = NonNullable<LaunchBody["sourceDetails"]>;

function checkLimits({ isAppliance }: Server, size: number | undefined, vpus = 10): void {
  const [maxSize, maxVpus] = isAppliance ? [16_384, 20] : [32_768, 120];
  demand(size === undefined || (size >= 50 && size <= maxSize), `Boot volume size must be 50 to ${maxSize} GB`);
  demand(vpus >= 10 && vpus <= maxVpus && vpus % 10 === 0, `vpusPerGB must be a multiple of 10 up to ${maxVpus}`);
}

/** Checks a source, and returns the id of the image behind it. */
export function imageOf(server: Server, source: Source): string {
  if (required(source.sourceType, "sourceDetails.sourceType") === "bootVolume") {
    const volume = related(server.bootVolumes.get(required(source.bootVolumeId, "bootVolumeId")), "bootVolumeId");
    const users = [...server.machines.values()].filter((each) => each.bootVolume === volume);
    if (isGone(volume) || users.some(({ instance }) => instance.lifecycleState !== "TERMINATED")) {
      throw new ApiError(409, "Conflict", `Boot volume ${volume.id} is attached or terminated`);
    }
    return volume.imageId;
  }
  const imageId = required(source.imageId, "sourceDetails.imageId");
  const { sizeInGBs } = related(IMAGES.get(imageId), `Image ${imageId}`);
  checkLimits(server, source.bootVolumeSizeInGBs, source.bootVolumeVpusPerGB);
  demand((source.bootVolumeSizeInGBs ?? sizeInGBs) >= sizeInGBs, `The image needs a boot volume of ${sizeInGBs} GB`);
  return imageId;
}

/** `sourceDetails` as reads give it, which says nothing reliable of the disk. */
export function reportedSource({ isAppliance }: Server, source: Source): Json {
  const { sourceType, imageId, bootVolumeId, bootVolumeSizeInGBs = null, kmsKeyId = null } = source;
  if (sourceType === "bootVolume") return { sourceType, bootVolumeId };
  const size = isAppliance ? bootVolumeSizeInGBs : null;
  return { sourceType, imageId, bootVolumeSizeInGBs: size, bootVolumeVpusPerGB: null, kmsKeyId };
}

/** The volume that a checked source names, or a new one from its image. */
export function volumeFor(server: Server, instance: Instance, source: Source): BootVolume {
  const existing = source.sourceType === "bootVolume" && server.bootVolumes.get(source.bootVolumeId ?? "");
  if (existing) return existing;
  const { compartmentId, availabilityDomain, imageId } = instance;
  const sizeInGBs = source.bootVolumeSizeInGBs ?? related(IMAGES.get(imageId), "imageId").sizeInGBs;
  const volume: BootVolume = {
    id: server.newId("bootvolume"),
    compartmentId,
    availabilityDomain,
    displayName: `${instance.displayName} (Boot Volume)`,
    lifecycleState: "AVAILABLE",
    timeCreated: server.now(),
    imageId,
    sizeInGBs,
    sizeInMBs: sizeInGBs * 1024,
    vpusPerGB: source.bootVolumeVpusPerGB ?? 10,
    kmsKeyId: source.kmsKeyId ?? null,
    isHydrated: true,
    ...createdTags(server, compartmentId, { definedTags: instance.definedTags }),
  };
  server.bootVolumes.set(volume.id, volume);
  return volume;
}

/** Returns what finishes the update: size, performance and key change only then. */
export function updateVolume(
  server: Server,
  volume: BootVolume,
  given: VolumeUpdate & { kmsKeyId?: string | null },
): () => void {
  if (volume.lifecycleState !== "AVAILABLE") throw incorrectState(`The boot volume is ${volume.lifecycleState}`);
  checkLimits(server, given.sizeInGBs, given.vpusPerGB);
  demand((given.sizeInGBs ?? Infinity) > volume.sizeInGBs, `sizeInGBs must be larger than ${volume.sizeInGBs}`);
  const { sizeInGBs = volume.sizeInGBs, vpusPerGB = volume.vpusPerGB, kmsKeyId = volume.kmsKeyId } = given;
  Object.assign(volume, writtenTags(server, volume, given), { displayName: given.displayName ?? volume.displayName });
  volume.lifecycleState = "PROVISIONING";
  return () => {
    if (isGone(volume)) return;
    Object.assign(volume, { sizeInGBs, sizeInMBs: sizeInGBs * 1024, vpusPerGB, kmsKeyId, lifecycleState: "AVAILABLE" });
  };
}
