// A resource that manages many objects, each with an identity of its own. Its state says which they are.

import { type Managed, nameIn } from "../../dynamic-host/stack";
import { SteadyError } from "../../errors";
import { mapOf } from "../../values/map-of";
import type { Path } from "../../values/path";
import { UNKNOWN } from "../../values/unknown";
import { own, type ValueMap } from "../../values/value";
import type { Definition } from "../definition";
import type { Step } from "../effects";
import { nameDigest } from "../identity/claims";
import { Operation } from "../operation";
import type { Plan } from "../session";
import type { State } from "../state";
import { listIn, RELEASED, trackedIn } from "./memo";

const SHOWN_NAMES = 10;

const kindsOf = ({ parts }: Definition): [argument: string, kind: string][] => Object.entries(parts?.kinds ?? {});

function declaredIn({ fields }: Definition, args: ValueMap, argument: string): Set<string> {
  const shape = fields[argument]?.shape;
  return new Set(
    Object.keys(mapOf(args[argument])).map((key) => (shape?.kind === "map" && shape.foldKey?.(key)) || key),
  );
}

/** The ids of the tracked parts that `args` declare, or else of those that they do not. */
function idsIn(definition: Definition, { memo }: State, args: ValueMap, areDeclared: boolean): [string, string[]][] {
  return kindsOf(definition).map(([argument, kind]) => {
    const declared = declaredIn(definition, args, argument);
    const ids = [...trackedIn(memo, kind)].flatMap(([name, id]) => (declared.has(name) === areDeclared ? id : []));
    return [kind, ids];
  });
}

/** The resource goes on managing those of its parts that it still declares. */
export function announceParts({ claims, definition, scope }: Operation, { urn }: Plan, state: State): void {
  if (!definition.parts) return;
  const ids = Object.fromEntries(idsIn(definition, state, scope.args, true));
  claims.parts.set(state.id, { by: nameIn(urn), holder: state.id, ids });
  const dropped = idsIn(definition, state, scope.args, false).map(([kind, undeclared]) => [
    kind,
    [...undeclared, ...listIn(state.memo, RELEASED, kind)],
  ]);
  for (const [old] of state.replaces ?? []) claims.droppedBySuccessor(old).set(urn, Object.fromEntries(dropped));
}

/** Until it is taken back, no resource's deletion takes an object that has a declared name. */
export function announceWantedParts({ claims, definition, scope }: Operation, plan: Plan, isWanted: boolean): void {
  if (!definition.parts || plan.preview) return;
  const digests = ([argument, kind]: [string, string]): [string, string[]] => [
    kind,
    [...declaredIn(definition, scope.args, argument)].map(nameDigest),
  ];
  const names = isWanted && Object.fromEntries(kindsOf(definition).map(digests));
  claims.wantedParts.set(plan.urn, names ? { by: nameIn(plan.urn), holder: plan.urn, ids: names } : undefined);
}

/** The other resources of the stack's state that have this object among their parts. */
export async function holdersOfPart(operation: Operation, kind: string, id: string): Promise<string[]> {
  const { session, connection, claims, scope } = operation;
  const announced = new Set(claims.parts.all.map(({ holder }) => holder));
  const holders = (await session.stack(scope))?.withPart(kind, id) ?? [];
  return holders.flatMap(({ urn, kind: of, state }) =>
    connection.serves(state.server) &&
    state.id !== scope.old?.id &&
    !announced.has(state.id) &&
    !claims.leaving(state.id, of).first
      ? nameIn(urn)
      : [],
  );
}

async function tracksUndeclared({ definition, session, connection, scope }: Operation, state: State): Promise<boolean> {
  for (const [kind, ids] of idsIn(definition, state, state.applied, false)) {
    const stack = ids.length > 0 ? await session.stack(scope) : undefined;
    const others = (trackers: readonly Managed[] = []): Managed[] =>
      // What a taker retains must be let go while the stack still shows that it was taken.
      trackers.filter(
        ({ state: other }) => other.id !== state.id && connection.serves(other.server) && other.retention !== "retain",
      );
    // A former holder lists a part until its next update, though it no longer declares it.
    const declared = new Set(
      others(stack?.withParts()).flatMap(({ token, state: other }) =>
        token === definition.token
          ? (new Map(idsIn(definition, other, other.applied, true)).get(kind) ?? [])
          : [...trackedIn(other.memo, kind).values()],
      ),
    );
    const isTaken = (id: string): boolean =>
      declared.has(id) || others(stack?.withId(id)).some((one) => one.kind === kind);
    if (!ids.every(isTaken)) return true;
  }
  return false;
}

