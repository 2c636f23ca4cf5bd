import { type Field, innerField } from "../schema/field";
import { type Path, parsePath, type Segment, valueAt, withValueAt } from "../values/path";
import { isMap, type Value, type ValueMap } from "../values/value";
import type { Definition } from "./definition";
import { META } from "./request";
import type { State } from "./state";

/** A value that the server fills in and that rides among the inputs, so that a preview still knows it. */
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

/** The inputs to store: the arguments, the addresses that ride along, and the resource's key. */
export function packInputs(
  definition: Definition,
  args: ValueMap,
  { key, learned }: Pick<State, "key" | "learned">,
  addressValue: (address: Address) => Value | undefined,
): ValueMap {
  let inputs = args;
  const riding: Path[] = [];
  for (const address of addressesOf(definition, args)) {
    const value = addressValue(address);
    if (value === undefined) continue;
    inputs = withValueAt(inputs, address.path, value);
    if (Object.hasOwn(definition.fields, address.path[0] ?? "")) riding.push(address.path);
  }
  const lists = learned?.length ? [riding, learned] : riding.length > 0 ? [riding] : [];
  return { ...inputs, [META]: [key, ...lists.map((paths) => JSON.stringify(paths))].join("\t") };
}

export interface Inputs {
  readonly args: ValueMap;
  readonly key: string | undefined;
  /** The places inside arguments that the program did not declare. */
  readonly riding: readonly Path[];
  readonly learned: readonly Path[];
}

export function unpackInputs({ fields }: Definition, inputs: ValueMap): Inputs {
  const [key, ...lists] = /^[\w-]+(?:\t.*)?$/s.exec(String(inputs[META] ?? ""))?.[0].split("\t") ?? [];
  const [riding = [], learned = []] = lists.map((text) => JSON.parse(text) as Path[]);
  const declared = Object.fromEntries(Object.entries(inputs).filter(([name]) => Object.hasOwn(fields, name)));
  return { key, riding, learned, args: riding.reduce((args, path) => withValueAt(args, path, undefined), declared) };
}

/** The inputs, in the spelling of what was last applied. */
export function inputsAgainst(definition: Definition, { applied, memo }: State, inputs: ValueMap): Inputs {
  const unpacked = unpackInputs(definition, inputs);
  return { ...unpacked, args: definition.respell?.(unpacked.args, applied, memo) ?? unpacked.args };
}

export function pathsIn(args: ValueMap, argument: "exclusive" | "reveal"): Path[] {
  const listed = args[argument];
  return Array.isArray(listed) ? listed.map((text) => parsePath(String(text))) : [];
}
