// The VNIC and the boot volume have permissions of their own, which a launch does not need.
import { type HttpError, mapOf, type ReadContext, SteadyError, UNREPORTED, type ValueMap } from "../../../kit";
import { isDenied } from "../client/refusals";
import type { InstanceTypes } from "./definition";
import { startsFromVolume } from "./launch-details";

type Reading = ReadContext<InstanceTypes>;

/** The settings that a VNIC's update takes. */
export const VNIC_FIELDS = [
  "displayName",
  "hostnameLabel",
  "nsgIds",
  "skipSourceDestCheck",
  "freeformTags",
  "definedTags",
  "securityAttributes",
];
export const VOLUME_FIELDS = ["bootVolumeSizeInGbs", "bootVolumeVpusPerGb", "kmsKeyId"];

const PARTS = {
  createVnicDetails: { noun: "primary VNIC", outputs: "its addresses", fields: [...VNIC_FIELDS, "assignPublicIp"] },
  sourceDetails: { noun: "boot volume", outputs: "bootVolumeId", fields: VOLUME_FIELDS },
};

type Block = keyof typeof PARTS;

/** The refusal of each part that this user cannot read. */
export type Hidden = Partial<Record<Block, HttpError>>;

/** The part, or nothing with its refusal put in `hidden`. */
export function noteIfHidden<T>(hidden: Hidden, block: Block, read: Promise<T>): Promise<T | undefined> {
  return read.catch((error: unknown) => {
    if (!isDenied(error)) throw error;
    hidden[block] = error;
    return undefined;
  });
}

/** Why a part that has to be written is not at hand. */
export function missingPart(hidden: Hidden | undefined, block: Block): SteadyError {
  const [{ noun }, refusal] = [PARTS[block], hidden?.[block]];
  return new SteadyError(
    refusal
      ? `${block}: the ${noun} cannot be read. ${refusal.message}`
      : `${block}: the instance has no ${noun} attached.`,
  );
}

/** By the memo, which is one object throughout an operation. */
const warned = new WeakSet<object>();

/** Throws where settings that were being watched would no longer be, or were never applied. Otherwise it warns. */
export function reportHidden({ args, memo, previous, warn }: Reading, hidden: Hidden): void {
  const wasSeen = { createVnicDetails: memo.vnic !== undefined, sourceDetails: !!previous?.outputs.bootVolumeId };
  for (const [block, { message }] of Object.entries(hidden) as [Block, HttpError][]) {
    const { noun, outputs, fields } = PARTS[block];
    const declared = fields
      .filter((name) => mapOf(args[block] as ValueMap)[name] !== undefined)
      .map((name) => `${block}.${name}`);
    // A launch from a volume takes the volume as it is.
    const isNeeded = wasSeen[block] || (block === "sourceDetails" && startsFromVolume(args));
    if (declared.length > 0 && isNeeded) {
      throw new SteadyError(
        `${declared.join(", ")}: the ${noun} cannot be read. Get the permission, or leave this out. ${message}`,
      );
    }
    if (!warned.has(memo) && (declared.length > 0 || wasSeen[block] || !previous))
      warn(`The instance's ${noun} cannot be read, so neither can ${[outputs, ...declared].join(", ")}. ${message}`);
  }
  if (Object.keys(hidden).length > 0) warned.add(memo);
}

/** What stands for the settings of a hidden part. Those that cannot change stay as they were last seen. */
export function hiddenValues({ previous }: Reading, block: Block): ValueMap {
  const last = mapOf(previous?.outputs[block]);
  const fixed = block === "createVnicDetails" ? ["subnetId", "vlanId", "privateIp"] : [];
  return Object.fromEntries([
    ...PARTS[block].fields.map((name) => [name, UNREPORTED]),
    ...fixed.map((name) => [name, last[name] ?? UNREPORTED]),
  ]);
}