/**
 * Whether there are parts that nothing declares, and whose deletion is therefore still to come. The state cannot tell,
 * since it was stored before the end of the run that was to delete them.
 */
export async function hasUndeclaredParts(operation: Operation, state: State): Promise<boolean> {
  if (!(await tracksUndeclared(operation, state))) return false;
  const reader = Operation.on(operation.session, operation.definition, state);
  const reading = await reader.guard(() => reader.read(state.id, { extent: "brief" }));
  return reading !== undefined && tracksUndeclared(operation, { ...state, memo: reader.memo });
}

/** Whether a `retainOnDelete` is yet to be recorded, for a former holder that still lists the object among its parts. */
export async function hasUnrecordedRetention(operation: Operation, plan: Plan, state: State): Promise<boolean> {
  const { definition, session, connection } = operation;
  if (plan.retention !== "retain" || state.retention || !(definition.parts || definition.mayBePart)) return false;
  const stack = await session.stack(plan);
  const objects: [string, string[]][] = definition.parts
    ? idsIn(definition, state, state.applied, true)
    : [[definition.kind, [state.id]]];
  const isOther = ({ state: other }: Managed): boolean => other.id !== state.id && connection.serves(other.server);
  return objects.some(([kind, ids]) => ids.some((id) => stack?.withPart(kind, id).some(isOther)));
}

/** Throws if another resource imports a part that this one goes on declaring. */
export function refuseImportedParts({ definition, scope }: Operation, { peers = [] }: Plan, state: State): void {
  for (const [kind, ids] of idsIn(definition, state, scope.args, true)) {
    const declared = new Set(ids);
    const importer = peers.find(
      (peer) => peer.isNear && !peer.hasParts && peer.names[kind]?.length && declared.has(peer.id ?? ""),
    );
    if (!importer) continue;
    throw new SteadyError(
      `"${nameIn(importer.urns[0] ?? "")}" imports ${kind.replace(":", ".")} ${importer.id}, which this resource declares too. ` +
        "Declare it in one place. Dropping it from either deletes nothing.",
    );
  }
}

type Verb = "To add" | "To change" | "May change" | "To remove";

async function tell(operation: Operation, paths: readonly (readonly [Verb, Path])[]): Promise<void> {
  const lines = (["To add", "To change", "May change", "To remove"] as const).flatMap((verb) => {
    const places = paths.filter(([of]) => of === verb).map(([, path]) => ({ path }));
    const more = places.length > SHOWN_NAMES ? `, and ${places.length - SHOWN_NAMES} more` : "";
    return places.length === 0 ? [] : `${verb}: ${operation.list(places.slice(0, SHOWN_NAMES))}${more}`;
  });
  if (lines.length > 0) await operation.log("info", operation.mask(lines.join("\n")));
}

/** Names the parts that an update is about, in a few lines. */
export function describeParts(operation: Operation, steps: readonly Step[]): Promise<void> {
  const verbs = new Map<string, readonly [Verb, Path]>();
  for (const { path, from, node } of steps) {
    if (own(operation.definition.parts?.kinds, String(path[0])) === undefined) continue;
    const place = path.slice(0, 2);
    const key = JSON.stringify(place);
    const isPart = path.length === 2;
    if (isPart && node.verdict === "remove") verbs.set(key, ["To remove", place]);
    else if (isPart && from === undefined) verbs.set(key, ["To add", place]);
    else if (node.verdict !== "unknown") verbs.set(key, ["To change", place]);
    else if (!verbs.has(key)) verbs.set(key, ["May change", place]);
  }
  return tell(operation, [...verbs.values()]);
}

/** The same for a creation. */
export function describeNewParts(operation: Operation): Promise<void> {
  const { definition, scope } = operation;
  const paths = kindsOf(definition).flatMap(([argument]): Path[] =>
    scope.args[argument] === UNKNOWN
      ? [[argument]]
      : Object.keys(mapOf(scope.args[argument])).map((name) => [argument, name]),
  );
  return tell(
    operation,
    paths.map((path) => ["To add", path]),
  );
}
