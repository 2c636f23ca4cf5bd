import { InvalidValue } from "../errors";
import { entriesInOrder, mapInOrder } from "./key-order";
import { checkNesting, checkRepeats, checkSize } from "./limits";
import { isMap, type Value, type ValueMap } from "./value";

/**
 * A number that a double cannot carry through Pulumi: an integer that is not safe, a whole float (`1.0` is not `1` to
 * a server), `Infinity`, `-Infinity` or `NaN`. Every other number is plain, so each has one form.
 */
export type ExactNumber = { $number: string };

/** A number in Python's JSON. */
export const NUMBER_PATTERN = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|-?Infinity|NaN/;

const NUMBER = new RegExp(`^(?:${NUMBER_PATTERN.source})$`);
const TAG_LIKE = /^\$+number$/;

export function isExactNumber(value: unknown): value is ExactNumber {
  if (!isMap(value) || typeof value.$number !== "string") return false;
  return Object.keys(value).length === 1 && NUMBER.test(value.$number);
}

/** The canonical form of a float. A whole one is spelled as Python prints it. */
export function exactFloat(value: number): number | ExactNumber {
  if (!Number.isFinite(value)) return { $number: String(value) };
  if (!Number.isInteger(value)) return value;
  if (Object.is(value, -0)) return { $number: "-0.0" };
  return { $number: Math.abs(value) < 1e16 ? `${value}.0` : value.toExponential() };
}

/** The canonical form of a number that is spelled as in Python's JSON. */
export function exactNumber(text: string): number | ExactNumber {
  const value = Number(text);
  if (!/^-?\d+$/.test(text)) return exactFloat(value);
  return Number.isSafeInteger(value) ? value || 0 : { $number: text };
}

/** A key read from text gains a `$` if it could be taken for the tag, or for an escaped one. */
export function escapeKey(key: string): string {
  return TAG_LIKE.test(key) ? `$${key}` : key;
}

export function unescapeKey(key: string): string {
  return key.startsWith("$$") && TAG_LIKE.test(key) ? key.slice(1) : key;
}

function isPlain(input: object): boolean {
  // Objects from another realm have an Object.prototype of their own.
  const prototype: unknown = Object.getPrototypeOf(input);
  return Array.isArray(input) || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The canonical copy of data that a program gives. Strings pass untouched, and a canonical value stays as it is. */
export function toDocument(input: unknown): Value {
  const path: (string | number)[] = [];
  const open = new Set<object>();
  const seen = new Set<object>();
  let repeats = 0;
  let bytes = 0;

  function refuse(reason: string): never {
    throw new InvalidValue(reason, [...path]);
  }

  function count(text: string): string {
    bytes += Buffer.byteLength(text) || 1;
    checkSize(bytes);
    return text;
  }

  function member(step: string | number, item: unknown): Value {
    path.push(step);
    count(typeof step === "string" ? step : "");
    if (step === "__proto__") refuse("Pulumi cannot carry a key of this name; rename it");
    if (step === "$number") {
      refuse('this key tags an exact number: give it alone, with digits as text, or write "$$number" to mean the key');
    }
    const value = convert(item);
    path.pop();
    return value;
  }

  function collection(source: object): Value {
    if (open.has(source)) refuse("the value contains itself; remove the circular reference");
    checkNesting(path.length + 1);
    if (seen.has(source)) {
      repeats += Object.keys(source).length;
      checkRepeats(repeats);
    }
    seen.add(source);
    open.add(source);
    const value = Array.isArray(source) ? list(source) : map(source);
    open.delete(source);
    return value;
  }

  function list(source: unknown[]): Value[] {
    checkSize(source.length);
    return Array.from(source, (item, index) => member(index, item ?? null));
  }

  function map(source: object): ValueMap {
    const entries = entriesInOrder(source as Record<string, unknown>).filter(([, item]) => item !== undefined);
    return mapInOrder(entries.map(([key, item]) => [key, member(key, item)]));
  }

  function convert(item: unknown): Value {
    if (item === null || typeof item === "boolean") return item;
    if (typeof item === "string") return count(item);
    if (typeof item === "number" || typeof item === "bigint") return exactNumber(String(item));
    if (typeof item !== "object") return refuse(`expected plain data, found a value of type ${typeof item}`);
    if (item instanceof Date) return refuse("a Date is not plain data; give it as text, such as date.toISOString()");
    if (!isPlain(item)) return refuse("a Map, Set or other class instance is not plain data; give an object or array");
    return isExactNumber(item) ? exactNumber(count(item.$number)) : collection(item);
  }

  return convert(input);
}
