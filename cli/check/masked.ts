import { isSecretMark, SIGNATURE_KEY } from "../../core/dynamic-host/wire";
import { child, type Path } from "../../core/values/path";
import { hasUnknown, UNKNOWN } from "../../core/values/unknown";
import { isMap, type Value } from "../../core/values/value";

export const SECRET = "[secret]";

export const isMarked = (value: Value | undefined): boolean => isMap(value) && Object.hasOwn(value, SIGNATURE_KEY);

/** The engine also blanks a config secret where it finds one inside plain text. */
export function isSecret(value: Value | undefined): boolean {
  return typeof value === "string" ? value.includes(SECRET) : isSecretMark(value);
}

export function hasSecret(value: Value | undefined): boolean {
  return isSecret(value) || (typeof value === "object" && value !== null && Object.values(value).some(hasSecret));
}

/** Whether the place holds a secret, or lies inside one. */
export function touchesSecret(value: Value | undefined, [first, ...rest]: Path): boolean {
  return first === undefined ? hasSecret(value) : isSecret(value) || touchesSecret(child(value, first), rest);
}

/** A value that holds no secret, with words in place of the engine's sentinel. */
export function readable(value: Value | undefined): Value | undefined {
  return hasUnknown(value) ? JSON.parse(JSON.stringify(value).replaceAll(UNKNOWN, "[unknown]")) : value;
}
