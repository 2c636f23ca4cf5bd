// Which of an inventory's hosts and groups are this content's. They are known by id, and a name alone proves nothing.
import { type Neighbours, type Part, SteadyError, type ValueMap } from "../../../kit";
import { candidates } from "../lookups";
import { AWX_ID, idsOf } from "../objects";
import { awxField } from "../storage";
import { fields } from "./fields";
import { inventoryOf } from "./id";
import { markedAmong, ownMark, recordedBy } from "./mark";
import { grouped, type Remark } from "./messages";
import {
  type Call,
  COLLECTIONS,
  type Collection,
  declaredIn,
  each,
  keyOf,
  type Listing,
  type Member,
  type Owned,
  otherThan,
} from "./types";

export const inventoryField = awxField("inventory", fields.inventory);

export const partOf = (argument: Collection, { id, name }: Pick<Member, "id" | "name">): Part => ({
  argument,
  name,
  id,
});

export function neighboursOf({ client, parts, id }: Call): Promise<Neighbours> {
  const inventory = inventoryOf(id);
  return parts.neighbours(async (given) =>
    AWX_ID.test(given)
      ? given === inventory
      : idsOf(await candidates({ client, field: inventoryField }, given)).includes(inventory),
  );
}

/**
 * Tracks what an interrupted write made, and what the program moves here from another of the stack's resources. A
 * replacement also tracks what the program has dropped, since no other resource sees the old half's state.
 */
async function claim(context: Call, listing: Listing, owned: Owned): Promise<void> {
  const { id, args, parts, scratch } = context;
  // Only at first, so that one which has been let go since is not taken again.
  const inherited = each((collection) => (scratch.isCreated ? new Set() : parts.predecessorIds(collection)));
  const mark = ownMark(listing, id);
  const isRecorded = recordedBy(context);
  const untracked = each((collection) => {
    const [declared, ids] = [
      declaredIn(args, collection),
      new Set([...owned[collection].values()].map((one) => one.id)),
    ];
    const isWanted = (name: string): boolean => declared.has(name) || mark?.names[collection].has(name) === true;
    return [...listing[collection].values()].filter(
      ({ id, name }) =>
        !ids.has(id) &&
        !owned[collection].has(name) &&
        (isWanted(name) || inherited[collection].has(id) || isRecorded(collection, id)),
    );
  });
  if (COLLECTIONS.every((collection) => untracked[collection].length === 0)) return;

  const neighbours = await neighboursOf(context);
  const unheld = each((collection) =>
    untracked[collection].filter((member) => {
      const holder = neighbours.holderOf(partOf(collection, member));
      const isFree = inherited[collection].has(member.id) || neighbours.rivalOf(collection, member.name) === undefined;
      if (holder?.letsGo && isFree) owned[collection].set(member.name, member);
      return holder === undefined;
    }),
  );
  const marked = mark && (await markedAmong(context, mark, unheld));
  for (const collection of COLLECTIONS) {
    for (const member of [
      ...(marked?.[collection] ?? []),
      ...unheld[collection].filter((one) => isRecorded(collection, one.id)),
    ]) {
      owned[collection].set(member.name, member);
      scratch.unstored = (scratch.unstored ?? new Set()).add(keyOf(collection, member.id));
    }
  }
}

/** Finds the content's members in the listing, and tracks them. */
export async function ownedIn(context: Call, listing: Listing, applied: ValueMap | undefined): Promise<Owned> {
  const { args, parts } = context;
  const declared = each((collection) => declaredIn(args, collection));
  const absent = each(() => new Map<string, string>());
  const owned = each((collection) => {
    const byId = new Map([...listing[collection].values()].map((member) => [member.id, member]));
    const [found, tracked, before] = [
      new Map<string, Member>(),
      parts.ids(collection),
      declaredIn(applied, collection),
    ];
    for (const [name, id] of tracked) {
      const member = byId.get(id);
      // The program may have followed a rename on the server.
      const isFollowed =
        member && !declared[collection].has(name) && declared[collection].has(member.name) && !tracked.has(member.name);
      if (member) found.set(isFollowed ? member.name : name, member);
      // A read that lags must not lose a member, and no id is ever used again.
      else if (declared[collection].has(name) || before.has(name)) absent[collection].set(name, id);
    }
    return found;
  });
  await claim(context, listing, owned);
  for (const collection of COLLECTIONS) {
    const ids = [...owned[collection]].map(([name, { id }]) => [name, id] as const);
    parts.track(collection, new Map([...absent[collection], ...ids]));
  }
  return owned;
}

