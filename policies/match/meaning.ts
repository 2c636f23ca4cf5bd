import { canonicalAs, type Kind } from "../../core/kinds/catalogue";
import { isUnlikely } from "../../core/kinds/field-names";
import { withoutFraming } from "../../core/kinds/text";
import { isExactNumber } from "../../core/values/exact";
import type { Path } from "../../core/values/path";
import { isMap, type Value } from "../../core/values/value";
import { parsedDocument, sortedJson } from "./json";

/** The kinds that a text may be of, each with the look that it needs. The first that takes the text decides. */
const KINDS: readonly (readonly [Kind, RegExp])[] = [
  ["boolean", /^(true|false)$/i],
  ["cidr", /^[\da-f]*[.:][\da-f.:/]+$/i],
  ["timestamp", /^\d{4}-/],
  // A bare number is a duration too, so `3600`, `"3600"` and `"1h"` meet here.
  ["duration", /^(\d|P[T\d])/],
  ["quantity", /^-?\d/],
  ["pem", /^\s*-----BEGIN/],
  ["sshKey", /^(ssh|ecdsa|sk)-/],
  ["url", /^\w+:\/\//],
  ["dnsName", /^[\w*-]+\.[\w.-]+$/],
  ["yaml", /^ *(?:[\w"'.-]+:|-)\s/m],
];

export const keepsOrder = (path?: Path): boolean => path !== undefined && isUnlikely("set", path);

function textMeaning(text: string, path?: Path): string {
  const document = parsedDocument(text);
  if (document !== undefined) return meaningOf(document, path, true);
  for (const [kind, look] of KINDS) {
    const canonical = look.test(text) && !(path && isUnlikely(kind, path)) ? canonicalAs(kind, text) : undefined;
    if (canonical !== undefined) return JSON.stringify([kind, canonical]);
  }
  return text === "" ? "" : JSON.stringify(withoutFraming(text));
}

/**
 * Text that is equal for all spellings of a value, and empty for an empty one. No field declares its kind, so any that
 * fits is taken. The lists of an input are taken as sets, but those within a document keep their order.
 * @param path if given, the names of the fields may rule a kind out
 */
export function meaningOf(value: Value | undefined, path?: Path, inDocument = false): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "string") return textMeaning(value, path);
  if (Array.isArray(value)) {
    const items = value.map((item) => meaningOf(item, path, inDocument));
    return items.length === 0 ? "" : `[${(inDocument || keepsOrder(path) ? items : items.sort()).join()}]`;
  }
  if (!isMap(value) || isExactNumber(value)) return textMeaning(sortedJson(value), path);
  const policy = Object.hasOwn(value, "Statement") ? canonicalAs("iamPolicy", sortedJson(value)) : undefined;
  if (policy !== undefined) return policy;
  const members = Object.entries(value).flatMap(([key, item]) => {
    const meaning = meaningOf(item, path && [...path.slice(-1), key], inDocument);
    return meaning === "" ? [] : `${JSON.stringify(key)}:${meaning}`;
  });
  return members.length === 0 ? "" : `{${members.sort().join()}}`;
}
