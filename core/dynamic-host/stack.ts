import { lazy } from "../lazy";
import { kindsIn, trackedIn } from "../lifecycle/parts/memo";
import type { State } from "../lifecycle/state";
import type { Path } from "../values/path";
import type { Value, ValueMap } from "../values/value";
import { decodeState } from "./codec";
import { tokenIn } from "./loader";
import { markedPlaces, withoutSecretMarks } from "./wire";

/** The engine's undocumented function that returns `StoredResources`. It crashes the CLI before the first checkpoint. */
export const READ_STACK = "pulumi:pulumi:readStackResourceOutputs";

/** By URN, with secrets in clear. The old halves of replacements are not among them. */
export type StoredResources = Readonly<Record<string, StoredResource>>;

interface StoredResource {
  readonly type: string;
  readonly outputs: ValueMap;
  /** For a hand-written dynamic resource: the places among its outputs that are secret. */
  readonly secrets?: readonly Path[];
}

/** From the engine's answer, in which secrets are marked. */
export function storedResourcesIn(answer: Value): StoredResources {
  const entries = Object.entries(answer as unknown as StoredResources).map(([urn, { type, outputs: marked = {} }]) => {
    const outputs = withoutSecretMarks(marked) as ValueMap;
    const isHandWritten = outputs.__provider !== undefined && tokenIn(outputs) === undefined;
    return [urn, { type, outputs, ...(isHandWritten && { secrets: markedPlaces(marked) }) }];
  });
  return Object.fromEntries(entries);
}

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

function indexBy(managed: readonly Managed[], keysOf: (one: Managed) => string | string[]): Map<string, Managed[]> {
  const index = new Map<string, Managed[]>();
  for (const one of managed) for (const key of [keysOf(one)].flat()) index.get(key)?.push(one) ?? index.set(key, [one]);
  return index;
}

/** What the stack's checkpoint holds. The dynamic host shows a provider only one resource at a time. */
export class StoredStack {
  readonly managed = lazy(() =>
    Object.entries(this.resources).flatMap(([urn, { outputs }]) => managedBy(urn, outputs)),
  );
  private readonly byId = lazy(() => indexBy(this.managed(), ({ state }) => state.id));
  private readonly byKey = lazy(() => indexBy(this.managed(), ({ state }) => state.key));
  private readonly byPart = lazy(() =>
    indexBy(this.withParts(), ({ state: { memo } }) =>
      kindsIn(memo).flatMap((kind) => [...trackedIn(memo, kind).values()].map((id) => `${kind} ${id}`)),
    ),
  );
  readonly withParts = lazy(() => this.managed().filter(({ state }) => kindsIn(state.memo).length > 0));

  constructor(readonly resources: StoredResources) {}

  /** The resource under its own URN, or else under one of its aliases. */
  find({
    urn,
    aliases = [],
  }: {
    readonly urn: string;
    readonly aliases?: readonly string[] | undefined;
  }): Managed | undefined {
    return [urn, ...aliases].map((one) => this.at(one)).find(Boolean);
  }

  at(urn: string): Managed | undefined {
    return managedBy(urn, this.resources[urn]?.outputs ?? {})[0];
  }

  /** The resources, of any kind and server, whose object has this id. */
  withId(id: string): readonly Managed[] {
    return this.byId().get(id) ?? [];
  }

  /** The resources, on any server, that have this object among their parts. */
  withPart(kind: string, id: string): readonly Managed[] {
    return this.byPart().get(`${kind} ${id}`) ?? [];
  }

  withKey(key: string): Managed | undefined {
    return this.byKey().get(key)?.[0];
  }
}
