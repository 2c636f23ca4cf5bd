import {
  type ChangeContext,
  type Effect,
  map,
  type Path,
  shortHash,
  text,
  type Value,
  type ValueMap,
  valueAt,
} from "../../../kit";
import { jsonValue } from "./kinds";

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

const options = { onChange, itemFor: (key: string) => (FROZEN_KEYS.includes(key) ? frozenText : undefined) };

export const metadataFields = {
  metadata: map(text({ lenient: true }), {
    ...options,
    doc: "A change to `ssh_authorized_keys` or `user_data` (base64) replaces the instance.",
  }),
  extendedMetadata: map(jsonValue(), { ...options, doc: "The same for any JSON values." }),
};
