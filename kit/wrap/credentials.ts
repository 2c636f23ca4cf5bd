// Credentials among the arguments, which the provider's outputs hold a copy of for `read` and `delete`.
import { couldBeCredential, namesCredential } from "../../core/values/credential-names";
import { child, type Path, valueAt } from "../../core/values/path";
import { hasUnknown } from "../../core/values/unknown";
import { isMap, type Value, type ValueMap } from "../../core/values/value";

/** Anything shorter turns up inside other text by chance. */
const SHORTEST_PART = 8;

/** By its former text, the text that a credential has now. */
export type Rotations = ReadonlyMap<string, string>;

/** The texts whose names say that they are credentials. */
export function credentialsIn(value: Value, path: Path = []): Path[] {
  if (typeof value === "string") {
    const name = path.findLast((segment) => typeof segment === "string");
    return name !== undefined && namesCredential(name) && couldBeCredential(value) ? [path] : [];
  }
  const parts = Array.isArray(value) ? [...value.entries()] : isMap(value) ? Object.entries(value) : [];
  return parts.flatMap(([segment, inner]) => credentialsIn(inner, [...path, segment]));
}

/** Whether the name is surely that of a login. `objectKey` and `userData` are kept secret too, but are the object's own. */
const namesLogin = (name: string): boolean =>
  namesCredential(name) === "sure" ||
  (namesCredential(name) !== undefined && /auth|cred|pat$|jwt|bearer|cookie/i.test(name));

/** The credentials that can change while the object stays what it is. */
export const loginsIn = (values: ValueMap): Path[] =>
  credentialsIn(values).filter((path) => namesLogin(String(path.findLast((segment) => typeof segment === "string"))));

/** The texts in or below these places that the program has changed. */
export function rotationsIn(places: readonly Path[], applied: ValueMap, args: ValueMap): Rotations {
  const pairs = (from: Value | undefined, to: Value | undefined): [string, string][] => {
    if (typeof from === "string" && typeof to === "string")
      return from === to || !from || hasUnknown(to) ? [] : [[from, to]];
    const parts = Array.isArray(from) ? [...from.entries()] : isMap(from) ? Object.entries(from) : [];
    return parts.flatMap(([segment, inner]) => pairs(inner, child(to, segment)));
  };
  return new Map(places.flatMap((path) => pairs(valueAt(applied, path), valueAt(args, path))));
}

/** A copy with each credential's present text, under whatever name and inside whatever text the provider keeps it. */
export function rotated<T extends Value>(value: T, rotations: Rotations, name = ""): T {
  if (rotations.size === 0) return value;
  if (typeof value === "string") {
    if (value.length < SHORTEST_PART && !namesCredential(name)) return value;
    const [from, to = ""] = [...rotations].find(([old]) => old.length >= SHORTEST_PART && value.includes(old)) ?? [];
    return (rotations.get(value) ?? (from === undefined ? value : value.split(from).join(to))) as T;
  }
  if (Array.isArray(value)) return value.map((item) => rotated(item, rotations, name)) as T;
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, rotated(inner, rotations, key)])) as T;
}

/** Whether this is what servers answer in place of a secret. */
export const isMask = (value: Value | undefined): boolean =>
  typeof value === "string" &&
  /\*{3}|•{3}|^\W*(x{3,}|redacted|hidden|encrypted|secret|masked|filtered)\W*$/i.test(value);
