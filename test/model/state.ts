import { type KindName, keyOf, kindOfType } from "./kinds";

/** One resource in the stack's state. */
export interface Tracked {
  /** Its type and name, which is all that tells URNs apart here. */
  readonly ref: string;
  readonly name: string;
  readonly kind: KindName;
  readonly id: string;
  /** The key of its object. */
  readonly key: string;
  readonly isExternal: boolean;
  /** The old half of a replacement. */
  readonly isCondemned: boolean;
  /** The engine takes it for deleted, ahead of a replacement that is still to be made. */
  readonly isPending: boolean;
  readonly isRetained: boolean;
  readonly hasInitErrors: boolean;
}

export const refOf = (type: string, name: string): string => `${type}::${name}`;

/** From resources as a backend stores them. */
export function trackedIn(resources): Tracked[] {
  return resources.flatMap(({ urn, type, id, external, delete: condemned, retainOnDelete, initErrors, ...rest }) => {
    const kind = kindOfType(type);
    if (!kind) return [];
    const name = urn.split("::").at(-1);
    return {
      ref: refOf(type, name),
      name,
      kind,
      id,
      key: keyOf({ kind, id }),
      isExternal: Boolean(external),
      isCondemned: Boolean(condemned),
      isPending: Boolean(rest.pendingReplacement),
      isRetained: Boolean(retainOnDelete),
      hasInitErrors: initErrors?.length > 0,
    };
  });
}

export const managedIn = (state: readonly Tracked[]): Tracked[] => state.filter(({ isExternal }) => !isExternal);

/** The resources that the engine would update: not the external ones, nor the old halves of replacements. */
export const currentIn = (state: readonly Tracked[]): Tracked[] => managedIn(state).filter((each) => !each.isCondemned);
