import {
  child,
  type Declared,
  declare,
  type FieldOptions,
  mapOf,
  parseYaml,
  type Value,
  type ValueMap,
  wrongType,
} from "../../../kit";

/** A template's YAML. It is sent as written, and compared by meaning. */
export function content<const O extends FieldOptions>(options: O): Declared<string, string, O> {
  const parse = (input: Value): string => {
    if (typeof input !== "string") throw wrongType("YAML text", input);
    parseYaml(input);
    return input.replace(/^\ufeff/, "");
  };
  return declare({ kind: "leaf", type: "YAML text", parse, canonical: (value) => parseYaml(String(value)) }, options);
}

/** Inline content has no endpoint for its schema. */
export function schemaInContent(text: string): ValueMap {
  return { type: "object", properties: mapOf(child(parseYaml(text), "inputs")) };
}
