import type { AnyTypes, CreateContext, Value, ValueMap } from "../../../kit";
import { child, HttpError, mapOf, shortHash, stringifyJson } from "../../../kit";
import { codeOf, isDenied } from "../client/refusals";

/**
 * A metadata key that says which resource launched an instance, until the creation ends. A tag would be copied to the
 * VNIC and the volumes. Release 0.1.0 used a free-form tag of this name, which its VNICs still have.
 */
export const LAUNCH_KEY = "pulumi-steady-launch";

/** A metadata key on an instance that is being replaced. It says when and where the new one is launched. */
export const REPLACEMENT_KEY = "pulumi-steady-replacement";

const MOST_METADATA_BYTES = 32_000;

export type Lineage = Pick<CreateContext<AnyTypes>, "origin" | "predecessor">;

/** How the launch mark of an instance's replacement ends. */
export const replacing = (id: string): string => `.${shortHash(id)}`;

/** It names what is replaced too, so that an instance which an earlier replacement retained is not taken for a lost one. */
export const launchMark = ({ origin, predecessor }: Lineage): string =>
  predecessor === undefined ? origin : origin + replacing(predecessor);

export const launchMarkOf = ({ metadata, freeformTags }: ValueMap): string | undefined =>
  (child(metadata, LAUNCH_KEY) ?? child(freeformTags, LAUNCH_KEY))?.toString();

export const replacementMarkOf = ({ metadata }: ValueMap): string | undefined =>
  child(metadata, REPLACEMENT_KEY)?.toString();

/** The body of an update that takes one mark off an instance, if it has that. */
export function unmarking(instance: ValueMap, key: string): ValueMap | undefined {
  const entries = ["metadata", "freeformTags"].flatMap((name) => {
    const { [key]: mark, ...rest } = mapOf(instance[name]);
    return mark === undefined ? [] : [[name, rest]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Whether the error says that no mark can be written to the instance, or taken off it. */
export const refusesMarks = (error: unknown): error is HttpError =>
  error instanceof HttpError && (isDenied(error) || codeOf(error) === "InvalidParameter");

export function withoutMarks(map: Value | undefined): ValueMap {
  const { [LAUNCH_KEY]: _launch, [REPLACEMENT_KEY]: _replacement, ...rest } = mapOf(map);
  return rest;
}

/** The metadata of a launch or an instance with the mark added, if the server has room for that. */
export function marking({ metadata, extendedMetadata }: ValueMap, key: string, mark: string): ValueMap | undefined {
  const marked = { ...mapOf(metadata), [key]: mark };
  const size = Buffer.byteLength(stringifyJson([marked, extendedMetadata ?? {}]));
  return size > MOST_METADATA_BYTES ? undefined : { metadata: marked };
}

/** A launch also goes without the mark where that would override an instance configuration's metadata. */
export function withLaunchMark(details: ValueMap, mark: string): ValueMap {
  const overrides = details.instanceConfigurationId !== undefined && details.metadata === undefined;
  return overrides ? details : { ...details, ...marking(details, LAUNCH_KEY, mark) };
}
