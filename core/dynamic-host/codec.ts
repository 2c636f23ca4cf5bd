// The three things that `__steady` holds: a request on its way to the provider, a record among the stored inputs,
// and the state among the outputs. Nothing else reads or writes it.

import { SteadyError } from "../errors";
import type { Refreshed, State } from "../lifecycle/state";
import { mapOf } from "../values/map-of";
import { parseInOrder, stringifyInOrder } from "../values/ordered-json";
import { child, type Path } from "../values/path";
import { same } from "../values/same";
import { isMap, type Value, type ValueMap } from "../values/value";
import { tokenIn } from "./loader";
import { isLarge, packSorted, unpackEach } from "./packing";
import type { Request } from "./request";
import { secretMark, sendable, withSecretMarks } from "./wire";

/** The input and output under which this library keeps its own data. Pulumi's display hides it. */
export const META = "__steady";

/** The inputs or outputs without those that this library and the dynamic host add. */
export function withoutInternals({ [META]: _meta, __provider: _provider, ...values }: ValueMap): ValueMap {
  return values;
}

export const encodeRequest = (request: Request): string => stringifyInOrder(request);

/** Nothing if the values are stored outputs. */
export function decodeRequest(values: ValueMap): Request | undefined {
  const text = values[META];
  return typeof text === "string" && text.startsWith('{"urn"') ? (parseInOrder(text) as unknown as Request) : undefined;
}

export interface InputRecord {
  readonly key: string | undefined;
  /** The places in which release 0.1.0 kept a stable output, which the program did not declare. */
  readonly stable: readonly Path[];
  readonly learned: readonly Path[];
  /** On its way from `read` to the class, by way of `check`. */
  readonly refreshed?: { readonly parts: Refreshed; readonly isChecked?: true } | undefined;
}

/** It is secret while it holds what a refresh found. */
export function encodeInputRecord({ key, stable = [], learned = [], refreshed }: Partial<InputRecord>): ValueMap {
  const parts = [stable, learned, refreshed];
  const kept = parts.slice(0, parts.findLastIndex((part) => !isEmpty(part)) + 1);
  const text = [key, ...kept.map((part) => JSON.stringify(part))].join("\t");
  return { [META]: refreshed ? secretMark(text) : text };
}

export function decodeInputRecord(inputs: ValueMap): InputRecord {
  const [key, ...parts] = /^[\w-]+(?:\t.*)?$/s.exec(String(inputs[META] ?? ""))?.[0].split("\t") ?? [];
  const [stable = [], learned = [], refreshed] = parts.map((text) => JSON.parse(text));
  return { key, stable, learned, refreshed };
}

/** Whether an output `__steady` is the state, rather than a preview's copy of the input. */
export const isStoredState = (text: unknown): text is string => typeof text === "string" && text.startsWith('{"v"');

const FORMAT = 2;

/** The stored name of each part. The engine rewrites all state around every write, so its size sets the speed. */
const STORED = {
  id: "i",
  key: "k",
  server: "h",
  kind: "c",
  names: "n",
  memo: "m",
  secrets: "s",
  learned: "l",
  unchecked: "w",
  echoes: "o",
  deleteTimeout: "t",
  retention: "d",
  importedAs: "p",
  replaces: "r",
  incomplete: "f",
  unsettled: "u",
  isUndecided: "z",
  failedToBuild: "b",
  external: "x",
  mayHoldStableInputs: "g",
} as const satisfies Partial<Record<keyof State, string>>;

const SAME_AS_OUTPUT = 1;
const LITERAL = 0;
const LIST = 1;
const MAP = 2;

/** Describes `applied` by reference to `output`, so that a value in both is stored once. */
function against(applied: Value, output: Value | undefined): Value {
  if (same(applied, output)) return SAME_AS_OUTPUT;
  if (Array.isArray(applied) && Array.isArray(output))
    return [LIST, ...applied.map((item, i) => against(item, output[i]))];
  if (!isMap(applied) || !isMap(output)) return [LITERAL, applied];
  const entries = Object.entries(applied).map(([key, value]) => [key, against(value, child(output, key))] as const);
  // Each quotation mark is stored escaped and then in base 64, so plain keys are cheaper as words of one text.
  const isWord = ([key, described]: (typeof entries)[number]): boolean =>
    described === SAME_AS_OUTPUT && /^\w+$/.test(key);
  const words = entries.filter(isWord).map(([key]) => key);
  if (words.length < 2) return Object.fromEntries(entries);
  const others = entries.filter((entry) => !isWord(entry));
  return [MAP, words.join(" "), ...(others.length > 0 ? [Object.fromEntries(others)] : [])];
}

