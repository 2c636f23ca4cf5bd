import { InvalidValue } from "../../../core/errors";
import { lazy } from "../../../core/lazy";
import { type Declared, declare, type FieldOptions } from "../../../core/schema/field";
import { wrongType } from "../../../core/schema/scalars";
import { checkTextSize } from "../../../core/values/limits";
import { mapOf } from "../../../core/values/map-of";
import { child } from "../../../core/values/path";
import type { Value, ValueMap } from "../../../core/values/value";

const yaml = lazy(() => require("yaml") as typeof import("yaml"));

function parseContent(text: string): Value {
  checkTextSize(text);
  try {
    return JSON.parse(
      JSON.stringify(yaml().parse(text, { merge: true, uniqueKeys: false, logLevel: "error" }) ?? {}),
    ) as Value;
  } catch (error) {
    const { code = "too deep or too many aliases", linePos } = error as Partial<import("yaml").YAMLError>;
    throw new InvalidValue(`is not valid YAML (${code}${linePos ? `, line ${linePos[0].line}` : ""})`);
  }
}

/** A template's YAML. It is sent as written, and compared by meaning. */
export function content<const O extends FieldOptions>(options: O): Declared<string, string, O> {
  const parse = (input: Value): string => {
    if (typeof input !== "string") throw wrongType("YAML text", input);
    parseContent(input);
    return input.replace(/^\ufeff/, "");
  };
  return declare(
    { kind: "leaf", type: "YAML text", parse, canonical: (value) => parseContent(String(value)) },
    options,
  );
}

/** Inline content has no endpoint for its schema. */
export function schemaInContent(text: string): ValueMap {
  return { type: "object", properties: mapOf(child(parseContent(text), "inputs")) };
}
