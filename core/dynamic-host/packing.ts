// The engine spends seconds on each megabyte of a tree, and next to nothing on a string. So a large value travels, and
// is stored, as JSON text under one key.
import { entriesInOrder, mapInOrder } from "../values/key-order";
import { parseInOrder, stringifyInOrder } from "../values/ordered-json";
import { child } from "../values/path";
import { same } from "../values/same";
import { isMap, type Value, type ValueMap } from "../values/value";

export const PACKED = "pulumi-steady:json";

/** Up to here a tree costs the engine about a tenth of a second. */
const MOST_VALUES_IN_TREE = 1000;

export const isPacked = (value: unknown): value is ValueMap & { [PACKED]: string } =>
  isMap(value) && typeof value[PACKED] === "string";

export function isLarge(data: unknown, isOpaque: (value: object) => boolean = () => false): boolean {
  let left = MOST_VALUES_IN_TREE;
  const overflows = (value: unknown): boolean =>
    typeof value === "object" &&
    value !== null &&
    !isOpaque(value) &&
    Object.values(value).some((inner) => --left < 0 || overflows(inner));
  return overflows(data);
}

/**
 * The documents that may be packed. Release 0.1.0 stored a tree however large, and the engine would show another form as
 * a difference. So such a tree stays one until its value changes.
 */
export const packable = (documents: readonly string[], stored: ValueMap, values: ValueMap): string[] =>
  documents.filter((name) => isPacked(stored[name]) || !same(stored[name], values[name]));

/** Its keys are sorted, as the engine sorts those of a tree, so that one value has one text. */
export const packSorted = (value: Value): ValueMap => ({ [PACKED]: stringifyInOrder(value, { isSorted: true }) });

/** A resource's inputs and outputs mostly hold one text, which the calls about it read again and again. */
let last: { text: string; value: Value } | undefined;

function parsed(text: string): Value {
  if (last?.text !== text) {
    last = undefined;
    const value = parseInOrder(text);
    last = { text, value: text.includes(PACKED) ? unpackAll(value) : value };
  }
  return last.value;
}

/** The value that was packed, with the keys that a transform or `ignoreChanges` has put beside its text. */
export function unpack(value: Value): Value {
  if (!isPacked(value)) return value;
  const { [PACKED]: text, ...beside } = value;
  const inner = parsed(text);
  return isMap(inner) && Object.keys(beside).length > 0 ? { ...inner, ...beside } : inner;
}

/** For inputs or outputs as the provider returns them, where only a whole property is packed. */
export const unpackEach = (values: ValueMap): ValueMap =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, unpack(value)]));

/** `base`, with `take` of each packed value of `carrier` in its place. It is copied only on the way to those. */
function withPacked(base: Value, carrier: Value, take: (packed: { [PACKED]: string }) => Value): Value {
  if (isPacked(carrier)) return take(carrier);
  if (typeof base !== "object" || base === null || typeof carrier !== "object") return base;
  let isAsGiven = true;
  const entries = entriesInOrder(base as ValueMap).map(([key, inner]) => {
    const value = withPacked(inner, child(carrier, Array.isArray(base) ? Number(key) : key) ?? null, take);
    isAsGiven &&= value === inner;
    return [key, value] as const;
  });
  if (isAsGiven) return base;
  return Array.isArray(base) ? entries.map(([, value]) => value) : mapInOrder(entries);
}

/** For what a program gives, where an output inside an argument may be packed by itself. */
export const unpackAll = <T extends Value>(value: T): T => withPacked(value, value, unpack) as T;

/** The arguments as they left the class. Its request leaves out what is packed among the inputs. */
export const asSent = (sent: ValueMap, inputs: ValueMap): ValueMap =>
  withPacked(sent, inputs, (packed) => parsed(packed[PACKED])) as ValueMap;
