// Plain comparison of plain data. Of a field it uses only the shape, and never its idea of which values are equal.
import { type Field, fieldName, type Members, type Traits, UNREPORTED } from "../../core/schema/field";
import { mapOf } from "../../core/values/map-of";
import { child, type Path } from "../../core/values/path";
import { isMap, type Value, type ValueMap } from "../../core/values/value";

/** One thing that a declared value asks of the server. */
export interface Part {
  /** A single value, an entry of a collection that others may add to, or a list of the wrong length. */
  readonly kind: "value" | "entry" | "list";
  readonly path: Path;
  readonly declared: Value;
  readonly live: Value | undefined;
  /** Whether the server has it just as it was declared. */
  readonly isHeld: boolean;
  /** As text, what the server has in its place: one value, or each entry of the collection. */
  readonly shown: readonly string[];
}

export interface Place {
  readonly field: Field;
  readonly path: Path;
  readonly traits: Pick<Traits, "role" | "dormant">;
  /** Whether the server can be expected to show a value here. */
  readonly isJudged: (place: Place) => boolean;
}

/** The same text for the same data, whatever the order of its keys. */
export const textOf = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, inner) =>
    isMap(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );

const itemsOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);

const pick = (value: Value, keys: readonly string[]): Value =>
  isMap(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => keys.includes(key))) : value;

export function inside(outer: Place, field: Field, ...segments: Path): Place {
  const { role = outer.traits.role, dormant = outer.traits.dormant } = field.options;
  return { ...outer, field, path: [...outer.path, ...segments], traits: { role, dormant } };
}

/** What a program gave for a block or a map, under the fields' own names. */
function keyed({ shape }: Field, given: Value | undefined): ValueMap {
  const value = typeof given === "string" && shape.kind === "map" ? shape.fromText?.(given) : given;
  const named = (key: string): string => (shape.kind === "object" && fieldName(shape.fields, key)) || key;
  return Object.fromEntries(Object.entries(mapOf(value)).map(([key, inner]) => [named(key), inner]));
}

function isUnset({ shape, options }: Field, value: Value | undefined): value is undefined {
  const isNull = value === null && !(shape.kind === "leaf" && shape.takesNull);
  return value === undefined || isNull || (value === "" && options.blankIsUnset === true);
}

function valuePart({ field: { shape }, path }: Place, declared: Value, given: Value | undefined): Part {
  const { type = "", cleared } = shape.kind === "leaf" ? shape : {};
  const live = given ?? cleared ?? (/^(list|set) of /.test(type) ? [] : given);
  const text = (value: Value): string =>
    textOf(type.startsWith("set of ") && Array.isArray(value) ? [...new Set(value.map(textOf))].sort() : value);
  const shown = live === undefined ? [] : [text(live)];
  return { kind: "value", path, declared, live: given, shown, isHeld: shown[0] === text(declared) };
}

function keyPart({ path }: Place, declared: Value, live: Value | undefined): Part {
  const value = child(live, path.at(-1) ?? "");
  const shown = Object.entries(mapOf(live)).map(textOf);
  return { kind: "entry", path, declared, live: value, shown, isHeld: value !== undefined && value !== null };
}

/** @param matched the part of the member that the server must have */
function memberPart(item: Place, declared: Value, live: Value | undefined, matched = declared): Part {
  const keys = Object.keys(keyed(item.field, declared));
  const isHeld = itemsOf(live).some((member) => partsOf(item, matched, member).every((part) => part.isHeld));
  const shown = itemsOf(live).map((member) => textOf(pick(member, keys)));
  return { kind: "entry", path: item.path, declared, live, shown, isHeld };
}

function innerPlaces(place: Place, declared: Value): [Place, string, Value][] {
  const { shape } = place.field;
  return Object.entries(keyed(place.field, declared)).flatMap(([key, value]): [Place, string, Value][] => {
    const field =
      shape.kind === "object" ? (shape.fields[key] ?? shape.others) : shape.kind === "map" ? shape.item : undefined;
    return field && !isUnset(field, value) ? [[inside(place, field, key), key, value]] : [];
  });
}

/** All that `declared` asks for, each with what `live` has of it. Whatever else `live` holds is someone else's. */
export function partsOf(place: Place, declared: Value | undefined, live: Value | undefined): Part[] {
  const { field, path } = place;
  const { shape } = field;
  if (isUnset(field, declared) || live === UNREPORTED) return [];
  const ifJudged = (where: Place, part: Part): Part[] => (where.isJudged(where) ? [part] : []);
  if (shape.kind === "leaf") return ifJudged(place, valuePart(place, declared, live));
  if (shape.kind === "members") {
    const item = inside(place, shape.item);
    return itemsOf(declared).flatMap((member) => ifJudged(item, memberPart(item, member, live)));
  }
  if (shape.kind === "list") {
    return itemsOf(declared).length === itemsOf(live).length
      ? itemsOf(declared).flatMap((item, index) => partsOf(inside(place, shape.item, index), item, child(live, index)))
      : ifJudged(place, { kind: "list", path, declared, live, shown: [], isHeld: false });
  }
  return innerPlaces(place, declared).flatMap(([inner, key, value]) =>
    shape.kind === "map" && child(live, key) === undefined
      ? ifJudged(inner, keyPart(inner, value, live))
      : partsOf(inner, value, child(live, key)),
  );
}

const identityOf = ({ item, by }: Members, member: Value): Value => (by ? pick(keyed(item, member), by) : member);

/** The entries of `former` that `declared` drops, which must go, and the texts that it drops and that are not cleared. */
export function droppedParts(
  place: Place,
  former: Value | undefined,
  declared: Value | undefined,
  live: Value | undefined,
): Part[] {
  const { field } = place;
  const { shape } = field;
  if (isUnset(field, former) || live === undefined || live === null || live === UNREPORTED) return [];
  if (place.traits.role !== undefined || !place.isJudged(place)) return [];
  if (shape.kind === "leaf") {
    const isLeft = isUnset(field, declared) && shape.cleared !== undefined && textOf(live) !== textOf(shape.cleared);
    return isLeft ? [valuePart(place, former, live)] : [];
  }
  if (shape.kind === "list") {
    return itemsOf(declared).flatMap((item, index) =>
      droppedParts(inside(place, shape.item, index), child(former, index), item, child(live, index)),
    );
  }
  if (shape.kind === "members") {
    const item = inside(place, shape.item);
    return itemsOf(former).flatMap((member) => {
      const identity = identityOf(shape, member);
      const isIt = (other: Value): boolean => textOf(identityOf(shape, other)) === textOf(identity);
      const kept = itemsOf(declared).find(isIt);
      if (kept !== undefined) return droppedParts(item, member, kept, itemsOf(live).find(isIt));
      return shape.releases ? [] : [memberPart(item, member, live, identity)];
    });
  }
  const kept = keyed(field, declared);
  return innerPlaces(place, former).flatMap(([inner, key, value]) =>
    shape.kind === "map" && isUnset(inner.field, child(kept, key))
      ? [keyPart(inner, value, live)]
      : droppedParts(inner, value, child(kept, key), child(live, key)),
  );
}
