// JSON for our own use, from which a value comes back with its keys in order.
import { exactFloat } from "./exact";
import { keysOf, pinnedKey, unpinKeys } from "./key-order";
import { isMap, type Value } from "./value";

interface Options {
  /** Gives the same text for any order of keys. */
  readonly isSorted?: boolean;
  /** The data for an object that stands for some. */
  readonly resolve?: (value: unknown) => unknown;
}

export function stringifyInOrder(data: unknown, { isSorted, resolve }: Options = {}): string {
  const spell = (key: string): string => (isSorted && !key.startsWith("\0") ? key : pinnedKey(key));
  const plain = (value: unknown): unknown => {
    if (typeof value === "number" && !Number.isFinite(value)) return exactFloat(value);
    if (Array.isArray(value)) return resolve ? value.map(resolve) : value;
    if (!isMap(value)) return value;
    const keys = isSorted ? Object.keys(value).sort() : keysOf(value);
    return Object.fromEntries(keys.map((key) => [spell(key), resolve ? resolve(value[key]) : value[key]]));
  };
  return JSON.stringify(data, (_, value) => plain(value));
}

export function parseInOrder(text: string): Value {
  const value = JSON.parse(text);
  return text.includes('"\\u0000') ? unpinKeys(value) : value;
}
