import type { Input } from "@pulumi/pulumi";
import { InvalidValue } from "../errors";
import { UNKNOWN } from "../values/unknown";
import type { Value, ValueMap } from "../values/value";
import {
  type Args,
  type Declared,
  declare,
  type Field,
  type FieldOptions,
  type Fields,
  type In,
  type Keyed,
  type Leaf,
  type Members,
  type Names,
  type Out,
  type Values,
} from "./field";
import { anyValue, wrongType } from "./scalars";

type Listed<F extends Field, O> = Declared<readonly Input<In<F>>[], Out<F>[], O>;

/** A block of settings, each owned by itself. */
export function object<const F extends Fields, const O extends FieldOptions = FieldOptions>(
  fields: F,
  options?: O,
): Declared<Args<F>, Values<F>, O> & { readonly inner: F } {
  return { ...declare({ kind: "object", fields }, options), inner: fields };
}

/** The text by which a leaf is matched in a collection. */
export function leafKey(leaf: Leaf, value: Value, names: Names): string {
  return JSON.stringify(leaf.canonical?.(value, names) ?? value);
}

/** Members in the order of their keys, without repeats. */
export function sortedOnce(leaf: Leaf, items: readonly Value[], names: Names = {}): Value[] {
  const byKey = new Map(items.map((item) => [leafKey(leaf, item, names), item]));
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
}

function parseItems(item: Leaf, input: Value): Value[] {
  if (!Array.isArray(input)) throw wrongType("a list", input);
  return input.map((member, index) => {
    try {
      return member === UNKNOWN ? member : item.parse(member);
    } catch (error) {
      throw error instanceof InvalidValue ? new InvalidValue(error.message, [index, ...error.within]) : error;
    }
  });
}

function wholeList(item: Leaf, ordered: boolean, { unique, maxItems }: ListOptions): Leaf {
  const items = (value: Value): Value[] => (Array.isArray(value) ? value : []);
  return {
    kind: "leaf",
    type: `${ordered ? "list" : "set"} of ${item.type}`,
    fixedForm: item.fixedForm,
    target: item.target,
    parse: (input) => {
      const parsed = ordered ? parseItems(item, input) : sortedOnce(item, parseItems(item, input));
      const known = parsed.filter((member) => member !== UNKNOWN);
      if (unique && sortedOnce(item, known).length < known.length) throw new InvalidValue("names one member twice");
      if (maxItems && parsed.length > maxItems) throw new InvalidValue(`must have at most ${maxItems} members`);
      return parsed;
    },
    canonical: (value, names) =>
      (ordered ? items(value) : sortedOnce(item, items(value), names)).map((member) => leafKey(item, member, names)),
    spell: (live, like, names) => {
      const [model] = items(like);
      return items(live).map((member) =>
        model === undefined ? member : (item.spell?.(member, model, names) ?? member),
      );
    },
  };
}

export interface ListOptions extends FieldOptions {
  /** Refuses a repeated member, which the server would drop. */
  readonly unique?: boolean;
  readonly maxItems?: number;
}

/** A list whose order is its meaning. It is owned whole, and released when the program drops it. */
export function list<F extends Field, const O extends ListOptions = ListOptions>(item: F, options?: O): Listed<F, O> {
  const { shape } = item;
  return declare(shape.kind === "leaf" ? wholeList(shape, true, options ?? {}) : { kind: "list", item }, options);
}

/** Like `list`, where order and repeats mean nothing. */
export function set<F extends Field, const O extends ListOptions = ListOptions>(item: F, options?: O): Listed<F, O> {
  if (item.shape.kind !== "leaf") throw new TypeError("A set holds plain values; use members() for objects.");
  return declare(wholeList(item.shape, false, options ?? {}), options);
}

export type MembersOptions = FieldOptions & Pick<Members, "by" | "releases" | "deletable" | "private">;

/** A collection that others may add to: only the declared members are ours. */
export function members<F extends Field, const O extends MembersOptions = MembersOptions>(
  item: F,
  options?: O,
): Listed<F, O> {
  return declare(
    {
      kind: "members",
      item,
      by: options?.by,
      releases: options?.releases,
      deletable: options?.deletable,
      private: options?.private,
    },
    options,
  );
}

export type MapOptions = FieldOptions & Pick<Keyed, "foldKey" | "open" | "itemFor" | "dotted" | "nullIsEmpty">;

/** A map that others may add to: only the declared keys are ours. */
export function map<F extends Field, const O extends MapOptions = MapOptions>(
  item: F,
  options?: O,
): Declared<Readonly<Record<string, Input<In<F> | undefined>>>, Record<string, Out<F>>, O> {
  return declare(
    {
      kind: "map",
      item,
      foldKey: options?.foldKey,
      open: options?.open,
      itemFor: options?.itemFor,
      dotted: options?.dotted,
      nullIsEmpty: options?.nullIsEmpty,
    },
    options,
  );
}

/** A map of any values that a program may also give as text, which `fromText` reads as the server would. */
export function document<const O extends FieldOptions = FieldOptions>(
  fromText: (text: string) => ValueMap,
  options?: O,
): Declared<string | object, ValueMap, O> {
  return declare({ kind: "map", item: anyValue(), fromText }, options);
}
