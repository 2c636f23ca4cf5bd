import { type ChangeContext, type Declared, type Effect, identifier, type TextOptions } from "../../../kit";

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