/** An import takes the declared names as they are. */
export async function importFrom(context: Call, listing: Listing): Promise<void> {
  const { args, parts } = context;
  const found = each((collection) =>
    [...declaredIn(args, collection).keys()].flatMap((name) => listing[collection].get(name) ?? []),
  );
  if (COLLECTIONS.every((collection) => found[collection].length === 0)) return;
  const neighbours = await neighboursOf(context);
  const lines = grouped(
    COLLECTIONS.flatMap((collection) =>
      found[collection].map(
        (member): Remark => [collection, member.name, heldBy(neighbours, partOf(collection, member))],
      ),
    ),
  );
  if (lines.length > 0) throw new SteadyError(`Nothing was imported.\n${lines.join("\n")}`);
  for (const collection of COLLECTIONS)
    parts.track(collection, new Map(found[collection].map(({ name, id }) => [name, id])));
}

function heldBy(neighbours: Neighbours, { argument, name, id }: Omit<Part, "id"> & Partial<Part>): string | undefined {
  const holder = id === undefined ? undefined : neighbours.holderOf({ argument, name, id });
  const rival = neighbours.rivalOf(argument, name) ?? (holder && !holder.letsGo ? holder.name : undefined);
  return (
    rival &&
    `the resource "${rival}" of this stack declares that too. Declare it in one place; moving it deletes nothing.`
  );
}

export interface WantedNames {
  readonly listing: Listing;
  /** The names that are to be created. */
  readonly names: Record<Collection, readonly string[]>;
  /** Whether the member will have given up its name by then. */
  leaves(collection: Collection, member: Member): boolean;
  /** The resource is yet to be made, so it can still be given `import`. */
  readonly isNew: boolean;
  /** The mark's hosts and those that move here have not been claimed, as in a preview. */
  readonly isUnclaimed?: boolean;
}

/** Why some of the names cannot be had, with what to do. */
export async function whyTaken(
  context: Call,
  { listing, names, leaves, isNew, isUnclaimed }: WantedNames,
): Promise<string[]> {
  const { id } = context;
  const neighbours = await neighboursOf(context);
  const option = `the resource option { import: "${inventoryOf(id)}" }`;
  const how = isNew
    ? `run \`pulumi up\` with ${option} and only what exists, and then declare the rest`
    : `declare it in a second content with ${option}, run \`pulumi up\`, and then move it here`;
  const reasonFor = (collection: Collection, name: string): string | undefined => {
    const [namesake, other] = [listing[collection].get(name), listing[otherThan(collection)].get(name)];
    const held = heldBy(neighbours, { argument: collection, name, id: namesake?.id });
    if (held) return held;
    const mark = listing.marks.find((one) => one.names[collection].has(name));
    if (isUnclaimed && (mark || (namesake && neighbours.holderOf(partOf(collection, namesake))))) return undefined;
    if (other && !leaves(otherThan(collection), other))
      return "hosts and groups share their names, and one of the other kind has this one. Choose another.";
    if (mark && mark !== ownMark(listing, id))
      return `another resource is creating that, or was interrupted. Run its \`pulumi up\`, or if it is no more delete the group ${mark.row.name}.`;
    if (namesake && !leaves(collection, namesake))
      return `the inventory already has that, and this resource did not make it. To manage it, ${how}. Otherwise choose another name.`;
    return undefined;
  };
  return grouped(
    COLLECTIONS.flatMap((collection) =>
      names[collection].map((name): Remark => [collection, name, reasonFor(collection, name)]),
    ),
  );
}
