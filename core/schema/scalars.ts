import type { CustomResource } from "@pulumi/pulumi";
import { InvalidValue } from "../errors";
import { canonicalAs, equal, tidied } from "../kinds/catalogue";
import { numberOf } from "../kinds/scalars";
import { foldCase } from "../kinds/text";
import { toDocument } from "../values/exact";
import { own, type Value } from "../values/value";
import { type Declared, declare, type FieldOptions, type Names, type ReferenceTarget } from "./field";
import { nearest } from "./suggest";

export function wrongType(expected: string, input: Value): InvalidValue {
  const kinds: Record<string, string> = { string: "text", number: "a number", boolean: "a boolean" };
  const found = input === null ? "null" : Array.isArray(input) ? "a list" : (kinds[typeof input] ?? "an object");
  return new InvalidValue(`must be ${expected}, but is ${found}`);
}

export interface TextOptions extends FieldOptions {
  /** What the server does to the text before it stores it, such as trimming. */
  readonly normalize?: (text: string) => string;
  /** The form in which two spellings are identical, such as lower case. */
  readonly canonical?: (text: string) => string;
  readonly maxLength?: number;
  /** What is wrong with the text, if anything. It must not quote the text. */
  readonly problem?: (text: string) => string | undefined;
  /** Takes numbers and booleans too, as their text. */
  readonly lenient?: boolean;
}

function textOf(input: Value, options: TextOptions, mayBeBlank: boolean): string {
  const isScalar = typeof input === "number" || typeof input === "boolean";
  if (typeof input !== "string" && !(options.lenient && isScalar)) throw wrongType("text", input);
  const value = options.normalize?.(String(input)) ?? String(input);
  if (!mayBeBlank && value.trim() === "") throw new InvalidValue("must not be blank");
  const { maxLength = Number.POSITIVE_INFINITY } = options;
  if (value.length > maxLength && [...value].length > maxLength) {
    throw new InvalidValue(`must have at most ${maxLength} characters`);
  }
  const problem = options.problem?.(value);
  if (problem !== undefined) throw new InvalidValue(problem);
  return value;
}

function textField<O extends TextOptions>(options: O | undefined, clears: boolean): Declared<string, string, O> {
  const settings: TextOptions = options ?? {};
  const { canonical, normalize } = settings;
  return declare(
    {
      kind: "leaf",
      type: "text",
      parse: (input) => textOf(input, settings, clears && !settings.required),
      canonical: (value) => {
        const stored = normalize?.(String(value)) ?? String(value);
        return canonical?.(stored) ?? stored;
      },
      ...(clears && { cleared: "" }),
    },
    options,
  );
}

/** Free text. Dropping it from the program clears it. */
export function text<const O extends TextOptions = TextOptions>(options?: O): Declared<string, string, O> {
  return textField(options, true);
}

/** Text that cannot be empty, such as a name or an id. Dropping it from the program releases it. */
export function identifier<const O extends TextOptions = TextOptions>(options?: O): Declared<string, string, O> {
  return textField({ normalize: (value: string) => value.trim(), ...options } as O, false);
}

export function boolean<const O extends FieldOptions = FieldOptions>(
  options?: O,
): Declared<boolean | "true" | "false", boolean, O> {
  const stored = (value: Value): Value => {
    const word = typeof value === "string" ? canonicalAs("boolean", value) : undefined;
    return word === undefined ? value : word === "true";
  };
  const parse = (input: Value): boolean => {
    const value = stored(tidied("boolean", input));
    if (typeof value !== "boolean") throw wrongType("true or false", input);
    return value;
  };
  return declare({ kind: "leaf", type: "boolean", parse, canonical: stored }, options);
}

export interface NumberOptions extends FieldOptions {
  readonly min?: number;
  readonly max?: number;
  readonly multipleOf?: number;
  /** The number as the server stores it, such as `Math.fround`. */
  readonly canonical?: (value: number) => number;
}

