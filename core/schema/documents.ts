import { shortHash } from "../values/hash";
import { keysOf, withKeyOrder } from "../values/key-order";
import { below, child, type Path } from "../values/path";
import { same } from "../values/same";
import { isMap, type Value, type ValueMap } from "../values/value";
import { type Field, type Fields, innerField } from "./field";

const isDocument = ({ shape }: Field): boolean => shape.kind === "map" && shape.fromText !== undefined;

function holdsDocument(field: Field): boolean {
  const { shape } = field;
  if (shape.kind === "leaf") return false;
  return (
    isDocument(field) || (shape.kind === "object" ? Object.values(shape.fields) : [shape.item]).some(holdsDocument)
  );
}

const found = new WeakMap<Fields, readonly string[]>();

/** The inputs and outputs that may hold a document, and so may be large. */
export function documentNames(fields: Fields): readonly string[] {
  let names = found.get(fields);
  if (!names) {
    const own = Object.keys(fields).filter((name) => holdsDocument(fields[name] as Field));
    names = own.length > 0 ? [...own, "revealed"] : own;
    found.set(fields, names);
  }
  return names;
}

/** The order of a secret's keys, without the keys themselves or any value. */
export function secretOutline(value: Value): Value {
  if (Array.isArray(value)) return value.map(secretOutline);
  if (!isMap(value)) return null;
  return Object.fromEntries(keysOf(value).map((key) => [shortHash(key), secretOutline(value[key] as Value)]));
}

/** `value`, with its keys as `written` has them. The place of a key that is ignored is not ours to say. */
function ordered(value: Value, written: Value | undefined, ignored: readonly Path[]): Value {
  if (typeof value !== "object" || value === null) return value;
  // A large document is held too many times over as it is.
  if (written !== undefined && ignored.length === 0 && same(value, written)) return written;
  const isIgnored = (patterns: readonly Path[]): boolean => patterns.some((pattern) => pattern.length === 0);
  if (Array.isArray(value)) return value.map((item, at) => ordered(item, child(written, at), below(ignored, at)));
  const model = isMap(written) && !isIgnored(ignored) ? written : {};
  const names = new Map(Object.keys(value).map((key) => [Object.hasOwn(model, key) ? key : shortHash(key), key]));
  const parts = [...new Set([...keysOf(model), ...names.keys()])].flatMap((name) => {
    const key = names.get(name);
    return key === undefined ? [] : [{ name, key, inside: below(ignored, key) }];
  });
  const entries = parts.map(({ name, key, inside }) => [key, ordered(value[key] as Value, child(model, name), inside)]);
  const placed = parts.filter(({ name, inside }) => Object.hasOwn(model, name) && !isIgnored(inside));
  return withKeyOrder(
    Object.fromEntries(entries),
    placed.map(({ key }) => key),
  );
}

/**
 * The arguments, with the keys of each document in the order that the program wrote. The engine has sorted them.
 * @param written the arguments as they left the class
 */
export function inWrittenOrder(
  root: Field,
  args: ValueMap,
  written: ValueMap = {},
  ignored: readonly Path[] = [],
): ValueMap {
  const entries = Object.entries(args).map(([name, value]) => {
    const field = innerField(root, name);
    return [name, field && holdsDocument(field) ? ordered(value, child(written, name), below(ignored, name)) : value];
  });
  return Object.fromEntries(entries);
}

function isPlainData(value: unknown): boolean {
  if (typeof value !== "object")
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (value === null) return true;
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(isPlainData);
}

/** The values as JSON has them. A document that needs no change is not copied, and so keeps its order too. */
export function asPlainData(fields: Fields, values: object): ValueMap {
  const names = documentNames(fields);
  const kept = Object.entries(values).filter(([name, value]) => names.includes(name) && isPlainData(value));
  const rest = { ...values, ...Object.fromEntries(kept.map(([name]) => [name, null])) };
  return { ...JSON.parse(JSON.stringify(rest)), ...Object.fromEntries(kept) };
}
