// What the connection between the engine and a dynamic provider can carry, and how it marks a secret.

import type { Path, Segment } from "../values/path";
import { isMap, type Value, type ValueMap } from "../values/value";
import { PACKED } from "./packing";

/** The key by which the engine marks a secret, an asset, an archive or a reference to a resource. */
export const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
export const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

/** The engine reads each of these as an unknown value of some type. */
const SENTINELS = new Set([
  "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "030794c1-ac77-496b-92df-f27374a8bd58",
  "e48ece36-62e2-4504-bad9-02848725956a",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
]);

const LONE_SURROGATE = /\p{Surrogate}/u;

export const isSecretMark = (value: unknown): value is ValueMap & { value: Value } =>
  isMap(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE;

export const secretMark = (value: Value): Value =>
  isSecretMark(value) ? value : { [SIGNATURE_KEY]: SECRET_SIGNATURE, value };

/** A copy in which the value at each of the paths is marked secret. */
export function withSecretMarks<T extends Value>(value: T, paths: readonly Path[]): T {
  if (paths.length === 0) return value;
  if (paths.some((path) => path.length === 0) || Array.isArray(value)) return secretMark(value) as T;
  if (!isMap(value)) return value;
  const byKey = new Map<Segment | undefined, Path[]>();
  for (const [key, ...rest] of paths) byKey.get(key)?.push(rest) ?? byKey.set(key, [rest]);
  const entries = Object.entries(value).map(([key, inner]) => [key, withSecretMarks(inner, byKey.get(key) ?? [])]);
  return Object.fromEntries(entries);
}

export function withoutSecretMarks(value: Value): Value {
  if (isSecretMark(value)) return withoutSecretMarks(value.value);
  if (Array.isArray(value)) return value.map(withoutSecretMarks);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutSecretMarks(inner)]));
}

/** The outermost places that are marked secret. */
export function markedPlaces(value: Value, path: Path = []): Path[] {
  if (isSecretMark(value)) return [path];
  if (Array.isArray(value)) return value.some((item) => markedPlaces(item).length > 0) ? [path] : [];
  return isMap(value) ? Object.entries(value).flatMap(([key, inner]) => markedPlaces(inner, [...path, key])) : [];
}

/** Why Pulumi cannot carry this text, if it cannot. */
export function textProblem(text: string): string | undefined {
  return LONE_SURROGATE.test(text) ? "holds half of a surrogate pair, which is not valid Unicode" : undefined;
}

/** Why Pulumi cannot carry a map with this key, if it cannot. */
export function keyProblem(key: string): string | undefined {
  if (key === "__proto__" || key === SIGNATURE_KEY || key === PACKED)
    return `has the key ${key}, which Pulumi cannot carry`;
  return textProblem(key) && `has a key that ${textProblem(key)}`;
}

const escaped = (text: string): string => `$${Buffer.from(text).toString()}`;

/** The value itself if Pulumi can carry it. Otherwise a copy, with `$` before each key or text that it cannot. */
export function sendable(value: Value): Value {
  if (typeof value === "string") return textProblem(value) || SENTINELS.has(value) ? escaped(value) : value;
  if (typeof value !== "object" || value === null) return value;
  let isAsGiven = true;
  const entries = Object.entries(value).map(([key, inner]) => {
    const entry = [keyProblem(key) ? escaped(key) : key, sendable(inner)] as const;
    isAsGiven &&= entry[0] === key && entry[1] === inner;
    return entry;
  });
  if (isAsGiven) return value;
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