/** The number that a program's text stands for. Nothing if it is no decimal. */
export function parseNumber(text: string): number | undefined {
  return numberOf(tidied("number", text));
}

function numberField<O extends NumberOptions>(
  options: O | undefined,
  whole: boolean,
): Declared<number | string, number, O> {
  const { min, max, multipleOf, canonical }: NumberOptions = options ?? {};
  const expected = whole ? "a whole number" : "a number";
  const parse = (input: Value): number => {
    const value = typeof input === "string" ? parseNumber(input) : input;
    if (typeof value !== "number") throw wrongType(expected, input);
    if (!(whole ? Number.isSafeInteger(value) : Number.isFinite(value))) throw new InvalidValue(`must be ${expected}`);
    if (min !== undefined && value < min) throw new InvalidValue(`must be at least ${min}`);
    if (max !== undefined && value > max) throw new InvalidValue(`must be at most ${max}`);
    if (multipleOf && value % multipleOf !== 0) throw new InvalidValue(`must be a multiple of ${multipleOf}`);
    return value + 0;
  };
  const type = whole ? "integer" : "number";
  const stored = (value: Value): Value => {
    const double = typeof value === "number" ? value : numberOf(value);
    if (double === undefined) return value;
    // Text with more digits than a double holds is another number, unless the server is known to round.
    return canonical?.(double) ?? (equal("number", value, double) ? double : value);
  };
  return declare({ kind: "leaf", type, parse, canonical: stored }, options);
}

export function integer<const O extends NumberOptions = NumberOptions>(
  options?: O,
): Declared<number | string, number, O> {
  return numberField(options, true);
}

export function number<const O extends NumberOptions = NumberOptions>(
  options?: O,
): Declared<number | string, number, O> {
  return numberField(options, false);
}

/** One of a few words, in any letter case. If `""` is among them, dropping the field chooses it. */
export function choice<const Word extends string, const O extends FieldOptions = FieldOptions>(
  words: readonly Word[],
  options?: O,
): Declared<Word | (string & {}), Word, O> {
  const type = words.map((word) => JSON.stringify(word)).join(", ");
  const canonical = (value: Value): string => foldCase(String(value).trim());
  const parse = (input: Value): string => {
    if (typeof input !== "string") throw wrongType(`one of ${type}`, input);
    const word = words.find((candidate) => canonical(candidate) === canonical(input));
    if (word === undefined) throw new InvalidValue(`must be one of ${type}${nearest(input, words)}`);
    return word;
  };
  const clears = words.includes("" as Word);
  return declare({ kind: "leaf", type, parse, canonical, fixedForm: true, ...(clears && { cleared: "" }) }, options);
}

/** Another object, by name, by id or as a resource. A read reports the id, and its name among `names`. */
export function reference<const O extends FieldOptions = FieldOptions>(
  target: ReferenceTarget,
  options?: O,
): Declared<string | number | CustomResource, string, O> {
  const nameOf = (id: Value, names: Names): Value => own(own(names, target.kind), String(id)) ?? id;
  return declare(
    {
      kind: "leaf",
      type: "name or id",
      target,
      parse: (input) => {
        if (typeof input === "number" && Number.isSafeInteger(input) && input > 0) return String(input);
        if (typeof input !== "string") throw wrongType("a name or an id", input);
        return textOf(input.trim(), {}, false);
      },
      // A name that reads as an id could be mistaken for another object's id, so such an object goes by its id.
      canonical: (value, names) => (target.id.test(String(nameOf(value, names))) ? value : nameOf(value, names)),
      spell: (live, like, names) =>
        target.id.test(String(like)) || target.id.test(String(nameOf(live, names))) ? live : nameOf(live, names),
    },
    options,
  );
}

/** Any JSON value, compared by structure. */
export function anyValue<const O extends FieldOptions = FieldOptions>(options?: O): Declared<unknown, Value, O> {
  return declare({ kind: "leaf", type: "any value", parse: toDocument, takesNull: true }, options);
}
