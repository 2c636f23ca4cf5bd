import { type Api, type CheckNewContext, formatPath, SteadyError, UNKNOWN } from "../../../kit";
import { candidates, lookUp, warnIfMissing } from "../lookups";
import { bareName, idsOf } from "../objects";
import { mayNot, needs, roleOn } from "../rights";
import { CONTENT_ID, contentId } from "./id";
import { leavingWith, untaken } from "./leaving";
import { listInventory } from "./listing";
import { ownMark, removeMark } from "./mark";
import { listOf } from "./messages";
import { inventoryField as field, neighboursOf, ownedIn, partOf, whyTaken } from "./ownership";
import { checkLinks } from "./plan";
import { read } from "./read";
import { deleteMembers } from "./removal";
import { COLLECTIONS, type ContentTypes, declaredIn, each, isListed } from "./types";
import { finish, update } from "./update";

/** Says in a preview which new names are taken, and what a new `exclusive` would delete. */
async function checkNew(context: CheckNewContext<ContentTypes>): Promise<void> {
  const { client, args, stored, preview, isPlanned, warn } = context;
  const given = String(args.inventory);
  await warnIfMissing(context as never, field);
  if (!preview || given === UNKNOWN || isPlanned("inventories", bareName(given))) return;
  const [inventory, another] = await candidates({ client, field, shared: true }, given);
  if (inventory?.kind !== "" || another) return;
  const call = { ...context, id: contentId(inventory.id, "") };
  const listing = await listInventory(client, String(inventory.id));
  const [declared, before] = [each((one) => declaredIn(args, one)), each((one) => declaredIn(stored, one))];
  const names = each((collection) => [...declared[collection].keys()].filter((name) => !before[collection].has(name)));
  const leaves = (collection: "hosts" | "groups", { name }: { name: string }): boolean =>
    !declared[collection].has(name) && (before[collection].has(name) || isListed(args.exclusive, collection));
  for (const line of await whyTaken(call, { listing, names, leaves, isNew: !stored, isUnclaimed: true }))
    warn(`\`pulumi up\` will fail. ${line}`);

  const neighbours = await neighboursOf(call);
  const claimed = COLLECTIONS.filter(
    (one) => isListed(args.exclusive, one) && !isListed(stored?.exclusive, one) && args[one] !== UNKNOWN,
  );
  const extra = claimed.flatMap((collection) =>
    [...listing[collection].values()]
      .filter((member) => !declared[collection].has(member.name) && !neighbours.whyKept(partOf(collection, member)))
      .map(({ name }) => formatPath([collection, name])),
  );
  if (extra.length > 0) warn(`\`exclusive\` deletes what the program does not declare: ${listOf(extra)}.`);
}

export const calls: Api<ContentTypes> = {
  read,
  update,
  finish,
  checkNew,

  /** Writes nothing. The lifecycle then adds the members through `update`. */
  async create(context) {
    const { client, args, origin, predecessor, scratch } = context;
    const inventory = await lookUp({ client, field }, String(args.inventory));
    const call = { ...context, id: contentId(inventory.id, origin, predecessor) };
    const listing = await listInventory(client, String(inventory.id));
    const owned = await ownedIn(call, listing, undefined);
    const declared = each((collection) => declaredIn(args, collection));
    const names = each((collection) => [...declared[collection].keys()].filter((name) => !owned[collection].has(name)));
    const leaves = (collection: "hosts" | "groups", { name }: { name: string }): boolean =>
      !declared[collection].has(name) && context.isExclusive(collection);
    const refusals = await whyTaken(call, { listing, names, leaves, isNew: true });
    if (refusals.length > 0) throw new SteadyError(refusals.join("\n"));
    scratch.isCreated = true;
    return call.id;
  },

  async checkDelete({ current: { raw } }) {
    if (!raw.inventory.pending_deletion && mayNot("edit", raw.inventory))
      throw new SteadyError(
        `This user may not delete from inventory ${raw.inventory.id}. ${needs(roleOn("inventories"))}`,
      );
  },

  async delete(context) {
    const { client, id, current, successor } = context;
    const { listing } = current.raw;
    await deleteMembers(context, listing, await leavingWith(context, current.raw, successor !== undefined));
    const mark = ownMark(listing, id);
    if (mark) await removeMark(client, mark);
  },

  async deleteParts(context) {
    const { args, current, postponed, unfinished } = context;
    const { listing } = current.raw;
    const toDelete = await untaken(context, listing, postponed, unfinished);
    const names = each((collection) => new Set(toDelete[collection].map(({ name }) => name)));
    const links = { declared: each((collection) => declaredIn(args, collection)), attached: [] };
    checkLinks(
      links,
      () => true,
      (collection, name) => names[collection].has(name),
    );
    await deleteMembers(context, listing, toDelete);
  },

  async validate({ client, args }) {
    await lookUp({ client, field }, String(args.inventory));
  },

  lookUp: async ({ client, name, shared }) => idsOf(await candidates({ client, field, shared }, name)),

  /** `import` and `get` take the inventory. Contents that are imported from one differ in their names. */
  async identify({ client, args }, given) {
    if (CONTENT_ID.test(given)) return given;
    const { id } = await lookUp({ client, field: { ...field, refuses: undefined } as typeof field }, given);
    return contentId(
      id,
      JSON.stringify(COLLECTIONS.map((collection) => [...declaredIn(args, collection).keys()].sort())),
    );
  },
};
