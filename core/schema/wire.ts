// Between the program's names and values, and those of a server's JSON.
import { mapOf } from "../values/map-of";
import { child } from "../values/path";
import type { Value, ValueMap } from "../values/value";
import { type Field, type Fields, type Reported, UNREPORTED, type Values, type Wire } from "./field";

export interface WireStyle {
  /** The server's name for a field that does not give one. By default it is the field's own. */
  readonly name?: (field: string) => string;
  /** What stands for a setting that a reply lacks or gives as `null`. By default it is left out. */
  readonly missing?: typeof UNREPORTED;
}

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The fields that travel, each with its name on the wire. */
function wired(fields: Fields, style: WireStyle): (Wire & { key: string; field: Field; name: string })[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    const { wire, role } = field.options;
    if (wire === false || role === "local") return [];
    const given = typeof wire === "string" ? { name: wire } : wire;
    return [{ ...given, key, field, name: given?.name ?? style.name?.(key) ?? key }];
  });
}

/** Applies `convert` to each block of settings in a value. */
function inBlocks({ shape }: Field, value: Value, convert: (fields: Fields, block: ValueMap) => ValueMap): Value {
  if (shape.kind === "leaf") return value;
  if (shape.kind === "object") return convert(shape.fields, mapOf(value));
  if (shape.item.shape.kind === "leaf") return value;
  const inner = (item: Value): Value => inBlocks(shape.item, item, convert);
  return Array.isArray(value)
    ? value.map(inner)
    : Object.fromEntries(Object.entries(mapOf(value)).map(([key, item]) => [key, inner(item)]));
}

/** A request's body for `values`. Fields with `wire: false` or `role: "local"` stay out. */
export function toWire(fields: Fields, values: object, style: WireStyle = {}): ValueMap {
  const entries = wired(fields, style).flatMap(({ key, field, name, write }) => {
    const value = child(values as ValueMap, key);
    if (value === undefined || value === UNREPORTED) return [];
    const plain = value === null ? value : inBlocks(field, value, (inner, block) => toWire(inner, block, style));
    return [[name, write ? write(plain) : plain]];
  });
  return Object.fromEntries(entries);
}

/** The fields' values in a reply. Fields with `wire: false` or `role: "local"` stay out. */
export function fromWire<F extends Fields>(
  fields: F,
  reply: object,
  style: WireStyle = {},
): { [K in keyof Values<F>]?: Reported<Values<F>[K]> } {
  const entries = wired(fields, style).flatMap(({ key, field, name, read }) => {
    const sent = child(reply as ValueMap, name);
    const plain = (read ? read(sent) : sent) ?? undefined;
    const value =
      plain === undefined || plain === UNREPORTED
        ? (plain ?? style.missing)
        : inBlocks(field, plain, (inner, block) => fromWire(inner, block, style) as ValueMap);
    return value === undefined ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}
