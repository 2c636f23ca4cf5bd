import { Secret } from "@pulumi/policy";
import { asset } from "@pulumi/pulumi";
import { isPacked, unpack } from "../../core/dynamic-host/packing";
import { UNKNOWN } from "../../core/values/unknown";
import type { Remedy } from "../remedies";

/** The engine has a sentinel for each type of unknown value, and the rules know only that of text. */
const OTHER_UNKNOWNS: ReadonlySet<unknown> = new Set([
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "030794c1-ac77-496b-92df-f27374a8bd58",
  "e48ece36-62e2-4504-bad9-02848725956a",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
]);

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isSecret = (value: unknown): value is Secret => value instanceof Secret;
const isFile = (value: unknown): boolean => value instanceof asset.Asset || value instanceof asset.Archive;
const revealed = (value: unknown): unknown => (isSecret(value) ? revealed(value.value) : value);

/** The SDK's proxies throw at an unknown and hide secrets. A descriptor gives the stored value, with no proxy on it. */
const stored = (holder: object, key: string | number): unknown => Object.getOwnPropertyDescriptor(holder, key)?.value;

function contains(value: unknown, test: (value: unknown) => boolean): boolean {
  return test(value) || (isObject(value) && Object.keys(value).some((key) => contains(stored(value, key), test)));
}

function plain(given: unknown): unknown {
  const value = revealed(given);
  if (OTHER_UNKNOWNS.has(value) || isFile(value)) return UNKNOWN;
  if (Array.isArray(value)) return value.map(plain);
  if (!isObject(value)) return value;
  const copy = readProps(value);
  return isPacked(copy) ? unpack(copy) : copy;
}

/** A copy of the SDK's `props` as plain data. The content of an asset or archive counts as unknown. */
export function readProps(props: object): Record<string, unknown> {
  return Object.fromEntries(Object.keys(props).map((key) => [key, plain(stored(props, key))]));
}

/**
 * Edits the SDK's `props` in place, and tells whether anything changed. A value is secret if any of what it replaces
 * was. Nothing is edited that could not be handed back whole: the SDK drops the members of an `AssetArchive`.
 */
export function applyRemedies(props: object, remedies: readonly Remedy[]): boolean {
  if (remedies.length === 0 || contains(props, (value) => value instanceof asset.AssetArchive)) return false;
  for (const { path, value } of remedies) {
    const key = path.at(-1) ?? "";
    const holder = path.slice(0, -1).reduce<object>((outer, step) => revealed(stored(outer, step)) as object, props);
    const old = stored(holder, key);
    if (contains(old, isFile)) return false;
    const next = contains(old, isSecret) ? new Secret(value) : value;
    if (value === undefined) Reflect.deleteProperty(holder, key);
    else Object.defineProperty(holder, key, { value: next, enumerable: true, writable: true, configurable: true });
  }
  return true;
}
