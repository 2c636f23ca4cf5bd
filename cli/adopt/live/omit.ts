import { type Field, innerField } from "../../../core/schema/field";
import type { Path } from "../../../core/values/path";
import { isMap, type Value, type ValueMap } from "../../../core/values/value";
import { isBlank } from "../values";

const holds = (value: Value, marker: string): boolean =>
  value === marker ||
  (typeof value === "object" && value !== null && Object.values(value).some((inner) => holds(inner, marker)));

/**
 * The arguments without each smallest part that holds `marker` and that a program can leave out, and those parts' paths.
 * A required argument stays as it is.
 */
export function omit(root: Field, args: ValueMap, marker: string): { args: ValueMap; paths: Path[] } {
  /** Nothing if the value has to go as a whole. */
  function walk(field: Field, value: Value, path: Path): { value: Value; paths: Path[] } | undefined {
    if (!holds(value, marker)) return { value, paths: [] };
    const { kind } = field.shape;
    if (kind === "leaf" || typeof value !== "object" || value === null) return undefined;
    const entries: [string, Value][] = [];
    const paths: Path[] = [];
    for (const [key, inner] of Object.entries(value)) {
      const part = innerField(field, key) ?? field;
      // A member's index would say nothing once it has left the list.
      const label = field.shape.kind === "members" && isMap(inner) ? inner[field.shape.by?.[0] ?? ""] : undefined;
      const place = [...path, isMap(value) ? key : typeof label === "string" && label !== marker ? label : Number(key)];
      const kept = walk(part, inner, place);
      const isNeeded = kind === "list" || (kind === "object" && part.options.required);
      if (!kept && isNeeded && path.length > 0) return undefined;
      if (kept || isNeeded) entries.push([key, kept ? kept.value : inner]);
      paths.push(...(kept?.paths ?? (isNeeded ? [] : [place])));
    }
    return { value: isMap(value) ? Object.fromEntries(entries) : entries.map(([, inner]) => inner), paths };
  }
  const { value, paths } = walk(root, args, []) as { value: ValueMap; paths: Path[] };
  return { args: value, paths };
}

/** Without the blocks and collections that have lost all their entries. An empty value inside a document stays. */
export function withoutEmptyParts(block: Field, args: ValueMap): ValueMap {
  const entries = Object.entries(args).flatMap(([key, value]) => {
    const field = innerField(block, key);
    const tidied = field?.shape.kind === "object" && isMap(value) ? withoutEmptyParts(field, value) : value;
    return isBlank(tidied) && !field?.options.required ? [] : [[key, tidied]];
  });
  return Object.fromEntries(entries);
}
