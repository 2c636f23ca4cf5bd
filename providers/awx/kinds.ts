import {
  type Declared,
  document,
  identifier,
  isExactNumber,
  type Leaf,
  type Path,
  parseVariables,
  pythonStrip,
  type Rule,
  reference,
  stringifyJson,
  type TextOptions,
  text,
  type Value,
  type ValueMap,
} from "../../kit";
import type { AwxOptions } from "./declarations";
import { AWX_ID, bareName, MOST_LABELS } from "./objects";

function stored<O extends TextOptions>(options: O | undefined): O {
  const problem = (value: string): string | undefined =>
    value.includes("\0") ? "must not hold a NUL character" : options?.problem?.(value);
  return { ...options, normalize: pythonStrip, problem } as O;
}

/** Text as AWX stores it: trimmed. */
export function awxText<const O extends TextOptions & AwxOptions>(options: O): Declared<string, string, O> {
  return text(stored(options));
}

export function awxName<const O extends TextOptions = TextOptions>(options?: O): Declared<string, string, O> {
  return identifier({ maxLength: 512, ...stored(options) });
}

/** @param collection the list path of the objects, such as `organizations` */
export function awxReference<const O extends AwxOptions = AwxOptions>(
  collection: string,
  options?: O,
): Declared<string | number, string, O> {
  return reference({ kind: collection, id: AWX_ID, nameIn: bareName }, options);
}

/** A reference that can be empty. `null` or `""` takes it off, and an empty one reads as `""`. */
export function awxOptionalReference<const O extends AwxOptions>(
  collection: string,
  options: O,
): Declared<string | number | null, string, O> {
  const leaf = awxReference(collection).shape as Leaf;
  const parse = (input: Value): Value => (input === null || input === "" ? "" : leaf.parse(input));
  return { shape: { ...leaf, type: "name or id, or null", parse, takesNull: true }, options };
}

/** A document. A new one goes as JSON, which no YAML rule can misread. */
export function awxVariables<const O extends AwxOptions>(options: O): Declared<string | object, ValueMap, O> {
  const write = (value: Value): string => (Object.keys(value ?? {}).length === 0 ? "" : stringifyJson(value));
  return { shape: document(parseVariables).shape, options: { wire: { write }, ...options } };
}

function nonFiniteIn(value: Value | undefined): Path[] {
  if (typeof value !== "object" || value === null) return [];
  if (isExactNumber(value)) return /Infinity|NaN/.test(value.$number) ? [[]] : [];
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return parts.flatMap(([step, inner]) => nonFiniteIn(inner).map((path) => [step, ...path]));
}

/** AWX saves such a number, and then fails whenever it is asked for the inventory's variables as JSON. */
export const finiteVariables: Rule<{ variables?: ValueMap }> = {
  on: ["variables"],
  problem: ({ variables }) =>
    nonFiniteIn(variables).map((path) => ({
      path: ["variables", ...path],
      reason:
        "is infinite or not a number, with which AWX can no longer list the inventory; give a finite number, or quote it",
    })),
};

export const labelLimit: Rule<{ labels?: string[] }> = {
  on: ["labels"],
  problem: ({ labels = [] }) => labels.length > MOST_LABELS && `must have at most ${MOST_LABELS} members`,
};
