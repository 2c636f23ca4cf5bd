// Which key stands where after an edit.
import { isExactNumber } from "../exact";
import { keysOf, mapInOrder, placedKeys } from "../key-order";
import { mapOf } from "../map-of";
import { child } from "../path";
import { isMap, own, type Value, type ValueMap } from "../value";

export const isMapping = (value: unknown): value is ValueMap => isMap(value) && !isExactNumber(value);

/**
 * Our keys take the places that our keys had, in the declared order. A new one goes before the next that was there, or
 * else at the end. Others' keys stay where they were.
 */
function arrangeKeys(target: ValueMap, ours: readonly string[], live: ValueMap): string[] {
  const isOurs = new Set(ours);
  const kept = keysOf(live).filter((key) => Object.hasOwn(target, key));
  const keys: string[] = [];
  let next = 0;
  for (const key of kept) {
    if (!isOurs.has(key)) keys.push(key);
    else
      do keys.push(ours[next] as string);
      while (!Object.hasOwn(live, ours[next++] as string));
  }
  return [...new Set([...keys, ...ours.slice(next), ...keysOf(target)])];
}

/** The keys that are ours to place. */
export const ourKeys = (target: ValueMap, declared: Value | undefined): string[] =>
  isMap(declared) ? placedKeys(declared).filter((key) => Object.hasOwn(target, key)) : [];

/** `target`, with every map in the order that it is to have on the server. */
export function arranged(target: Value, declared: Value | undefined, live: Value | undefined): Value {
  if (!Array.isArray(target) && !isMapping(target)) return target;
  const copy = Array.isArray(target)
    ? target.map((item, at) => arranged(item, child(declared, at), child(live, at)))
    : arrangedMap(target, declared, live);
  // Most of a large document does not change, and need not be held once more.
  return sameInOrder(copy, live) ? (live as Value) : copy;
}

function arrangedMap(target: ValueMap, declared: Value | undefined, live: Value | undefined): ValueMap {
  const ours = ourKeys(target, declared);
  const isOurs = new Set(ours);
  const before = mapOf(live);
  return mapInOrder(
    arrangeKeys(target, ours, before).map((key) => [
      key,
      arranged(target[key] as Value, isOurs.has(key) ? child(declared, key) : undefined, own(before, key)),
    ]),
  );
}

/** Whether two values are one, and have their keys in one order too. */
export function sameInOrder(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((x, at) => sameInOrder(x, b[at]));
  if (!isMap(a) || !isMap(b)) return false;
  const [keys, others] = [keysOf(a), keysOf(b)];
  return keys.length === others.length && keys.every((key, at) => key === others[at] && sameInOrder(a[key], b[key]));
}
