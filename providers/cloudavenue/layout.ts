import {
  type Args,
  covers,
  type Declared,
  type Field,
  type Fields,
  fieldAt,
  formatPath,
  mapOf,
  object,
  type Path,
  parsePath,
  UNKNOWN,
  type Value,
  type ValueMap,
  type Values,
  valueAt,
} from "../../kit";

/** Each argument's place in the new shape, with the path that it has in the original one. */
export interface Places {
  readonly [name: string]: string | Places;
}

type Inner<F> = F extends { readonly inner: infer I } ? I : never;
type At<F, P> = P extends `${infer Head}.${infer Rest}` ? At<Inner<F[Head & keyof F]>, Rest> : F[P & keyof F];
type Block<F> = F extends Fields ? Declared<Args<F>, Values<F>, object> : never;
// The three levels are written out, as the compiler gives up on a recursive type here.
type Leaves<F, L> = { -readonly [K in keyof L]: At<F, L[K]> };
type Blocks<F, L> = { -readonly [K in keyof L]: L[K] extends string ? At<F, L[K]> : Block<Leaves<F, L[K]>> };
export type Rearranged<F, L> = {
  -readonly [K in keyof L]: L[K] extends string ? At<F, L[K]> : Block<Blocks<F, L[K]>>;
};

type Within<B extends string, F> = { [K in keyof F & string]: `${B}.${K}` };

/** The places of a block's fields that keep their names. */
export const placesIn = <B extends string, F extends Fields>(block: B, fields: F): Within<B, F> =>
  Object.fromEntries(Object.keys(fields).map((name) => [name, `${block}.${name}`])) as Within<B, F>;

function pairsOf(places: Places, prefix: Path = []): [Path, Path][] {
  return Object.entries(places).flatMap(([name, place]): [Path, Path][] =>
    typeof place === "string" ? [[[...prefix, name], parsePath(place)]] : pairsOf(place, [...prefix, name]),
  );
}

function put(target: ValueMap, [key = "", ...rest]: Path, value: Value): ValueMap {
  const inner = target[key];
  return { ...target, [key]: rest.length === 0 ? value : put(mapOf(inner), rest, value) };
}

/** Moves values and paths one way between two shapes. What neither shape places, such as outputs, stays. */
class Direction {
  private readonly moved: ReadonlySet<unknown>;

  constructor(private readonly pairs: readonly (readonly [Path, Path])[]) {
    this.moved = new Set(pairs.map(([from]) => from[0]));
  }

  path(path: Path): Path {
    const [from, to] = this.pairs.find(([candidate]) => covers(candidate, path)) ?? [[], []];
    return [...to, ...path.slice(from.length)];
  }

  readonly text = (path: string): string => formatPath(this.path(parsePath(path)));

  values(given: object): ValueMap {
    const values = given as ValueMap;
    const kept = Object.fromEntries(Object.entries(values).filter(([key]) => !this.moved.has(key)));
    return this.pairs.reduce((result, [from, to]) => {
      const isUnknown = from.some((_, depth) => valueAt(values, from.slice(0, depth)) === UNKNOWN);
      const value = isUnknown ? UNKNOWN : valueAt(values, from);
      return value === undefined ? result : put(result, to, value);
    }, kept);
  }
}

/** Another arrangement of the same fields. */
export class Layout<L extends Places> {
  readonly toOriginal: Direction;
  readonly fromOriginal: Direction;

  constructor(private readonly places: L) {
    const pairs = pairsOf(places);
    this.toOriginal = new Direction(pairs);
    this.fromOriginal = new Direction(pairs.map(([from, to]) => [to, from]));
  }

  /** @param docs for the blocks that only this arrangement has, by name */
  fields<F extends Fields>(original: F, docs: Readonly<Record<string, string>>): Rearranged<F, L> {
    const root = object(original);
    const build = (places: Places): Fields =>
      Object.fromEntries(
        Object.entries(places).map(([name, place]) => [
          name,
          typeof place === "string"
            ? this.adapt(fieldAt(root, parsePath(place)) as Field)
            : object(build(place), { doc: docs[name] }),
        ]),
      );
    return build(this.places) as Rearranged<F, L>;
  }

  /** A field's functions go on seeing the values in the original shape. */
  private adapt({ shape, options }: Field): Field {
    const { onChange, dormant, stable } = options;
    const original = (values: ValueMap): ValueMap => this.toOriginal.values(values);
    const adapted: Field["options"] = {
      ...options,
      stable: stable?.map(this.fromOriginal.text),
      dormant: dormant && ((values) => dormant(original(values))),
      onChange:
        typeof onChange !== "function"
          ? onChange
          : ({ path, before, after, args, alsoWrites, ...rest }) =>
              onChange({
                ...rest,
                path: this.toOriginal.path(path),
                before: original(before),
                after: original(after),
                args: original(args),
                alsoWrites: (place) => alsoWrites(this.fromOriginal.path(place)),
              }),
    };
    if (shape.kind === "leaf") return { shape, options: adapted };
    if (shape.kind !== "object") return { shape: { ...shape, item: this.adapt(shape.item) }, options: adapted };
    const fields = Object.fromEntries(Object.entries(shape.fields).map(([name, inner]) => [name, this.adapt(inner)]));
    return { shape: { ...shape, fields }, options: adapted };
  }
}
