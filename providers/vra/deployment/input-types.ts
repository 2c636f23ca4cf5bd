import type { Value, ValueMap } from "../../../kit";
import { InvalidValue, isExactNumber, isMap, mapOf, own, parseJson, parseNumber, same, wrongType } from "../../../kit";

const FLAGS: Readonly<Record<string, boolean>> = { true: true, t: true, 1: true, false: false, f: false, 0: false };

export const propertiesOf = (schema: ValueMap): ValueMap => mapOf(schema.properties);
export const propertyOf = (schema: ValueMap, key: string): ValueMap => mapOf(own(propertiesOf(schema), key));
export const describes = (schema: ValueMap, key: string): boolean => Object.hasOwn(propertiesOf(schema), key);
export const isGroup = ({ $ref }: ValueMap): boolean => $ref !== undefined;
export const holdsToken = (value: Value | undefined): boolean => JSON.stringify(value ?? "").includes("((secret:v");
const typeOf = (schema: ValueMap): Value | undefined => schema.type ?? (isGroup(schema) ? "object" : undefined);

/** Runs `work` for a part of a value, so that a fault in it names that part. */
export function inside<T>(segment: string | number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InvalidValue ? new InvalidValue(error.message, [segment, ...error.within]) : error;
  }
}

function toNumber(value: Value, isWhole: boolean): number {
  const expected = isWhole ? "a whole number" : "a number";
  const given = isExactNumber(value) ? value.$number : value;
  const number = typeof given === "string" ? parseNumber(given.trim()) : given;
  if (typeof number !== "number") throw wrongType(expected, value);
  if (!(isWhole ? Number.isSafeInteger(number) : Number.isFinite(number)))
    throw new InvalidValue(`must be ${expected}${Number.isInteger(number) ? " below 2^53" : ""}`);
  return number + 0;
}

function fromText(value: Value, expected: string): Value {
  if (typeof value !== "string") return value;
  try {
    return parseJson(value.replace(/^\ufeff/, ""));
  } catch (error) {
    throw error instanceof InvalidValue
      ? new InvalidValue(`must be ${expected}, or its JSON text: ${error.message}`)
      : error;
  }
}

function toObject(value: Value, schema: ValueMap, fills: boolean): ValueMap {
  if (!isMap(value) || isExactNumber(value)) throw wrongType("an object", value);
  const defaults = Object.entries(fills && !isGroup(schema) ? propertiesOf(schema) : {}).map(
    ([key, inner]) => [key, mapOf(inner).default ?? null] as const,
  );
  const entries = [...defaults, ...Object.entries(value)].filter(([, inner]) => inner !== null);
  return Object.fromEntries(
    entries.map(([key, inner]) => [key, inside(key, () => convert(inner, propertyOf(schema, key), fills))]),
  );
}

/**
 * The value as its schema's type. Throws `InvalidValue`.
 * @param fills adds the defaults inside objects, as the server may
 */
export function convert(value: Value, schema: ValueMap, fills = false): Value {
  const type =
    typeOf(schema) ?? (Array.isArray(value) ? "array" : isExactNumber(value) ? "number" : isMap(value) && "object");
  // A long run of digits is an id, which rounding would turn into another.
  const isWhole = type === "integer" || (isExactNumber(value) && /^-?\d+$/.test(value.$number));
  if (type === "integer" || type === "number") return toNumber(value, isWhole);
  if (type === "object") return toObject(fromText(value, "an object"), schema, fills);
  if (type === "array") {
    const items = fromText(value, "a list");
    if (!Array.isArray(items)) throw wrongType("a list", items);
    return items.map((item, index) => inside(index, () => convert(item, mapOf(schema.items), fills)));
  }
  if (type !== "string" && type !== "boolean") return value;
  const text = isExactNumber(value) ? value.$number : typeof value === "object" ? undefined : String(value);
  const result = type === "string" ? text : own(FLAGS, text?.trim().toLowerCase() ?? "");
  if (result === undefined) throw wrongType(type === "string" ? "text" : "true or false", value);
  return result;
}

/** The same, but a value that does not fit its type stays as it is. */
export function convertIfItFits(value: Value, schema: ValueMap, fills = false): Value {
  try {
    return convert(value, schema, fills);
  } catch (error) {
    if (error instanceof InvalidValue) return value;
    throw error;
  }
}

/** The form in which two spellings of an input are identical. One that does not fit its type equals only itself. */
export const canonicalInput = (value: Value, schema: ValueMap): Value => convertIfItFits(value, schema, true);

/**
 * The schema, completed by the types that the server's own value has.
 * @param isOpen whether the schema may be silent here: it could not be had, or is that of a property group
 */
export function withLiveTypes(schema: ValueMap, live: Value | undefined, isOpen: boolean): ValueMap {
  const isInnerOpen = isOpen || isGroup(schema);
  const typed = (type: string): ValueMap => (isOpen ? { ...schema, type: typeOf(schema) ?? type } : schema);
  if (Array.isArray(live)) {
    const kinds = live.map((item) => withLiveTypes(mapOf(schema.items), item, isInnerOpen));
    const [items] = kinds;
    return items && kinds.every((kind) => same(kind, items)) ? { ...typed("array"), items } : typed("array");
  }
  if (!isMap(live)) return live === undefined || live === null || holdsToken(live) ? schema : typed(typeof live);
  const known = propertiesOf(schema);
  const members = Object.entries(live)
    .filter(([key]) => isInnerOpen || Object.hasOwn(known, key))
    .map(([key, inner]) => [key, withLiveTypes(mapOf(own(known, key)), inner, isInnerOpen)]);
  return { ...typed("object"), properties: { ...known, ...Object.fromEntries(members) } };
}

function pruned(schema: ValueMap): Record<string, unknown> {
  const properties = Object.entries(propertiesOf(schema)).map(([key, inner]) => {
    const { default: fallback, encrypted, writeOnly } = mapOf(inner);
    return [key, { ...pruned(mapOf(inner)), default: encrypted || writeOnly ? undefined : fallback }];
  });
  return {
    type: typeOf(schema),
    $ref: isGroup(schema) ? "" : undefined,
    items: isMap(schema.items) ? pruned(schema.items) : undefined,
    properties: properties.length > 0 ? Object.fromEntries(properties) : undefined,
  };
}

/** All that comparing needs of an input's schema, as text for the state. */
export function packType(schema: ValueMap): string {
  const type = pruned(schema);
  return type.items || type.properties || isGroup(schema) ? JSON.stringify(type) : String(type.type ?? "");
}

export function unpackType(text: string): ValueMap {
  return text.startsWith("{") ? mapOf(JSON.parse(text)) : text ? { type: text } : {};
}
