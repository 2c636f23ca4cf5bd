import { lazy } from "../lazy";
import { isMap, own, type Value } from "./value";

const deepEqual = lazy(() => require("deep-equal") as typeof import("deep-equal"));

/** Whether two canonical values are one. The walk is our own, since deep-equal is slow on anything but leaves. */
export function same(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (a === undefined || b === undefined) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => same(item, b[i]));
  if (isMap(a)) {
    const keys = Object.keys(a);
    return isMap(b) && keys.length === Object.keys(b).length && keys.every((key) => same(a[key], own(b, key)));
  }
  return typeof b !== "object" && deepEqual()(a, b, { strict: true });
}
