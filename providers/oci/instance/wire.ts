import { child, type Field, innerField, isMap, mapOf, own, UNREPORTED, type Value, type ValueMap } from "../../../kit";

/** The names that differ on the wire. */
const WIRE_NAMES: Readonly<Record<string, string>> = {
  memoryInGbs: "memoryInGBs",
  localVolumeSizeInGbs: "localVolumeSizeInGBs",
  bootVolumeSizeInGbs: "bootVolumeSizeInGBs",
  bootVolumeVpusPerGb: "bootVolumeVpusPerGB",
  sizeInGbs: "sizeInGBs",
  vpusPerGb: "vpusPerGB",
  pluginsConfigs: "pluginsConfig",
  isAiEnterpriseEnabled: "isAIEnterpriseEnabled",
  assignIpv6ip: "assignIpv6Ip",
  ipv6addressIpv6subnetCidrPairDetails: "ipv6AddressIpv6SubnetCidrPairDetails",
  ipv6address: "ipv6Address",
  ipv6id: "ipv6Id",
  ipv6subnetCidr: "ipv6SubnetCidr",
};

const wireName = (name: string): string => own(WIRE_NAMES, name) ?? name;

export function flatten(value: Value | undefined, prefix = ""): Record<string, string> {
  const entries = Object.entries(mapOf(value)).flatMap(([key, inner]) =>
    isMap(inner)
      ? Object.entries(flatten(inner, `${prefix}${key}.`))
      : inner === null
        ? []
        : [[prefix + key, String(inner)]],
  );
  return Object.fromEntries(entries);
}

/** Two spellings of one namespace become one object, since the server would take them for a repeat. */
function nest(flat: ValueMap): ValueMap {
  const root: ValueMap = Object.create(null);
  for (const [key, value] of Object.entries(flat)) {
    const names = key.split(".");
    const last = names.pop() ?? "";
    const parent = names.reduce((map, name) => {
      const known = Object.keys(map).find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
      map[known] ??= Object.create(null);
      return map[known] as ValueMap;
    }, root);
    parent[last] = value;
  }
  return root;
}

export function toWire(field: Field, value: Value): Value {
  const { shape } = field;
  if (shape.kind === "map") return shape.dotted && isMap(value) ? nest(value) : value;
  if (shape.kind === "leaf") return value;
  if (shape.kind !== "object") return Array.isArray(value) ? value.map((item) => toWire(shape.item, item)) : value;
  const entries = Object.entries(mapOf(value)).flatMap(([name, inner]) => {
    const declared = innerField(field, name);
    const isSent = declared && inner !== undefined && inner !== UNREPORTED && declared.options.role !== "local";
    return isSent ? [[wireName(name), toWire(declared, inner)]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * A reply's value in the field's shape. Absent, null and empty are one.
 * @param missing what stands for a setting that the reply lacks
 */
export function fromWire(field: Field, value: Value | undefined, missing?: typeof UNREPORTED): Value | undefined {
  const { shape } = field;
  if (value === undefined || value === null) return missing;
  if (shape.kind === "map") return shape.dotted ? flatten(value) : value;
  if (shape.kind === "leaf") return value;
  if (shape.kind !== "object")
    return Array.isArray(value) ? value.flatMap((item) => fromWire(shape.item, item) ?? []) : missing;
  const entries = Object.entries(shape.fields).map(([name, inner]) => [
    name,
    fromWire(inner, child(value, wireName(name)), missing),
  ]);
  return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
}

export const pick = (values: object, keys: readonly string[]): ValueMap =>
  Object.fromEntries(
    Object.entries(values).filter(([key, value]) => keys.includes(key) && value !== undefined && value !== null),
  );
