import { type AnyTypes, type Context, mapOf, parsePath, pythonStrip, type Value, type ValueMap } from "../../../kit";
import type { AwxClient } from "../client";
import type { Row } from "../objects";

/** The two arguments that hold members. They are also the paths of the server's lists. */
export const COLLECTIONS = ["hosts", "groups"] as const;
export type Collection = (typeof COLLECTIONS)[number];

export const each = <T>(make: (collection: Collection) => T): Record<Collection, T> => ({
  hosts: make("hosts"),
  groups: make("groups"),
});

export const otherThan = (collection: Collection): Collection => (collection === "hosts" ? "groups" : "hosts");

/** By argument of a member, the collection whose names it lists. */
export const RELATIONS = { hosts: "hosts", groups: "groups", children: "groups" } as const;
export type Relation = keyof typeof RELATIONS;

/** A host or a group on the server. Its relations hold the names that the server has now. */
export interface Member extends Record<Relation, string[]> {
  readonly id: string;
  readonly name: string;
  readonly variables: ValueMap;
  enabled?: boolean;
  /** Absent unless it was asked for. */
  description?: string;
  instanceId?: string;
  /** For a group: the user who made it. */
  readonly creator?: number | undefined;
}

/** A group that says which names a write was about to create. */
export interface Mark {
  readonly row: Row;
  readonly names: Record<Collection, ReadonlySet<string>>;
}

/** All that an inventory holds, by name. */
export interface Listing extends Record<Collection, ReadonlyMap<string, Member>> {
  readonly marks: readonly Mark[];
}

/** By the name that the program knows it under. */
export type Owned = Record<Collection, Map<string, Member>>;

export interface ContentTypes extends AnyTypes {
  client: AwxClient;
  raw: { readonly inventory: Row; readonly listing: Listing; readonly owned: Owned };
  scratch: {
    /** The content is being created, and not imported. */
    isCreated: boolean;
    /** This operation's own mark is no sign of an interrupted one. */
    isWriting: boolean;
    /** The members that only the mark shows to be ours, since no stored state has them. */
    unstored: Set<string>;
    /** The members whose deletion waits for the end of the program, and those that another resource takes. */
    leaving: Set<string>;
    /** Whether `exclusive` claims all the members. The arguments of a write do not say. */
    claimed: Record<Collection, boolean>;
    /** The names that the server has refused to create. */
    refused: Set<string>;
  };
}

export type Call<C = Context<ContentTypes>> = C & { readonly id: string };

/** Tells a host from a group with the same id or name. */
export const keyOf = (collection: Collection, idOrName: string): string => `${collection} ${idOrName}`;

/** What the arguments say of each member, under the name that AWX stores. */
export const declaredIn = (args: Partial<ValueMap> | undefined, collection: Collection): Map<string, ValueMap> =>
  new Map(Object.entries(mapOf(args?.[collection])).map(([name, member]) => [pythonStrip(name), mapOf(member)]));

/** Whether `exclusive` or `reveal` names the whole collection. */
export const isListed = (listed: Value | undefined, collection: Collection): boolean =>
  Array.isArray(listed) && listed.some((path) => parsePath(String(path)).join() === collection);
