import type { Value, ValueMap } from "../../../kit";
import { formatPath, hasUnknown, InvalidValue, isMap, mapOf, nearest, own, SteadyError, same } from "../../../kit";
import { canonicalInput, convert, describes, inside, isGroup, propertiesOf, propertyOf } from "./input-types";

function allowedBy(schema: ValueMap): Value[] | undefined {
  if (schema.$dynamicEnum !== undefined || schema.$data !== undefined) return undefined;
  const choices = Array.isArray(schema.oneOf) ? schema.oneOf.map((choice) => mapOf(choice).const) : schema.enum;
  const values = Array.isArray(choices) ? choices : [];
  return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
}

function checkBounds(value: Value, schema: ValueMap): void {
  const [size, least, most, verb, unit] =
    typeof value === "number"
      ? [value, schema.minimum, schema.maximum, "be", ""]
      : typeof value === "string"
        ? [[...value].length, schema.minLength, schema.maxLength, "have", " characters"]
        : [Array.isArray(value) ? value.length : Number.NaN, schema.minItems, schema.maxItems, "have", " members"];
  if (typeof least === "number" && size < least) throw new InvalidValue(`must ${verb} at least ${least}${unit}`);
  if (typeof most === "number" && size > most) throw new InvalidValue(`must ${verb} at most ${most}${unit}`);
}

function check(value: Value, schema: ValueMap): void {
  const isValue = (other: Value): boolean => same(canonicalInput(other, schema), canonicalInput(value, schema));
  const allowed = allowedBy(schema);
  if (allowed && !allowed.some(isValue))
    throw new InvalidValue(`must be one of ${allowed.map((choice) => JSON.stringify(choice)).join(", ")}`);
  checkBounds(value, schema);
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) inside(index, () => check(item, mapOf(schema.items)));
  if (!isMap(value)) return;
  for (const [key, inner] of Object.entries(value)) inside(key, () => check(inner, propertyOf(schema, key)));
}

/** Whether the server may give the input a value that its schema does not tell. */
export const isFilledByServer = (schema: ValueMap): boolean => isGroup(schema) || schema.$dynamicDefault !== undefined;

/** A server need not publish a schema. It is then the only judge of the inputs. */
export const takesInput = (schema: ValueMap, key: string): boolean =>
  Object.keys(schema).length === 0 || describes(schema, key);

function typed(key: string, value: Value, schema: ValueMap): Value {
  if (!takesInput(schema, key)) {
    const known = Object.keys(propertiesOf(schema));
    const offer = `${known.join(", ") || "none"}${nearest(key, known)}`;
    throw new InvalidValue(`is not an input of the template, which has ${offer}`);
  }
  if (hasUnknown(value)) return value;
  const result = convert(value, propertyOf(schema, key));
  check(result, propertyOf(schema, key));
  return result;
}

/**
 * The inputs to send, each as its schema's type. Throws with every problem, and quotes no value.
 * @param keeps whether the deployment already has an input, and keeps it
 */
export function checkedInputs(given: ValueMap, schema: ValueMap, keeps?: (key: string) => boolean): ValueMap {
  const problems: string[] = [];
  const entries = Object.entries(given).map(([key, value]) => {
    try {
      return [key, typed(key, value, schema)];
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      problems.push(`${formatPath(["inputs", key, ...error.within])}: ${error.message}`);
      return [key, value];
    }
  });
  for (const key of Array.isArray(schema.required) ? schema.required.map(String) : []) {
    const input = propertyOf(schema, key);
    if ((own(given, key) ?? input.default) === undefined && !keeps?.(key) && !isFilledByServer(input))
      problems.push(`${formatPath(["inputs", key])}: is required by the template`);
  }
  if (problems.length > 0) throw new SteadyError(problems.join("\n"));
  return Object.fromEntries(entries);
}

/** Any member of a property group may be, unless the schema lists them. */
export function isEncrypted(schema: ValueMap): boolean {
  if (schema.encrypted === true || schema.writeOnly === true || (isGroup(schema) && !schema.properties)) return true;
  return [schema.items, ...Object.values(propertiesOf(schema))].some((inner) => isMap(inner) && isEncrypted(inner));
}
