import { lazy } from "../lazy";
import type { State } from "../lifecycle/state";
import type { ValueMap } from "../values/value";
import { decodeState } from "./codec";
import { tokenIn } from "./loader";

/** The engine's undocumented function that returns `StoredResources`. It crashes the CLI before the first checkpoint. */
export const READ_STACK = "pulumi:pulumi:readStackResourceOutputs";

/** By URN, with secrets in clear. The old halves of replacements are not among them. */
export type StoredResources = Readonly<Record<string, { readonly type: string; readonly outputs: ValueMap }>>;

export const nameIn = (urn: string): string => urn.split("::").slice(3).join("::");

/** A resource of this library or its kit that manages an object. */
export interface Managed {
  readonly urn: string;
  readonly token: string;
  readonly kind: string;
  readonly state: State;
}

function managedBy(urn: string, outputs: ValueMap): Managed[] {
  const token = tokenIn(outputs);
  try {
    const state = token === undefined ? undefined : decodeState(outputs);
    return token && state && !state.external ? [{ urn, token, kind: state.kind ?? token, state }] : [];
  } catch {
    // It is in a format that its own provider will name.
    return [];
  }
}

function indexBy(managed: readonly Managed[], keyOf: (one: Managed) => string): Map<string, Managed[]> {
  const index = new Map<string, Managed[]>();
  for (const one of managed) index.get(keyOf(one))?.push(one) ?? index.set(keyOf(one), [one]);
  return index;
}

/** What the stack's checkpoint holds. The dynamic host shows a provider only one resource at a time. */
export class StoredStack {
  readonly managed = lazy(() =>
    Object.entries(this.resources).flatMap(([urn, { outputs }]) => managedBy(urn, outputs)),
  );
  private readonly byId = lazy(() => indexBy(this.managed(), ({ state }) => state.id));
  private readonly byKey = lazy(() => indexBy(this.managed(), ({ state }) => state.key));

  constructor(readonly resources: StoredResources) {}

  at(urn: string): Managed | undefined {
    return managedBy(urn, this.resources[urn]?.outputs ?? {})[0];
  }

  /** The resources, of any kind and server, whose object has this id. */
  withId(id: string): readonly Managed[] {
    return this.byId().get(id) ?? [];
  }

  withKey(key: string): Managed | undefined {
    return this.byKey().get(key)?.[0];
  }
}
