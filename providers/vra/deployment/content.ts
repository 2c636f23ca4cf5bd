import { InvalidValue } from "../../../core/errors";
import { type Declared, declare, type FieldOptions } from "../../../core/schema/field";
import { wrongType } from "../../../core/schema/scalars";
import { checkTextSize } from "../../../core/values/limits";
import { lineAt } from "../../../core/values/lines";
import { mapOf } from "../../../core/values/map-of";
import { child } from "../../../core/values/path";
import { type RefuseAt, yaml } from "../../../core/values/pyyaml-tokens";
import type { Value, ValueMap } from "../../../core/values/value";
import { checkExpansion, shallowTokens } from "../../../core/values/yaml-limits";

function parseContent(text: string): Value {
  checkTextSize(text);
  const refuse: RefuseAt = (offset, reason) => {
    throw new InvalidValue(`is not valid YAML (${reason}, line ${lineAt(text, offset)})`);
  };
  const composer = new (yaml().Composer)({ merge: true, uniqueKeys: false, logLevel: "error" });
  const [document, second] = composer.compose(shallowTokens(text, refuse), true, text.length);
  const [error] = document?.errors ?? [];
  if (error) refuse(error.pos[0], error.code);
  if (second) refuse(second.range[0], "MULTIPLE_DOCS");
  checkExpansion(document?.contents ?? null, refuse);
  try {
    return JSON.parse(JSON.stringify(document?.toJS({ maxAliasCount: -1 }) ?? {})) as Value;
  } catch {
    throw new InvalidValue("is not valid YAML (only maps can be merged)");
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
