import type { CreateContext } from "../../../core/lifecycle/api";
import { shortHash } from "../../../core/values/hash";
import { mapOf } from "../../../core/values/map-of";
import { valueAt } from "../../../core/values/path";
import type { ValueMap } from "../../../core/values/value";
import type { InstanceTypes } from "./definition";
import { MOST_FREEFORM_TAGS } from "./rules";

/** A free-form tag that says which resource launched an instance. When the creation ends it moves to the VNIC. */
const LAUNCH_TAG = "pulumi-steady-launch";

/** A free-form tag on an instance that is being replaced. It says when and where the new one is launched. */
export const REPLACEMENT_TAG = "pulumi-steady-replacement";

export type Launch = CreateContext<InstanceTypes>;

/** How the launch mark of an instance's replacement ends. */
export const replacing = (id: string): string => `.${shortHash(id)}`;

/** It names what is replaced too, so that an instance which an earlier replacement retained is not taken for a lost one. */
export const launchMark = ({ origin, predecessor }: Launch): string =>
  predecessor === undefined ? origin : origin + replacing(predecessor);

export const launchTagOf = (object: ValueMap | undefined): string | undefined =>
  valueAt(object, ["freeformTags", LAUNCH_TAG]) as string | undefined;

export const replacementTagOf = (object: ValueMap): string | undefined =>
  valueAt(object, ["freeformTags", REPLACEMENT_TAG]) as string | undefined;

export const hasOurTag = (object: ValueMap): boolean => (launchTagOf(object) ?? replacementTagOf(object)) !== undefined;

export function lastingTags({ freeformTags }: ValueMap): ValueMap {
  const { [LAUNCH_TAG]: _launch, [REPLACEMENT_TAG]: _replacement, ...rest } = mapOf(freeformTags);
  return rest;
}

export const hasRoom = (tags: ValueMap): boolean => Object.keys(tags).length < MOST_FREEFORM_TAGS;

/** The last of a full set of tags makes room. */
export const withLaunchTag = (tags: ValueMap, mark: string): ValueMap => ({
  ...Object.fromEntries(Object.entries(tags).slice(0, MOST_FREEFORM_TAGS - 1)),
  [LAUNCH_TAG]: mark,
});
