// A template refers to a property group by `$ref`. Its members and their defaults change without a new version, and a
// schema need not list them. So the members are owned one by one.
import { child, isMap, mapOf, own, type Value, type ValueMap } from "../../../kit";
import { isGroup, propertyOf } from "./input-types";

const has = (value: Value | undefined, key: string): boolean => isMap(value) && Object.hasOwn(value, key);

/** The live value, less each group's members that none of `owned` has. */
export function withoutOthersMembers(live: Value, owned: readonly (Value | undefined)[], schema: ValueMap): Value {
  const part = (inner: Value, segment: string | number, type: ValueMap): Value => {
    const ownedThere = owned.map((value) => child(value, segment));
    return withoutOthersMembers(inner, ownedThere, type);
  };
  if (Array.isArray(live)) return live.map((item, index) => part(item, index, mapOf(schema.items)));
  if (!isMap(live)) return live;
  const entries = Object.entries(live).filter(([key]) => !isGroup(schema) || owned.some((value) => has(value, key)));
  return Object.fromEntries(entries.map(([key, inner]) => [key, part(inner, key, propertyOf(schema, key))]));
}

/**
 * Our value, with the members that others hold in each group. A list is ours whole.
 * @param former the part of `live` that was ours
 */
export function withOthersMembers(ours: Value, live: unknown, former: Value | undefined, schema: ValueMap): Value {
  if (!isMap(ours) || !isMap(live)) return ours;
  const others = Object.entries(isGroup(schema) ? live : {}).filter(([key]) => !has(former, key));
  const entries = Object.entries(ours).map(([key, inner]) => [
    key,
    withOthersMembers(inner, own(live, key), child(former, key), propertyOf(schema, key)),
  ]);
  return Object.fromEntries([...others, ...entries]);
}
