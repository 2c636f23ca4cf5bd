import { isMap, own, type Value, type ValueMap } from "./value";

export type Segment = string | number;
export type Path = readonly Segment[];

const SEGMENT = /\["((?:[^"\\]|\\.)*)"\]|\[(\d+)\]|\[(\*)\]|([^.[\]]+)/g;

/** Reads a Pulumi property path such as `networks[0].ip` or `tags["a.b"]`. The segment `*` matches any other. */
export function parsePath(text: string): Path {
  return [...text.matchAll(SEGMENT)].map(([, quoted, index, star, name]) =>
    index === undefined ? (quoted?.replace(/\\(.)/g, "$1") ?? star ?? name ?? "") : Number(index),
  );
}

export function formatPath(path: Path): string {
  return path
    .map((segment, position) => {
      if (typeof segment === "number") return `[${segment}]`;
      if (!/^(?:[\w$-]+|\*)$/.test(segment)) return `[${JSON.stringify(segment)}]`;
      return position === 0 ? segment : `.${segment}`;
    })
    .join("");
}

/** Whether `path` is what `pattern` names, or lies inside it. */
export function covers(pattern: Path, path: Path): boolean {
  return pattern.length <= path.length && pattern.every((segment, i) => segment === "*" || segment === path[i]);
}

export function overlaps(pattern: Path, path: Path): boolean {
  return covers(pattern.slice(0, path.length), path);
}

/** What remains of the patterns one step further down. An empty pattern covers everything below it. */
export function below(patterns: readonly Path[], segment: Segment): readonly Path[] {
  if (patterns.length === 0) return patterns;
  return patterns.filter((pattern) => overlaps(pattern, [segment])).map((pattern) => pattern.slice(1));
}

export function child(value: Value | undefined, segment: Segment): Value | undefined {
  if (Array.isArray(value)) return typeof segment === "number" ? value[segment] : undefined;
  return isMap(value) ? own(value, String(segment)) : undefined;
}

export function valueAt(value: Value | undefined, path: Path | string): Value | undefined {
  return (typeof path === "string" ? parsePath(path) : path).reduce(child, value);
}

/** A copy with one place set, or removed by `undefined`. Nothing changes if the place's parent is missing. */
export function withValueAt(root: ValueMap, path: Path, replacement: Value | undefined): ValueMap {
  const put = (value: Value | undefined, depth: number): Value | undefined => {
    const segment = path[depth];
    if (segment === undefined) return replacement;
    const next = put(child(value, segment), depth + 1);
    if (Array.isArray(value)) return value.map((item, index) => (index === segment ? (next ?? item) : item));
    if (!isMap(value)) return value;
    const { [segment]: _, ...rest } = value;
    return next === undefined ? rest : { ...value, [segment]: next };
  };
  return put(root, 0) as ValueMap;
}
