import type { ChangeContext, Effect, FieldOptions, Path, Value, ValueMap } from "../../../kit";
import { declare, ifReadable, isExactNumber, map, parseJson, shortHash, text, toDocument, valueAt } from "../../../kit";
import { withoutMarks } from "./marks";

const FROZEN_KEYS = ["ssh_authorized_keys", "user_data"];

const canonical = (value: string): string => value.replaceAll("\r\n", "\n").trim();
const frozenText = text({ canonical });
const digest = (path: Path, value: Value): string => shortHash([...path, canonical(String(value))].join("\n"));

/** State holds no undeclared key, yet declaring the value that an imported instance has must not replace it. */
export function frozenDigests(instance: ValueMap, args: ValueMap): string[] | undefined {
  const paths = Object.keys(metadataFields).flatMap((name) => FROZEN_KEYS.map((key) => [name, key]));
  const digests = paths.flatMap((path) => {
    const value = valueAt(instance, path);
    return value === undefined || valueAt(args, path) !== undefined ? [] : digest(path, value);
  });
  return digests.length > 0 ? digests : undefined;
}

function onChange({ path, to, memo: { frozen } }: ChangeContext): Effect {
  const isThere = to !== undefined && Array.isArray(frozen) && frozen.includes(digest(path, to));
  return FROZEN_KEYS.includes(String(path[1])) && !isThere ? "replace" : "update";
}

/** The text of a list or an object means that list or object, as it does to Oracle's provider. */
const structured = (input: Value): Value =>
  typeof input === "string" && /^\s*[[{]/.test(input)
    ? (ifReadable(() => parseJson(input)) ?? input)
    : toDocument(input);

/** A program cannot tell `1.0` from `1`. */
const withPlainFloats = (value: Value): Value =>
  JSON.parse(JSON.stringify(value), (_, part) =>
    isExactNumber(part) && /[.e]/.test(part.$number) ? Number(part.$number) : part,
  );

const jsonValue = declare<unknown, Value, FieldOptions>(
  { kind: "leaf", type: "any value", parse: structured, canonical: withPlainFloats, takesNull: true },
  {},
);

const options = { onChange, itemFor: (key: string) => (FROZEN_KEYS.includes(key) ? frozenText : undefined) };

export const metadataFields = {
  metadata: map(text({ lenient: true }), {
    ...options,
    wire: { read: (sent) => sent && withoutMarks(sent) },
    doc: "Text for the guest to read. A change to `ssh_authorized_keys` or `user_data` (base64) replaces the instance.",
  }),
  extendedMetadata: map(jsonValue, { ...options, doc: "Like `metadata`, but a value may be any JSON." }),
};
