import { covers, formatPath, mapOf, parsePath, type ReadContext, type Snapshot, type ValueMap } from "../../../kit";
import { organizationName, type Row, textsIn } from "../objects";
import { spellingsOf } from "../spellings";
import { inventoryOf } from "./id";
import { ADDED_KEYS, addColumns, listInventory } from "./listing";
import { ownMark } from "./mark";
import { listOf } from "./messages";
import { importFrom, ownedIn } from "./ownership";
import {
  COLLECTIONS,
  type Collection,
  type ContentTypes,
  declaredIn,
  each,
  isListed,
  keyOf,
  type Listing,
  type Member,
  type Owned,
  RELATIONS,
  type Relation,
} from "./types";

type Read = ReadContext<ContentTypes>;

const NOTHING: Listing = { hosts: new Map(), groups: new Map(), marks: [] };

/** The members as the program sees them. */
class View {
  private readonly declared;
  private readonly applied;
  private readonly claimed;
  /** By the server's name: the program's, where the two differ. */
  private readonly aliases;
  private readonly memberships = { hosts: new Set<string>(), groups: new Set<string>() };

  constructor(
    private readonly context: Read,
    private readonly listing: Listing,
    private readonly owned: Owned,
  ) {
    const applied = context.parts.applied();
    this.declared = each((collection) => declaredIn(context.args, collection));
    this.applied = each((collection) => declaredIn(applied, collection));
    this.claimed = textsIn(context.args.exclusive).map(parsePath);
    this.aliases = each((collection) => new Map([...owned[collection]].map(([name, member]) => [member.name, name])));
    for (const collection of COLLECTIONS) {
      const relation = collection === "hosts" ? "groups" : "hosts";
      for (const [name, member] of this.declared[collection])
        for (const other of textsIn(member[relation])) this.memberships[collection].add(`${name}\0${other}`);
    }
  }

  /** Whether the program has a use for this part of a member. */
  needs(collection: Collection, name: string, field: string): boolean {
    const { everything, args } = this.context;
    return (
      everything ||
      isListed(args.reveal, collection) ||
      [this.declared, this.applied].some((values) => values[collection].get(name)?.[field] !== undefined)
    );
  }

  /** What is about to be deleted, or has gone to another resource, counts as gone, with its memberships. */
  private isLeaving(collection: Collection, liveName: string): boolean {
    const { leaving } = this.context.scratch;
    return leaving?.has(keyOf(collection, this.listing[collection].get(liveName)?.id ?? "")) === true;
  }

  /** The content's own members, and others' where `exclusive`, `reveal` or `get` asks for them. */
  shown(collection: Collection): [string, Member][] {
    const { args, parts } = this.context;
    const isKnown = (name: string): boolean =>
      this.declared[collection].has(name) || this.applied[collection].has(name);
    const ours = [...this.owned[collection]].filter(
      ([name, member]) => isKnown(name) && !this.isLeaving(collection, member.name),
    );
    const isClaimed = isListed(args.exclusive, collection);
    if (!isClaimed && !isListed(args.reveal, collection)) return ours;
    const isOthers = (name: string): boolean =>
      !isKnown(name) &&
      !this.isLeaving(collection, name) &&
      !this.aliases[collection].has(name) &&
      !(isClaimed && parts.isLeftToOthers(collection, name));
    return [...ours, ...[...this.listing[collection]].filter(([name]) => isOthers(name))];
  }

  private related(collection: Collection, name: string, member: Member, relation: Relation): string[] {
    const target = RELATIONS[relation];
    // Someone else's member may have taken the name that one of ours has lost.
    const nameOf = (live: string): string =>
      this.aliases[target].get(live) ?? (this.owned[target].has(live) ? `${live} (another)` : live);
    const { args, everything } = this.context;
    const isWhole =
      everything ||
      isListed(args.reveal, collection) ||
      this.claimed.some((path) => path.length > 2 && covers(path, [collection, name, relation]));
    const ours = new Set(
      [this.declared, this.applied].flatMap((values) => textsIn(values[collection].get(name)?.[relation])),
    );
    const declared = new Set(textsIn(this.declared[collection].get(name)?.[relation]));
    const names = member[relation]
      .filter((live) => declared.has(nameOf(live)) || !this.isLeaving(target, live))
      .map(nameOf)
      .filter((other) => isWhole || ours.has(other));
    if (relation === "children") return names;
    // A membership that only its other end declares is compared there.
    return names.filter(
      (other) =>
        this.memberships[collection].has(`${name}\0${other}`) || !this.memberships[target].has(`${other}\0${name}`),
    );
  }

