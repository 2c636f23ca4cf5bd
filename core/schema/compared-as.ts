import { comparisonKey, definitionOf, type Kind, tidied } from "../kinds/catalogue";
import { dataKey, invalid, memberKeys } from "../kinds/data";
import { hasUnknown } from "../values/unknown";
import type { Value, ValueMap } from "../values/value";
import { type Declared, declare, type FieldOptions } from "./field";

/** What a program gives and what comes out, for the kinds that are not just text. */
interface Types {
  awxVariables: [string | object, string | ValueMap];
  set: [readonly unknown[], Value[]];
  empty: [unknown, Value];
  number: [number | string, number | string];
  boolean: [boolean | "true" | "false", boolean];
  duration: [number | string, number | string];
  quantity: [number | string, number | string];
}

type TypesOf<K extends Kind> = K extends keyof Types ? Types[K] : [string, string];

/** A server that drops the repeat would never match the program. */
function refuseRepeats(input: Value): void {
  const keys = memberKeys(input);
  if (new Set(keys).size < keys.length) invalid("names one member twice");
}

/** A field that is compared as `equal` compares its kind. It is sent in the program's notation, and owned whole. */
export function comparedAs<K extends Kind, const O extends FieldOptions = FieldOptions>(
  kind: K,
  options?: O,
): Declared<TypesOf<K>[0], TypesOf<K>[1], O> {
  const definition = definitionOf(kind);
  const parse = (given: Value): Value => {
    const input = tidied(kind, given);
    // The search for unknowns has no limits of its own.
    if (typeof input === "object") dataKey(input);
    if (hasUnknown(input)) return input;
    const canonical = definition.canonical(input);
    if (kind === "set") refuseRepeats(input);
    return kind === "boolean" ? canonical === "true" : input;
  };
  return declare(
    {
      kind: "leaf",
      type: definition.type,
      parse,
      fixedForm: definition.fixedForm === true,
      canonical: (value) => comparisonKey(kind, value) ?? [value],
      ...(kind === "empty" && { takesNull: true, cleared: null }),
    },
    options,
  );
}
