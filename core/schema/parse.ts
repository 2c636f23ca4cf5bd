import { InvalidValue } from "../errors";
import { mapOf } from "../values/map-of";
import type { Path } from "../values/path";
import { hasUnknown, UNKNOWN } from "../values/unknown";
import { isMap, own, type Value, type ValueMap } from "../values/value";
import { sortedOnce } from "./collections";
import { memberKey } from "./entries";
import { type Field, fieldName, type Group, type Keyed, type Members, type Sequence } from "./field";
import { wrongType } from "./scalars";
import { nearest } from "./suggest";

export interface Problem {
  readonly path: Path;
  readonly reason: string;
}

/** The program has joined the keys that it could see, but not those inside an output. */
function dottedEntries(map: ValueMap): [string, Value | undefined][] {
  return Object.entries(map).flatMap(([key, inner]): [string, Value | undefined][] =>
    isMap(inner) ? dottedEntries(inner).map(([rest, value]) => [`${key}.${rest}`, value]) : [[key, inner]],
  );
}

/** Validates what a program gave, and turns it into the values to send. Unknown values pass through. */
export function parseArgs(root: Field, input: ValueMap): { args: ValueMap; problems: Problem[] } {
  const problems: Problem[] = [];

  function parse({ shape, options }: Field, value: Value | undefined, path: Path): Value | undefined {
    if (value === undefined || value === UNKNOWN) return value;
    if (value === null && !(shape.kind === "leaf" && shape.takesNull)) return undefined;
    if (value === "" && options.blankIsUnset) return undefined;
    try {
      if (shape.kind === "leaf") return shape.parse(value);
      if (shape.kind === "object") return parseObject(shape, value, path);
      return shape.kind === "map" ? parseMap(shape, value, path) : parseList(shape, value, path);
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      problems.push({ path: [...path, ...error.within], reason: error.message });
      return UNKNOWN;
    }
  }

  function parseObject({ fields, others }: Group, value: Value, path: Path): ValueMap | undefined {
    if (!isMap(value)) throw wrongType("an object", value);
    const parsed: ValueMap = {};
    for (const [given, inner] of Object.entries(value)) {
      const name = fieldName(fields, given) ?? given;
      const field = own(fields, name) ?? others;
      if (field === undefined) {
        const known = Object.entries(fields).flatMap(([key, { options }]) => [key, ...(options.aliases ?? [])]);
        problems.push({ path: [...path, given], reason: `is not a known argument${nearest(given, known)}` });
        continue;
      }
      const result = parse(field, inner, [...path, name]);
      if (result === undefined) continue;
      if (Object.hasOwn(parsed, name)) {
        const reason = `is given twice; keep one of ${[name, ...(field.options.aliases ?? [])].join(", ")}`;
        problems.push({ path: [...path, name], reason });
      }
      parsed[name] = result;
    }
    for (const [name, { options }] of Object.entries(fields)) {
      if (options.required && parsed[name] === undefined)
        problems.push({ path: [...path, name], reason: "is required" });
    }
    return parsed;
  }

  function parseMap(
    { item, fromText, foldKey, dotted, nullIsEmpty }: Keyed,
    input: Value,
    path: Path,
  ): ValueMap | undefined {
    const value = typeof input === "string" && fromText ? fromText(input) : input;
    if (!isMap(value)) throw wrongType(fromText ? "an object, or YAML or JSON text" : "an object", input);
    const keys = new Set<string>();
    const entries = (dotted ? dottedEntries(value) : Object.entries(value)).flatMap(([key, inner]) => {
      const folded = foldKey?.(key) ?? key;
      if (keys.has(folded)) throw new InvalidValue("is the same key as another, to the server", [key]);
      keys.add(folded);
      const result = parse(item, inner === null && nullIsEmpty ? {} : inner, [...path, key]);
      return result === undefined ? [] : [[key, result] as const];
    });
    return entries.length === 0 ? undefined : Object.fromEntries(entries);
  }

  function parseList(shape: Sequence | Members, value: Value, path: Path): Value[] | undefined {
    if (!Array.isArray(value)) throw wrongType("a list", value);
    const items = value.map((inner, index) => {
      const result = parse(shape.item, inner, [...path, index]);
      if (result === undefined) throw new InvalidValue("is empty; remove it from the list", [index]);
      return result;
    });
    if (shape.kind === "list") return items;
    if (items.length === 0) return undefined;
    if (shape.item.shape.kind === "leaf") return sortedOnce(shape.item.shape, items);
    const keys = new Set<string>();
    for (const [index, item] of items.entries()) {
      const key = memberKey(shape, item, {});
      if (key === undefined) continue;
      if (keys.has(key)) throw new InvalidValue(`has the same ${shape.by?.join(", ")} as an earlier entry`, [index]);
      keys.add(key);
    }
    return items;
  }

  const args = parse(root, input, []);
  return { args: mapOf(args), problems };
}

/** A condition across fields. It is skipped while a value that it reads is unknown. */
export interface Rule<V = ValueMap> {
  /** The arguments that it reads. A problem is reported on the first. */
  readonly on: readonly (keyof V & string)[];
  problem(args: V): string | Problem[] | undefined | false;
}

export function brokenRules(rules: readonly Rule[], args: ValueMap): Problem[] {
  return rules.flatMap((rule) => {
    const problem = rule.on.some((name) => hasUnknown(args[name])) ? undefined : rule.problem(args);
    return typeof problem === "string" ? [{ path: rule.on.slice(0, 1), reason: problem }] : problem || [];
  });
}
