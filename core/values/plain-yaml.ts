import { InvalidValue } from "../errors";
import { checkTextSize } from "./limits";
import { lineAt } from "./lines";
import { type RefuseAt, yaml } from "./pyyaml-tokens";
import type { Value } from "./value";
import { checkExpansion, shallowTokens } from "./yaml-limits";

/** One YAML 1.2 document as JSON data, with merges made. Of a repeated key the last counts. Throws `InvalidValue`. */
export function parseYaml(text: string): Value {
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
