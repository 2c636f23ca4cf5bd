import type { Input } from "@pulumi/pulumi";
import type { Declared, MapOptions, Value, ValueMap } from "../../../kit";
import { isMap, map, mapOf, text } from "../../../kit";
import { withoutMarks } from "./marks";

const tagValue = text({ lenient: true, maxLength: 256 });

export const freeformTags = <const O extends MapOptions>(options: O): ReturnType<typeof map<typeof tagValue, O>> =>
  map(tagValue, { open: true, wire: { read: withoutMarks }, ...options });

export interface Dotted {
  readonly [key: string]: Input<string | number | boolean | undefined> | Dotted;
}

/** Nested maps as one, with dotted keys. */
export function flatten(value: Value | undefined, prefix = ""): Record<string, string> {
  const entries = Object.entries(mapOf(value)).flatMap(([key, inner]) => {
    if (isMap(inner)) return Object.entries(flatten(inner, `${prefix}${key}.`));
    return inner === null ? [] : [[prefix + key, String(inner)]];
  });
  return Object.fromEntries(entries);
}

/** Two spellings of one namespace become one object, since the server would take them for a repeat. */
function nest(flat: Value): ValueMap {
  const root = Object.create(null);
  for (const [key, value] of Object.entries(mapOf(flat))) {
    const names = key.split(".");
    const last = names.pop() ?? "";
    const parent = names.reduce((map, name) => {
      const known = Object.keys(map).find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
      map[known] ??= Object.create(null);
      return map[known];
    }, root);
    parent[last] = value;
  }
  return root;
}

/** A map with dotted keys, which is nested on the wire. */
export const dotted = { dotted: true, wire: { read: (sent?: Value) => sent && flatten(sent), write: nest } } as const;

/** Keys such as `namespace.key`, in any letter case. */
export const namespacedTags = <const O extends MapOptions>(options: O): Declared<Dotted, Record<string, string>, O> =>
  map(tagValue, { open: true, ...dotted, foldKey: (key: string) => key.toLowerCase(), ...options }) as never;

/** What the server does to the defined tags of an instance and of a VNIC. */
export const definedTagTraits = {
  shared: "The compartment's tag defaults are added by the server, and may come back when they are removed.",
  overwritten: (tags: Value): string | undefined =>
    Object.values(tags ?? {}).some((value) => /\$\{(iam|oci)\.[\w.]+\}/.test(String(value)))
      ? "The server puts a value in place of each tag variable, so the tag never reads back as declared. Use a tag default instead."
      : undefined,
} as const;
