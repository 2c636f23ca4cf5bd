import { child, isMap, mapOf, own, same, UNREPORTED, type Value, type ValueMap } from "../../../kit";
import type { Deployment } from "../client/model";
import type { Read } from "./fields";
import { isEncrypted, isFilledByServer } from "./input-checks";
import { canonicalInput, holdsToken, packType, propertiesOf, unpackType, withLiveTypes } from "./input-types";
import { withoutOthersMembers } from "./property-groups";
import { deployedSchema, updateSchema } from "./template";

/** Puts what was last applied in place of each encrypted part, so that the other parts still compare. */
function withoutTokens(live: Value, applied: Value | undefined): Value {
  if (Array.isArray(live)) return live.map((item, index) => withoutTokens(item, child(applied, index)));
  if (!isMap(live)) return holdsToken(live) ? (applied ?? "[encrypted]") : live;
  const entries = Object.entries(live).map(([key, inner]) => [key, withoutTokens(inner, child(applied, key))]);
  return Object.fromEntries(entries);
}

export interface LiveInputs {
  readonly inputs: ValueMap;
  readonly inputsIncludingDefaults: ValueMap;
  readonly types: Record<string, string>;
}

export async function readInputs(context: Read, live: Deployment): Promise<LiveInputs> {
  const { client, id, args, previous, scratch, shared } = context;
  const declared = args.inputs ?? {};
  const schema = await deployedSchema(client, live, args);
  const knownTypes = previous?.names.inputs;
  const write = scratch.written;
  const described = schema ?? write?.schema;
  const lacksTypes = !described && !shared && Object.keys(declared).some((key) => own(knownTypes, key) === undefined);
  const properties = propertiesOf(described ?? (lacksTypes ? await updateSchema(client, id) : undefined) ?? {});
  const typeOf = (key: string): ValueMap => mapOf(own(properties, key) ?? unpackType(own(knownTypes, key) ?? ""));
  const isDeclared = (key: string): boolean => Object.hasOwn(declared, key);
  // A member that the program drops is ours until a write has taken it away.
  const owning = [declared, write ? {} : mapOf(previous?.applied.inputs)];
  const ownedPart = (key: string, value: Value): Value => {
    const owned = owning.map((inputs) => canonicalInput(own(inputs, key) ?? null, typeOf(key)));
    return withoutOthersMembers(value, owned, typeOf(key));
  };

  const before = mapOf(previous?.outputs.inputs);
  const formerDefaults = mapOf(previous?.outputs.inputsIncludingDefaults);
  const isDefault = (key: string, value: Value): boolean => {
    const fallback = schema ? typeOf(key).default : Object.hasOwn(before, key) ? undefined : own(formerDefaults, key);
    return fallback !== undefined && same(canonicalInput(value, typeOf(key)), canonicalInput(fallback, typeOf(key)));
  };
  const { sent = previous ? before : declared, released = [] } = write ?? {};
  const reported = (key: string, value: Value): Value => {
    if (!holdsToken(value)) return value;
    const applied = own(sent, key);
    return typeof value === "string"
      ? UNREPORTED
      : withoutTokens(value, applied && canonicalInput(applied, typeOf(key)));
  };

  const entries = Object.entries(live.inputs ?? {})
    .filter(([, value]) => value !== null)
    .map(([key, value]) => [key, isDeclared(key) ? ownedPart(key, value) : value] as const);
  const values = Object.fromEntries(entries);
  const packedType = (key: string): string =>
    packType(withLiveTypes(typeOf(key), own(values, key), !Object.hasOwn(properties, key)));
  // Nothing tells someone's value from a default that is encrypted, or that only the server knows.
  const mayBeDefault = (key: string, value: Value): boolean =>
    isDefault(key, value) || ((holdsToken(value) || isFilledByServer(typeOf(key))) && !Object.hasOwn(before, key));
  const isOthers = (key: string, value: Value): boolean => !mayBeDefault(key, value) && !released.includes(key);
  // A default is the template's doing, so it is no entry of anyone's.
  const held = entries.filter(([key, value]) => isDeclared(key) || isOthers(key, value));
  const isShown = (key: string, value: Value): boolean =>
    !holdsToken(value) && !isEncrypted(typeOf(key)) && (isDeclared(key) || isDefault(key, value));
  const types = Object.keys(declared).map((key) => [key, packedType(key)]);
  return {
    inputs: Object.fromEntries(held.map(([key, value]) => [key, reported(key, value)])),
    inputsIncludingDefaults: Object.fromEntries(entries.filter(([key, value]) => isShown(key, value))),
    types: Object.fromEntries(types.filter(([, type]) => type)),
  };
}
