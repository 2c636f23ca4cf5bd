import type { Input } from "@pulumi/pulumi";
import {
  type ChangeContext,
  type Declared,
  declare,
  type Effect,
  type FieldOptions,
  identifier,
  type MapOptions,
  map,
  parseJson,
  type TextOptions,
  text,
  toDocument,
  type Value,
} from "../../../kit";

export const replaces = { onChange: "replace" } as const;

/** Steers the launch, and shows in no reply. */
export const launchOnly = { role: "unreported", immutable: true, ...replaces } as const;

export function reboots({ before, args }: ChangeContext): Effect {
  if (before.state === "STOPPED" || args.state === "STOPPED") return "update";
  return args.updateOperationConstraint === "AVOID_DOWNTIME"
    ? {
        refuse:
          'It needs a reboot, which AVOID_DOWNTIME forbids. Remove that setting, or declare `state: "STOPPED"` for one run.',
      }
    : "restart";
}

export const ocid = <const O extends TextOptions>(options: O): Declared<string, string, O> =>
  identifier({ public: true, blankIsUnset: true, maxLength: 255, ...options });

const tagValue = text({ lenient: true, maxLength: 256 });

export const freeformTags = <const O extends MapOptions>(options: O): ReturnType<typeof map<typeof tagValue, O>> =>
  map(tagValue, { open: true, ...options });

export interface Dotted {
  readonly [key: string]: Input<string | number | boolean | undefined> | Dotted;
}

/** Keys such as `namespace.key`, in any letter case. */
export const namespacedTags = <const O extends MapOptions>(options: O): Declared<Dotted, Record<string, string>, O> =>
  map(tagValue, { open: true, dotted: true, foldKey: (key: string) => key.toLowerCase(), ...options }) as never;

function structured(input: Value): Value {
  if (typeof input !== "string" || !/^\s*[[{]/.test(input)) return toDocument(input);
  try {
    return parseJson(input);
  } catch {
    return input;
  }
}

/** Any JSON value. The text of a list or an object means that list or object, as it does to Oracle's provider. */
export const jsonValue = (options: FieldOptions = {}): Declared<unknown, Value, FieldOptions> =>
  declare({ kind: "leaf", type: "any value", parse: structured, takesNull: true }, options);

/** What the server does to the defined tags of an instance and of a VNIC. */
export const definedTagTraits = {
  shared: "The compartment's tag defaults are added by the server, and may come back when they are removed.",
  overwritten: (tags: Value): string | undefined =>
    Object.values(tags ?? {}).some((value) => /\$\{(iam|oci)\.[\w.]+\}/.test(String(value)))
      ? "The server puts a value in place of each tag variable, so the tag never reads back as declared. Use a tag default instead."
      : undefined,
} as const;
