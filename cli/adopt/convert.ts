import { InvalidValue } from "../../core/errors";
import type { Field, Group, Keyed, Leaf } from "../../core/schema/field";
import { unescapeKey } from "../../core/values/exact";
import { mapOf } from "../../core/values/map-of";
import { covers, formatPath, type Path, parsePath } from "../../core/values/path";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
import { type Mapping, SECRET } from "./types";
import { fold, isBlank, listOf } from "./values";

/** Terraform names a repeated block in the singular, and some providers name a reference after its id. */
function spellings(name: string, { options }: Field): string[] {
  const singular = name.replace(/ies$/, "y").replace(/s$/, "");
  return [name, ...(options.aliases ?? []), singular, `${name}Id`, `${singular}Ids`].map(fold);
}

/** What is invalid stays as it is, for validation to report. */
function attempt(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof InvalidValue) return otherwise;
    throw error;
  }
}

export interface Converted {
  readonly args: ValueMap;
  /** Settings left out because the server may have chosen them. */
  readonly filled: string[];
  /** Attributes for which we have no argument. */
  readonly unmatched: string[];
}

/**
 * Another provider's attributes as our arguments.
 * @param isMixed whether they hold defaults and the server's answers along with what was configured
 */
export function convert(root: Field, mapping: Mapping, attributes: ValueMap, isMixed: boolean): Converted {
  const filledPaths = (mapping.filled ?? []).map(parsePath);
  const defaults = Object.entries(mapping.defaults ?? {}).map(([path, values]) => ({ at: parsePath(path), values }));
  const outputs = new Set(mapping.outputs?.map(fold));
  const filled: string[] = [];
  const unmatched = new Set<string>();
  /** Whether a setting is dormant can depend on a default, so a first pass keeps everything. */
  let everything: ValueMap | undefined;

  function fromLeaf(leaf: Leaf, value: Value): Value {
    return ["integer", "number", "boolean"].includes(leaf.type) ? attempt(() => leaf.parse(value), value) : value;
  }

  function fromMap({ fromText }: Keyed, value: Value): Value {
    if (typeof value === "string" && fromText) return isBlank(attempt(() => fromText(value), value)) ? "" : value;
    if (!isMap(value)) return value;
    return Object.fromEntries(
      Object.entries(value)
        .filter(([key, inner]) => inner !== null && key !== "__defaults")
        .map(([key, inner]) => [unescapeKey(key), inner]),
    );
  }

  function isUnwanted({ options }: Field, value: Value, path: Path, mayBeDefault: boolean): boolean {
    if (everything === undefined || options.required) return false;
    // A trigger, such as a forced customization, would be carried out again.
    if (options.role === "trigger" || options.dormant?.(everything) !== undefined) return true;
    if (!mayBeDefault) return false;
    const usual = options.initial === undefined ? [false, 0] : [options.initial];
    if ((defaults.find(({ at }) => covers(at, path))?.values ?? usual).includes(value)) return true;
    const isFilled = filledPaths.some((pattern) => pattern.length === path.length && covers(pattern, path));
    if (isFilled) filled.push(formatPath(path));
    return isFilled;
  }

  function fromBlock({ fields }: Group, block: ValueMap, path: Path): ValueMap {
    const { __defaults: defaulted, __meta: _, ...given } = block;
    const keys = new Map(Object.keys(given).map((key) => [fold(key), key]));
    if (path.length === 0) for (const output of outputs) keys.delete(output);
    const rest = new Set(keys.values());
    const args: ValueMap = {};
    for (const [name, field] of Object.entries(fields)) {
      const candidates = spellings(name, field).flatMap((spelling) => keys.get(spelling) ?? []);
      for (const key of candidates) rest.delete(key);
      const key = candidates.find((candidate) => !isBlank(given[candidate]));
      if (key === undefined) continue;
      const value = fromValue(field, given[key] as Value, [...path, name]);
      const mayBeDefault = isMixed || listOf(defaulted).includes(key);
      if (!isBlank(value) && !isUnwanted(field, value, [...path, name], mayBeDefault)) args[name] = value;
    }
    for (const key of rest) if (!isBlank(given[key])) unmatched.add(formatPath([...path, key]));
    // A member such as { key, value } is an entry of a map in all but form.
    if ("key" in fields && "value" in fields) args.value ??= "";
    return args;
  }

  function fromValue({ shape, options }: Field, value: Value, path: Path): Value {
    if (value === SECRET || options.secret) return SECRET;
    if (shape.kind === "leaf") return fromLeaf(shape, value);
    if (shape.kind === "map") return fromMap(shape, value);
    if (shape.kind === "object") {
      const block = Array.isArray(value) && value.length === 1 ? (value[0] ?? {}) : value;
      return isMap(block) ? fromBlock(shape, block, path) : block;
    }
    return Array.isArray(value) ? value.map((item, index) => fromValue(shape.item, item, [...path, index])) : value;
  }

  const prepared = mapping.prepare?.(attributes) ?? attributes;
  everything = mapOf(fromValue(root, prepared, []));
  return { args: mapOf(fromValue(root, prepared, [])), filled, unmatched: [...unmatched] };
}
