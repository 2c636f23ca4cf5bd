import { child, type Path } from "../../core/values/path";
import { hasUnknown, UNKNOWN } from "../../core/values/unknown";
import { isMap, type Value, type ValueMap } from "../../core/values/value";

const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

export const isSecret = (value: unknown): value is { value: Value } & ValueMap =>
  isMap(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE;
const secretOf = (value: Value): Value => (isSecret(value) ? value : { [SIGNATURE_KEY]: SECRET_SIGNATURE, value });

function holdsSecret(value: Value): boolean {
  return isSecret(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsSecret));
}

/** A copy with its keys in order, as the engine sends a map. */
function mapSorted<T, U>(map: Readonly<Record<string, T>>, convert: (inner: T) => U): Record<string, U> {
  return Object.fromEntries(
    Object.keys(map)
      .sort()
      .map((key) => [key, convert(map[key] as T)]),
  );
}

/** A copy in which `replace` stands for each outermost secret. */
export function mapSecrets(value: Value, replace: (inner: Value) => unknown): unknown {
  if (isSecret(value)) return replace(value.value);
  if (Array.isArray(value)) return value.map((item) => mapSecrets(item, replace));
  if (!isMap(value)) return value;
  return mapSorted(value, (inner) => mapSecrets(inner, replace));
}

/** As a provider receives it: in clear, with no mark. */
export function inClear<T extends Value>(value: T): T {
  return mapSecrets(value, inClear) as T;
}

/** As a backend holds it, with a placeholder for each ciphertext. */
export const sealed = (value: Value): unknown => mapSecrets(value, () => ({ ciphertext: "[secret]" }));

/** Outside a preview the engine sends a provider no unknown: it leaves the key or the item out. */
export function withoutUnknowns<T extends Value>(value: T): T {
  if (!hasUnknown(value)) return value;
  const isKnown = (inner: Value): boolean => inner !== UNKNOWN;
  if (Array.isArray(value)) return value.filter(isKnown).map(withoutUnknowns) as T;
  const entries = Object.entries(value as ValueMap).filter(([, inner]) => isKnown(inner));
  return Object.fromEntries(entries.map(([key, inner]) => [key, withoutUnknowns(inner)])) as T;
}

/** What the engine makes of a provider's result. */
export function fromProvider(value: unknown): Value {
  if (value === null || ["string", "number", "boolean"].includes(typeof value)) return value as Value;
  if (typeof value !== "object" || Buffer.isBuffer(value)) throw new Error("Unexpected struct type.");
  if (Array.isArray(value)) return value.map(fromProvider);
  return mapSorted(value as Record<string, unknown>, fromProvider);
}

/** Marks what was secret under the same key in `like`. A list that held a secret becomes secret as a whole. */
export function remark(result: ValueMap, like: ValueMap): ValueMap {
  const entries = Object.entries(result).map(([key, value]) => {
    const model = child(like, key);
    if (model === undefined || isSecret(value)) return [key, value];
    if (isMap(model) && !isSecret(model) && isMap(value)) return [key, remark(value, model)];
    return [key, holdsSecret(model) ? secretOf(value) : value];
  });
  return Object.fromEntries(entries);
}

export function withSecretKeys(values: ValueMap, keys: readonly string[]): ValueMap {
  return remark(values, Object.fromEntries(keys.map((key) => [key, secretOf(null)])));
}

/** `ignoreChanges`: the place as it is in `old`. A path whose parent only one side has changes nothing. */
export function resetPath(path: Path, old: Value | undefined, next: Value | undefined): Value | undefined {
  const [segment, ...rest] = path;
  if (segment === undefined) return old;
  if (isSecret(next)) return secretOf(resetPath(path, isSecret(old) ? inClear(old) : old, next.value) ?? null);
  if (isSecret(old)) {
    const inner = inClear(old.value);
    return resetPath(path, isMap(inner) ? withSecretKeys(inner, Object.keys(inner)) : inner, next);
  }
  if (Array.isArray(old) && Array.isArray(next)) {
    return next.map((item, i) => (segment === "*" || segment === i ? (resetPath(rest, old[i], item) ?? item) : item));
  }
  if (!isMap(old) || !isMap(next)) return next;
  const keys = segment === "*" ? Object.keys({ ...old, ...next }) : [String(segment)];
  const reset = Object.fromEntries(keys.map((key) => [key, resetPath(rest, child(old, key), child(next, key))]));
  const entries = Object.entries({ ...next, ...reset }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as ValueMap;
}
