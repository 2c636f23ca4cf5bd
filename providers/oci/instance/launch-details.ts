import { SteadyError, toWire, type ValueMap } from "../../../kit";
import { fields, type InstanceArgs } from "./fields";
import { isFlexible } from "./shape-fields";
import { unlessEmpty } from "./values";

export const startsFromVolume = ({ sourceDetails = {} }: InstanceArgs): boolean =>
  (sourceDetails.sourceType ?? (/\.bootvolume\./i.test(sourceDetails.sourceId ?? "") ? "bootVolume" : "image")) ===
  "bootVolume";

/** An image's own size may be less, so a live volume can have a size that no launch may ask for. */
const SMALLEST_LAUNCH_GB = 50;

function assertComplete(args: InstanceArgs): void {
  const { shape, sourceDetails, createVnicDetails: vnic } = args;
  const needed = {
    shape,
    "sourceDetails.sourceId": sourceDetails?.sourceId,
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

/** @param args with the full name of the domain, and the image that a filter chose */
export function launchDetails(args: InstanceArgs): ValueMap {
  assertComplete(args);
  const { shape, shapeConfig, sourceDetails } = args;
  // The launch takes this flag only at the top level.
  const { isPvEncryptionInTransitEnabled, ...launchOptions } = args.launchOptions ?? {};
  const details = toWire(fields, {
    isPvEncryptionInTransitEnabled,
    ...args,
    sourceDetails: sourceDetails && { ...sourceDetails, sourceType: "image" },
    shapeConfig: shape === undefined || isFlexible(shape) || shapeConfig?.nvmes ? shapeConfig : undefined,
    launchOptions: unlessEmpty(launchOptions),
  });
  const fromVolume = { sourceType: "bootVolume", bootVolumeId: sourceDetails?.sourceId ?? null };
  return startsFromVolume(args) ? { ...details, sourceDetails: fromVolume } : details;
}
