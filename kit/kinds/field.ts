import { type Declared, declare, type FieldOptions } from "../../core/schema/field";
import { hasUnknown } from "../../core/values/unknown";
import type { Value, ValueMap } from "../../core/values/value";
import { dataKey, invalid, memberKeys } from "./data";
import { comparisonKey, definitionOf, type Kind } from "./index";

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

const FIXED_FORMS: readonly Kind[] = ["number", "boolean", "duration", "quantity", "timestamp", "ip", "cidr", "mac"];

/** A server that drops the repeat would never match the program. */
function refuseRepeats(input: Value): void {
  const keys = memberKeys(input);
  if (new Set(keys).size < keys.length) invalid("names one member twice");
}

/** A field that is compared as `equal` compares its kind. It is sent as the program spells it, and owned whole. */
export function comparedAs<K extends Kind, const O extends FieldOptions = FieldOptions>(
  kind: K,
  options?: O,
): Declared<TypesOf<K>[0], TypesOf<K>[1], O> {
  const definition = definitionOf(kind);
  const parse = (input: Value): Value => {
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
      fixedForm: FIXED_FORMS.includes(kind),
      canonical: (value) => comparisonKey(definition, value) ?? [value],
      ...(kind === "empty" && { takesNull: true, cleared: null }),
    },
    options,
  );
}