  valuesOf(collection: Collection): ValueMap {
    const columns =
      collection === "hosts" ? (["description", "enabled", "instanceId"] as const) : (["description"] as const);
    const relations: Relation[] = collection === "hosts" ? ["groups"] : ["hosts", "children"];
    const entries = this.shown(collection).map(([name, member]) => {
      const values: ValueMap = { variables: member.variables };
      for (const column of columns) if (this.needs(collection, name, column)) values[column] = member[column] ?? null;
      for (const relation of relations) {
        const names = this.related(collection, name, member, relation);
        if (names.length > 0) values[relation] = names;
      }
      return [name, values];
    });
    return Object.fromEntries(entries);
  }
}

function needsAddedKeys({ args, parts, everything }: Read): boolean {
  const declares = (values: ValueMap | undefined): boolean =>
    Object.values(mapOf(values?.hosts)).some((host) =>
      ADDED_KEYS.some((key) => Object.hasOwn(mapOf(mapOf(host).variables), key)),
    );
  const claimsVariables = textsIn(args.exclusive).some((path) => path.endsWith("variables"));
  return everything || claimsVariables || isListed(args.reveal, "hosts") || declares(args) || declares(parts.applied());
}

function whyUnsettled({ id, scratch }: Read, inventory: Row, listing: Listing, owned: Owned): string | undefined {
  if (inventory.pending_deletion)
    return `Inventory ${inventory.id} is being deleted on the server, with all that it holds.`;
  const renamed = COLLECTIONS.flatMap((collection) =>
    [...owned[collection]].flatMap(([name, member]) =>
      member.name === name || scratch.leaving?.has(keyOf(collection, member.id))
        ? []
        : `${formatPath([collection, name])} (live ${JSON.stringify(member.name)})`,
    ),
  );
  if (renamed.length > 0) return `Renamed on the server: ${listOf(renamed)}.`;
  return (ownMark(listing, id) ?? scratch.unstored) && !scratch.isWriting
    ? "An earlier run was interrupted; this update finishes it."
    : undefined;
}

export async function read(context: Read): Promise<Snapshot<ContentTypes> | undefined> {
  const { client, id, args, memo, previous, brief, scratch } = context;
  const inventory = await client.get("inventories", inventoryOf(id));
  if (!inventory) return undefined;
  const isListable = !inventory.pending_deletion && inventory.kind === "";
  const listing = isListable
    ? await listInventory(client, inventoryOf(id), !brief && needsAddedKeys(context))
    : NOTHING;
  if (!previous && !scratch.isCreated) await importFrom(context, listing);
  const owned = await ownedIn(context, listing, previous?.applied);
  const raw = { inventory, listing, owned };
  scratch.claimed = each((collection) => isListed(args.exclusive, collection));
  if (brief) return { values: {}, raw };

  const view = new View(context, listing, owned);
  const described = view
    .shown("hosts")
    .filter(([name]) => view.needs("hosts", name, "description") || view.needs("hosts", name, "instanceId"));
  await addColumns(
    client,
    inventoryOf(id),
    described.map(([, host]) => host),
  );
  const [inventoryId, organization] = [String(inventory.id), organizationName(inventory)];
  memo.inventory = spellingsOf(inventory, organization);
  const isQualified = String(args.inventory).startsWith(`${inventory.name}++`);
  return {
    values: { inventory: inventoryId, inventoryId, ...each((collection) => view.valuesOf(collection)) },
    names: { inventories: { [inventoryId]: isQualified ? `${inventory.name}++${organization}` : inventory.name } },
    unsettled: whyUnsettled(context, inventory, listing, owned),
    raw,
  };
}
