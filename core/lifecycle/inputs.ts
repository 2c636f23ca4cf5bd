import { decodeInputRecord, type InputRecord, withoutInternals } from "../dynamic-host/codec";
import { unpackEach } from "../dynamic-host/packing";
import { type Path, parsePath, withValueAt } from "../values/path";
import type { ValueMap } from "../values/value";
import type { Definition } from "./definition";
import type { State } from "./state";

export interface Inputs extends InputRecord {
  readonly args: ValueMap;
}

export function unpackInputs(
  { fields, delegation }: Pick<Definition, "fields" | "delegation">,
  inputs: ValueMap,
): Inputs {
  const record = decodeInputRecord(inputs);
  const declared = delegation
    ? withoutInternals(inputs)
    : Object.fromEntries(Object.entries(inputs).filter(([name]) => Object.hasOwn(fields, name)));
  return {
    ...record,
    args: record.stable.reduce((args, path) => withValueAt(args, path, undefined), unpackEach(declared)),
  };
}

/** The arguments, in the spelling of what was last applied. */
export function respelled(definition: Definition, { applied, memo }: State, args: ValueMap): ValueMap {
  return definition.respell?.(args, applied, memo) ?? args;
}

export function pathsIn(args: ValueMap, argument: "exclusive" | "reveal"): Path[] {
  const listed = args[argument];
  return Array.isArray(listed) ? listed.map((text) => parsePath(String(text))) : [];
}
