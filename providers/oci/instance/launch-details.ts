import { mapOf, SteadyError, type ValueMap } from "../../../kit";
import { type InstanceArgs, Instance as InstanceClass } from "./definition";
import { isFlexible } from "./shape-fields";
import { pick, toWire } from "./wire";

export const startsFromVolume = ({ sourceDetails = {} }: InstanceArgs): boolean =>
  (sourceDetails.sourceType ?? (/\.bootvolume\./i.test(sourceDetails.sourceId ?? "") ? "bootVolume" : "image")) ===
  "bootVolume";

/** An image's own size may be less, so a live volume can have a size that no launch may ask for. */
const SMALLEST_LAUNCH_GB = 50;

function assertComplete(args: InstanceArgs): void {
  const { shape, sourceDetails, createVnicDetails: vnic } = args;
  const needed = {
    shape,
    "sourceDetails.sourceId": sourceDetails?.sourceId ?? sourceDetails?.instanceSourceImageFilterDetails,
    "createVnicDetails.subnetId": vnic?.subnetId ?? vnic?.vlanId ?? vnic?.privateIpId,
  };
  const missing = Object.entries(needed).flatMap(([name, value]) => (value === undefined ? name : []));
  if (missing.length > 0 && args.instanceConfigurationId === undefined)
    throw new SteadyError(`${missing.join(", ")}: required to launch, unless instanceConfigurationId supplies it.`);
  if (!startsFromVolume(args) && (sourceDetails?.bootVolumeSizeInGbs ?? SMALLEST_LAUNCH_GB) < SMALLEST_LAUNCH_GB) {
    throw new SteadyError(
      `sourceDetails.bootVolumeSizeInGbs: a launch needs at least ${SMALLEST_LAUNCH_GB}. Raise it, or leave it out to get the image's own size.`,
    );
  }
}

export function launchDetails(args: InstanceArgs): ValueMap {
  assertComplete(args);
  const { state, async, sourceDetails, licensingConfigs, launchOptions, shapeConfig, capacityReservationId, ...rest } =
    toWire(InstanceClass.definition.root, args as ValueMap) as ValueMap;
  const { sourceId = null, sourceType, ...fromImage } = mapOf(sourceDetails);
  // The launch takes this flag only at the top level.
  const { isPvEncryptionInTransitEnabled = null, ...options } = mapOf(launchOptions);
  const source = startsFromVolume(args)
    ? { sourceType: "bootVolume", bootVolumeId: sourceId }
    : { sourceType: "image", ...fromImage, ...pick({ imageId: sourceId }, ["imageId"]) };
  const details = {
    isPvEncryptionInTransitEnabled,
    ...rest,
    capacityReservationId,
    sourceDetails: sourceDetails && source,
    shapeConfig:
      args.shape === undefined || isFlexible(args.shape) || args.shapeConfig?.nvmes ? shapeConfig : undefined,
    launchOptions: Object.keys(options).length > 0 ? options : undefined,
    licensingConfigs: licensingConfigs && [licensingConfigs],
  };
  return pick(details, Object.keys(details));
}