function restore(described: Value, output: Value | undefined): Value {
  if (isMap(described)) {
    return Object.fromEntries(
      Object.entries(described).map(([key, inner]) => [key, restore(inner, child(output, key))]),
    );
  }
  if (!Array.isArray(described)) return output ?? null;
  const [form, ...rest] = described;
  if (form === MAP) {
    const words = String(rest[0]).split(" ");
    return restore({ ...Object.fromEntries(words.map((key) => [key, SAME_AS_OUTPUT])), ...mapOf(rest[1]) }, output);
  }
  return form === LITERAL ? (rest[0] ?? null) : rest.map((inner, index) => restore(inner, child(output, index)));
}

const isEmpty = (value: unknown): boolean => !value || (typeof value === "object" && Object.keys(value).length === 0);

/** With their secrets marked, and each large document packed. That is secret as a whole if any part of it is. */
export function markAndPack(values: ValueMap, secrets: readonly Path[], documents: readonly string[]): ValueMap {
  const large = documents.filter((name) => isLarge(values[name]));
  const packed = Object.fromEntries(large.map((name) => [name, packSorted(values[name] as Value)]));
  const paths = secrets.map((path) => (large.includes(String(path[0])) ? path.slice(0, 1) : path));
  return withSecretMarks({ ...values, ...packed }, paths);
}

/**
 * Values as the engine can take them. A key that had to be escaped is no longer where a path says, so such a value is
 * secret as a whole if any part of it is.
 */
export function encodeValues(values: ValueMap, secrets: readonly Path[], documents: readonly string[]): ValueMap {
  const carried = sendable(values) as ValueMap;
  const paths = secrets.map((path) =>
    child(carried, path[0] ?? "") === child(values, path[0] ?? "") ? path : path.slice(0, 1),
  );
  return markAndPack(carried, paths, documents);
}

/** The outputs to hand to the engine. Our own record holds declared values and others' names, so it is always secret. */
export function encodeState(state: State, secrets: readonly Path[], documents: readonly string[] = []): ValueMap {
  const { outputs, applied } = state;
  const exact = Object.fromEntries(Object.entries(outputs).filter(([, value]) => sendable(value) !== value));
  const parts = [...Object.entries(STORED).map(([part, name]) => [name, state[part as keyof State]]), ["e", exact]];
  const record = {
    v: FORMAT,
    ...Object.fromEntries(parts.filter(([, value]) => !isEmpty(value))),
    a: against(applied, outputs),
  };
  return { ...encodeValues(outputs, secrets, documents), [META]: secretMark(JSON.stringify(record)) };
}

/** Format 1 did not record that a Cloud Avenue VM is a Cloud Director VM, and kept stable outputs among the inputs. */
function fromFormat1(record: ValueMap, token: string | undefined): ValueMap {
  return { ...record, v: 2, g: true, ...(token === "cloudavenue:Vm" && { c: "vcd:Vm" }) };
}

export function decodeState(stored: ValueMap): State {
  const text = stored[META];
  const given = typeof text === "string" ? (JSON.parse(text) as ValueMap) : {};
  const record = given.v === 1 ? fromFormat1(given, tokenIn(stored)) : given;
  if (record.v !== FORMAT) {
    throw new SteadyError(
      typeof record.v === "number"
        ? `A newer release of pulumi-steady wrote this resource's state (format ${record.v}). Install that release again.`
        : `This resource's state lacks ${META}. Restore the state, or remove the resource from it and import it again.`,
    );
  }
  const parts = Object.entries(STORED).flatMap(([part, name]) => (name in record ? [[part, record[name]]] : []));
  const outputs = { ...unpackEach(withoutInternals(stored)), ...(record.e as ValueMap | undefined) };
  const applied = restore(record.a ?? {}, outputs);
  return { names: {}, memo: {}, secrets: [], ...Object.fromEntries(parts), outputs, applied };
}
