// The marks by which a later run finds what a killed one left.
import { type CreateContext, mapOf, shortHash, stringifyJson, type ValueMap, valueAt } from "../../../kit";
import type { InstanceTypes } from "./definition";

/**
 * A metadata key that says which resource launched an instance, until the creation ends. A tag would be copied to the
 * VNIC and the volumes. Release 0.1.0 used a free-form tag of this name, which its VNICs still have.
 */
export const LAUNCH_KEY = "pulumi-steady-launch";

/** A metadata key on an instance that is being replaced. It says when and where the new one is launched. */
export const REPLACEMENT_KEY = "pulumi-steady-replacement";

const MOST_METADATA_BYTES = 32_000;

export type Launch = CreateContext<InstanceTypes>;

/** How the launch mark of an instance's replacement ends. */
export const replacing = (id: string): string => `.${shortHash(id)}`;

/** It names what is replaced too, so that an instance which an earlier replacement retained is not taken for a lost one. */
export const launchMark = ({ origin, predecessor }: Pick<Launch, "origin" | "predecessor">): string =>
  predecessor === undefined ? origin : origin + replacing(predecessor);

export const launchMarkOf = (instance: ValueMap): string | undefined =>
  (valueAt(instance, ["metadata", LAUNCH_KEY]) ?? valueAt(instance, ["freeformTags", LAUNCH_KEY])) as
    | string
    | undefined;

export const replacementMarkOf = (object: ValueMap): string | undefined =>
  valueAt(object, ["metadata", REPLACEMENT_KEY]) as string | undefined;

export function withoutMarks(map: ValueMap[string] | undefined): ValueMap {
  const { [LAUNCH_KEY]: _launch, [REPLACEMENT_KEY]: _replacement, ...rest } = mapOf(map);
  return rest;
}

/** The metadata of a launch or an instance with the mark added, if the server has room for that. */
export function markedMetadata(
  { metadata, extendedMetadata }: ValueMap,
  key: string,
  mark: string,
): ValueMap | undefined {
  const marked = { ...mapOf(metadata), [key]: mark };
  return Buffer.byteLength(stringifyJson([marked, extendedMetadata ?? {}])) > MOST_METADATA_BYTES ? undefined : marked;
}

/** A launch also goes without the mark where that would override an instance configuration's metadata. */
export function withLaunchMark(details: ValueMap, mark: string): ValueMap {
  const overrides = details.instanceConfigurationId !== undefined && details.metadata === undefined;
  const metadata = overrides ? undefined : markedMetadata(details, LAUNCH_KEY, mark);
  return metadata ? { ...details, metadata } : details;
}
