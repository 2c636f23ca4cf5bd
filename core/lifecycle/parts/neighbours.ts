// Who else in the stack has a claim on a resource's parts: by the stored state, by the program, and by this run.
import type { Connection } from "../../connection/connection";
import type { Peer, Request } from "../../dynamic-host/request";
import { type Managed, nameIn } from "../../dynamic-host/stack";
import { lazy } from "../../lazy";
import { mapOf } from "../../values/map-of";
import type { ValueMap } from "../../values/value";
import type { Neighbours, Part, Parts } from "../api";
import type { Definition } from "../definition";
import { type Claims, includes, nameDigest } from "../identity/claims";
import type { Session } from "../session";
import type { State } from "../state";
import { LEFT_TO_OTHERS, listIn, RELEASED, setList, setTracked, trackedIn } from "./memo";

/** What is needed of an operation. */
interface Operation {
  readonly session: Session;
  readonly connection: Connection;
  readonly claims: Claims;
  readonly definition: Definition;
  readonly memo: ValueMap;
  readonly postponed: Part[];
  readonly scope: Partial<Pick<Request, "urn" | "aliases" | "peers" | "stack">> & {
    readonly old?: State | undefined;
    readonly predecessor?: State | undefined;
  };
}

const labelOf = ({ urns: [urn = ""] }: Peer): string => nameIn(urn);

async function neighboursOf(operation: Operation, isHere: (within: string) => Promise<boolean>): Promise<Neighbours> {
  const { session, connection, claims, definition, scope, memo } = operation;
  const { peers = [], old, urn, aliases = [] } = scope;
  const kindOf = (argument: string): string => definition.parts?.kinds[argument] ?? "";
  const stack = await session.stack(scope);
  const isOther = ({ state }: Managed): boolean => connection.serves(state.server) && state.id !== old?.id;
  const isPredecessor = (one: Managed): boolean =>
    old ? (old.replaces ?? []).some(([id]) => id === one.state.id) : [urn, ...aliases].includes(one.urn);
  const byUrn = new Map(peers.flatMap((peer) => peer.urns.map((one) => [one, peer] as const)));

  const places = new Map<string, boolean>();
  for (const { within } of peers)
    if (within !== undefined && !places.has(within)) places.set(within, await isHere(within));
  const isElsewhere = (peer: Peer): boolean =>
    places.get(peer.within ?? "") === false ||
    (!peer.isNear && peer.urns.some((one) => !connection.serves(stack?.at(one)?.state.server ?? connection.server)));
  const nearby = peers.filter((peer) => !isElsewhere(peer));
  const declarers = new Map(
    nearby.flatMap((peer) =>
      peer.within === undefined
        ? []
        : Object.entries(peer.names).flatMap(([kind, names]) =>
            (names ?? []).map((name) => [`${kind} ${name}`, peer] as const),
          ),
    ),
  );
  const single = nearby.filter(({ hasParts }) => !hasParts);
  const byId = new Map(single.flatMap((peer) => Object.keys(peer.names).map((kind) => [`${kind} ${peer.id}`, peer])));
  const declarerOf = (kind: string, name: string): Peer | undefined => declarers.get(`${kind} ${nameDigest(name)}`);
  const containers = stack?.withParts().filter(isOther) ?? [];
  const successors = old && !scope.peers ? claims.droppedBySuccessor(old.id).first : undefined;

  const trackersOf = (kind: string, id: string): Managed[] =>
    [...(stack?.withId(id).filter((one) => one.kind === kind) ?? []), ...(stack?.withPart(kind, id) ?? [])].filter(
      isOther,
    );

  /** Whether a resource that tracks the part goes on declaring it. Nothing if the program has no such resource so far. */
  function stillDeclares(tracker: Managed, kind: string, { name, id }: Part): boolean | undefined {
    if (isPredecessor(tracker) || claims.leaving(tracker.state.id, tracker.kind).first) return false;
    const announced = claims.parts.all.find(({ holder }) => holder === tracker.state.id);
    if (announced) return includes(announced.ids[kind], id);
    const peer = byUrn.get(tracker.urn);
    const names = peer?.hasParts && peer.names[kind];
    return peer && (!names || (!isElsewhere(peer) && includes(names, nameDigest(name))));
  }

  const neighbours: Neighbours = {
    rivalOf(argument, name) {
      const peer = declarerOf(kindOf(argument), name);
      return peer?.isNear ? labelOf(peer) : undefined;
    },

    holderOf(part) {
      const kind = kindOf(part.argument);
      const trackers = trackersOf(kind, part.id);
      const staying = trackers.find((one) => stillDeclares(one, kind, part));
      const announced = claims.partHolder(kind, part.id, old?.id);
      const giver = containers.find(({ state }) => includes(listIn(state.memo, RELEASED, kind), part.id));
      const isPredecessors = trackers.some(isPredecessor);
      const name = staying ? nameIn(staying.urn) : isPredecessors ? undefined : announced;
      if (name !== undefined) return { name, letsGo: false };
      const former = trackers[0] ?? giver;
      if (former) return { name: nameIn(former.urn), letsGo: scope.peers !== undefined };
      return includes(listIn(memo, RELEASED, kind), part.id) ? { name: nameIn(urn ?? ""), letsGo: true } : undefined;
    },

    whyKept(part) {
      const kind = kindOf(part.argument);
      const [keep] = claims.keeps(part.id, kind, old?.id);
      if (keep) return keep.reason;
      if (includes(successors?.[kind], part.id)) return "the replacement has taken it";
      const tracker = trackersOf(kind, part.id).find((one) => stillDeclares(one, kind, part) !== false);
      if (tracker) return `"${nameIn(tracker.urn)}" tracks it`;
      const peer = declarerOf(kind, part.name) ?? byId.get(`${kind} ${part.id}`);
      return peer && `"${labelOf(peer)}" ${peer.id === part.id ? "names it by its id" : "declares it"}`;
    },

    whoMayDeclare(argument, name) {
      const isLeftOut = (peer: Peer): boolean => !claims.parts.all.some(({ by }) => by === labelOf(peer));
      const peer = nearby.find(
        (one) => one.hasParts && includes(one.names[kindOf(argument)] ?? [], nameDigest(name)) && isLeftOut(one),
      );
      return peer && labelOf(peer);
    },

    whoWants(argument, name) {
      if (old && claims.deletedFirst(old.id).first) return undefined;
      return claims.whoWants(kindOf(argument), name, old && scope.peers ? urn : undefined);
    },

    whyInDoubt: () => claims.whyInDoubt,

    release(released) {
      for (const [argument, kind] of Object.entries(definition.parts?.kinds ?? {})) {
        const given = released.filter((part) => part.argument === argument);
        setList(memo, RELEASED, kind, [...listIn(memo, RELEASED, kind), ...given.map(({ id }) => id)]);
      }
    },

    leaveToOthers(argument, existing, isClaimed) {
      const kind = kindOf(argument);
      const released = listIn(memo, RELEASED, kind);
      const candidates = existing.filter(({ id }) => isClaimed || includes(released, id));
      const kept = candidates.filter((part) => neighbours.whyKept(part) ?? neighbours.whoWants(argument, part.name));
      const untaken = kept.filter(({ id }) => includes(released, id) && trackersOf(kind, id).length === 0);
      setList(
        memo,
        RELEASED,
        kind,
        untaken.map(({ id }) => id),
      );
      const declared = nearby.flatMap(({ within, names }) => (within === undefined ? [] : (names[kind] ?? [])));
      setList(memo, LEFT_TO_OTHERS, kind, isClaimed ? [...declared, ...kept.map(({ name }) => nameDigest(name))] : []);
    },
  };
  return neighbours;
}

