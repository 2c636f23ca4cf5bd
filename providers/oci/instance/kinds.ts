import type { ChangeContext, Declared, Effect, FieldOptions, Leaf, TextOptions, Value } from "../../../kit";
import { caseless, declare, InvalidValue, identifier } from "../../../kit";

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

/** A field that the server spells otherwise. A program may use either name. */
export const onWire = <const Name extends string>(name: Name): { wire: Name; aliases: readonly [Name] } => ({
  wire: name,
  aliases: [name],
});

export const ocid = <const O extends TextOptions>(options: O): Declared<string, string, O> =>
  identifier({ public: true, blankIsUnset: true, maxLength: 255, ...options });

/** `AD-2` for a name such as `Abcd:PHX-AD-2`, whose prefix differs from tenancy to tenancy. */
export const shortDomain = (name: Value): string | undefined =>
  /(?:^|[:-])(AD-\d+)$/i.exec(String(name))?.[1]?.toUpperCase();

/** An availability domain, by its full name or its number. */
export function domainName<const O extends FieldOptions>(options: O): Declared<string | number, string, O> {
  const name = caseless({ lenient: true }).shape as Leaf;
  const parse = (input: Value): Value => {
    const text = String(name.parse(input));
    const number = /^(?:AD-)?([1-9]\d?)$/i.exec(text)?.[1];
    if (number !== undefined) return `AD-${number}`;
    if (typeof input === "string" && !/^(?:AD-)?[\d.-]+$/i.test(text)) return text;
    throw new InvalidValue('must be a number from 1, such as 1 or "AD-1", or a full name such as "Abcd:PHX-AD-1"');
  };
  return declare({ ...name, type: "text or integer", parse, shortForm: shortDomain }, options);
}
