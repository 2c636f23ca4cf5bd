import { type Field, type HttpError, SteadyError, UNREPORTED, type ValueMap } from "../../../kit";
import { fields } from "./fields";
import { startsFromVolume } from "./launch-details";
import type { Hidden, Reading } from "./types";
import { pick } from "./values";

const PARTS = {
  createVnicDetails: { noun: "primary VNIC", outputs: "its addresses" },
  sourceDetails: { noun: "boot volume", outputs: "bootVolumeId" },
};

type Block = keyof typeof PARTS;

/** The names of a part's reported settings: those that an update can change, or the immutable ones. */
const settingsOf = (block: Block, changeable: boolean): string[] =>
  Object.entries<Field>(fields[block].inner).flatMap(([name, { options }]) =>
    options.role === undefined && (options.onChange !== "replace") === changeable ? name : [],
  );

/** Why a part that has to be written is not at hand. */
export function missingPart(hidden: Hidden, block: Block): SteadyError {
  const [{ noun }, refusal] = [PARTS[block], hidden[block]];
  const why = refusal ? `the ${noun} cannot be read. ${refusal.message}` : `the instance has no ${noun} attached.`;
  return new SteadyError(`${block}: ${why}`);
}

/**
 * What stands for the settings of a hidden part. It throws where settings that were being watched would no longer be,
 * or were never applied, and otherwise warns.
 */
export function hiddenValues(context: Reading, block: Block, { message }: HttpError): ValueMap {
  const { args, memo, scratch, previous, warn } = context;
  const { noun, outputs } = PARTS[block];
  const isVnic = block === "createVnicDetails";
  const wasSeen = isVnic ? memo.vnic !== undefined : !!previous?.outputs.bootVolumeId;
  const changeable = settingsOf(block, true);
  const declared = changeable.filter((name) => name in pick(args[block], changeable)).map((name) => `${block}.${name}`);
  // A launch from a volume takes the volume as it is.
  if (declared.length > 0 && (wasSeen || (!isVnic && startsFromVolume(args)))) {
    throw new SteadyError(
      `${declared.join(", ")}: the ${noun} cannot be read. Get the permission, or leave this out. ${message}`,
    );
  }
  if (!scratch[block] && (declared.length > 0 || wasSeen || !previous))
    warn(`The instance's ${noun} cannot be read, so neither can ${[outputs, ...declared].join(", ")}. ${message}`);
  scratch[block] = "hidden";
  // The VNIC's immutable settings stay as they were last seen. The instance itself tells those of its source.
  const immutable = isVnic ? settingsOf(block, false) : [];
  const unreported = Object.fromEntries([...changeable, ...immutable].map((name) => [name, UNREPORTED]));
  return { ...unreported, ...pick(previous?.outputs[block], immutable) };
}