/** What the predecessor applied to the parts that its replacement has taken, so that a key dropped since is removed. */
export function inheritedParts({ definition, memo, scope: { predecessor } }: Operation): Record<string, ValueMap> {
  if (!predecessor) return {};
  const taken = Object.entries(definition.parts?.kinds ?? {}).map(([argument, kind]) => {
    const [ours, theirs] = [trackedIn(memo, kind), trackedIn(predecessor.memo, kind)];
    const isTaken = ([name]: [string, unknown]): boolean => ours.has(name) && ours.get(name) === theirs.get(name);
    return [
      argument,
      Object.fromEntries(Object.entries(mapOf(predecessor.applied[argument])).filter(isTaken)),
    ] as const;
  });
  return Object.fromEntries(taken.filter(([, parts]) => Object.keys(parts).length > 0));
}

/** What the calls of one operation know of the resource's parts. */
export function partsOf(operation: Operation): Parts {
  const { definition, memo } = operation;
  const kindOf = (argument: string): string => definition.parts?.kinds[argument] ?? "";
  let isHere: (within: string) => Promise<boolean>;
  const neighbours = lazy(() => neighboursOf(operation, isHere));
  return {
    ids: (argument) => trackedIn(memo, kindOf(argument)),
    predecessorIds: (argument) =>
      new Set(trackedIn(operation.scope.predecessor?.memo ?? {}, kindOf(argument)).values()),
    track: (argument, ids) => setTracked(memo, kindOf(argument), ids),
    applied: () => operation.scope.old?.applied ?? inheritedParts(operation),
    isLeftToOthers(argument, name) {
      const digests = listIn(memo, LEFT_TO_OTHERS, kindOf(argument));
      return digests.length > 0 && includes(digests, nameDigest(name));
    },
    postpone(parts) {
      for (const part of parts) operation.postponed.push(part);
    },
    neighbours(test) {
      isHere = test;
      return neighbours();
    },
  };
}
