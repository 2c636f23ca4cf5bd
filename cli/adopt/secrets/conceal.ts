import { type Field, innerField } from "../../../core/schema/field";
import { couldBeCredential, namesCredential } from "../../../core/values/credential-names";
import { mapOf } from "../../../core/values/map-of";
import { isMap, type Value, type ValueMap } from "../../../core/values/value";
import { type Found, SECRET } from "../types";
import { pairedCredentials, scalarText } from "./entries";
import type { KnownSecrets } from "./known";

/** Says that a value holds a secret which cannot be replaced where it stands, so that the enclosing argument must be. */
const ENCLOSING = Symbol();

/** The arguments, with `SECRET` for each smallest part that holds a secret and can come from config. */
export function concealArguments(root: Field, args: ValueMap, secrets: KnownSecrets): ValueMap {
  /**
   * @param field absent inside a value of any type, where only a string can be replaced, since config is text
   * @param isNamed whether a key above it names a credential
   */
  function conceal(field: Field | undefined, value: Value, isNamed: boolean): Value | typeof ENCLOSING {
    const whole = field ? SECRET : ENCLOSING;
    const text = scalarText(value);
    if (text !== undefined) {
      const isCredential = isNamed && couldBeCredential(text);
      if (typeof value === "string") return isCredential || secrets.isSecret(text) ? SECRET : value;
      return isCredential || secrets.occurIn(text) ? whole : value;
    }
    if (typeof value !== "object" || value === null) return value;

    const hasOwnKeys = isMap(value) && field?.shape.kind !== "object";
    const paired = pairedCredentials(mapOf(value));
    const entries: [string, Value][] = [];
    for (const [key, inner] of Object.entries(value)) {
      if (hasOwnKeys && secrets.occurIn(key)) return whole;
      const isNamedHere = paired.has(key) || (hasOwnKeys && namesCredential(key) !== undefined);
      const concealed = conceal(
        field && !hasOwnKeys ? innerField(field, key) : undefined,
        inner,
        isNamed || isNamedHere,
      );
      if (concealed === ENCLOSING) return whole;
      entries.push([key, concealed]);
    }
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  return conceal(root, args, false) as ValueMap;
}

/** An object whose name holds a secret, as a `for_each` key may, is described by its type and its id or place. */
export function concealName(found: Found, index: number, secrets: KnownSecrets): Found {
  if (!secrets.occurIn(found.name)) return found;
  const id = scalarText(found.id);
  const which = id && !secrets.occurIn(id) ? `with the id ${id}` : `that is object ${index + 1} in the state`;
  return { ...found, name: `unnamed-${index + 1}`, address: `the ${found.type} ${which}`, hasSecretName: true };
}
