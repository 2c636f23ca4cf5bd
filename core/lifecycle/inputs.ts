import { decodeInputRecord, encodeInputRecord, type InputRecord } from "../dynamic-host/codec";
import { type Field, innerField } from "../schema/field";
import { type Path, parsePath, type Segment, valueAt, withValueAt } from "../values/path";
import { isMap, type Value, type ValueMap } from "../values/value";
import type { Definition } from "./definition";
import type { State } from "./state";

/** A value that the server fills in and that is kept among the inputs, so that a preview still knows it. */
export interface Address {
  readonly path: Path;
  /** The arguments that bear on it. */
  readonly bearing: readonly string[];
}

function undeclaredAddresses(field: Field, value: Value | undefined, path: Path): Address[] {
  const { shape, options } = field;
  if (value === undefined) return options.stable ? [{ path, bearing: options.stable }] : [];
  const segments: Segment[] =
    shape.kind === "object" && isMap(value) ? Object.keys(shape.fields) : Array.isArray(value) ? [...value.keys()] : [];
  return segments.flatMap((segment) => {
    const inner = innerField(field, segment);
    return inner ? undeclaredAddresses(inner, valueAt(value, [segment]), [...path, segment]) : [];
  });
}

export function addressesOf({ root, outputs }: Definition, args: ValueMap): Address[] {
  const computed = Object.entries(outputs).flatMap(([name, { stable }]) =>
    stable ? [{ path: [name], bearing: stable }] : [],
  );
  return [...computed, ...undeclaredAddresses(root, args, [])];
}

/** The inputs to store: the arguments, the addresses, and the resource's key. */
export function packInputs(
  definition: Definition,
  args: ValueMap,
  { key, learned = [] }: Pick<State, "key" | "learned">,
  addressValue: (address: Address) => Value | undefined,
): ValueMap {
  let inputs = args;
  const stable: Path[] = [];
  for (const address of addressesOf(definition, args)) {
    const value = addressValue(address);
    if (value === undefined) continue;
    inputs = withValueAt(inputs, address.path, value);
    stable.push(address.path);
  }
  return { ...inputs, ...encodeInputRecord({ key, stable, learned }) };
}

export interface Inputs extends InputRecord {
  readonly args: ValueMap;
}

export function unpackInputs({ fields }: Pick<Definition, "fields">, inputs: ValueMap): Inputs {
  const record = decodeInputRecord(inputs);
  const declared = Object.fromEntries(Object.entries(inputs).filter(([name]) => Object.hasOwn(fields, name)));
  return { ...record, args: record.stable.reduce((args, path) => withValueAt(args, path, undefined), declared) };
}

/** The arguments, in the spelling of what was last applied. */
export function respelled(definition: Definition, { applied, memo }: State, args: ValueMap): ValueMap {
  return definition.respell?.(args, applied, memo) ?? args;
}

export function pathsIn(args: ValueMap, argument: "exclusive" | "reveal"): Path[] {
  const listed = args[argument];
  return Array.isArray(listed) ? listed.map((text) => parsePath(String(text))) : [];
}
