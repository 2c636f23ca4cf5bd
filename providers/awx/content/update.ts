// The order of the writes. All that can be refused is checked first, and what is added comes before what is removed.
import { type Current, hasStatus, SteadyError, type UpdateContext } from "../../../kit";
import { oneByOne } from "./batches";
import { createMembers } from "./creation";
import { editMembers, restoreNames } from "./editing";
import { dropped, leaveToOthers, postpone } from "./leaving";
import { ownMark, recordUnstored, removeMark } from "./mark";
import { whyTaken } from "./ownership";
import { checkLinks, type Link, type Plan, planOf } from "./plan";
import { deleteMembers, type Members } from "./removal";
import {
  type Call,
  COLLECTIONS,
  type Collection,
  type ContentTypes,
  each,
  keyOf,
  type Member,
  RELATIONS,
} from "./types";

type Update = UpdateContext<ContentTypes>;

/** The members that are to be deleted: those that the program has dropped, and those that `exclusive` claims. */
async function membersToDelete(context: Update, { extra }: Plan): Promise<Members> {
  const { current, parts } = context;
  const ours = await dropped(context, current.raw);
  await leaveToOthers(context, current.raw);
  return each((collection) => [
    ...ours[collection],
    ...extra[collection].filter(({ name }) => !parts.isLeftToOthers(collection, name)),
  ]);
}

async function writeLinks(context: Update, { attached, detached }: Plan): Promise<void> {
  const { client, parts, current, scratch } = context;
  const ids = each((collection) => {
    const tracked = parts.ids(collection);
    const isThere = (name: string): boolean =>
      current.raw.owned[collection].has(name) || !current.raw.listing[collection].has(name);
    return (name: string): string =>
      (isThere(name) ? tracked.get(name) : undefined) ?? current.raw.listing[collection].get(name)?.id ?? "";
  });
  const pathOf = ({ group, relation }: Link): string => `groups/${ids.groups(group)}/${relation}/`;
  const idOf = ({ relation, member }: Link): string => ids[RELATIONS[relation]](member);
  const attach = (link: Link): Promise<void> => client.attach(pathOf(link), { id: Number(idOf(link)) });
  // A parent that becomes its child's child must lose that child first.
  const cyclical: Link[] = [];
  await oneByOne(context, "Adding memberships", attached, (link) =>
    attach(link).catch((error) =>
      hasStatus(error, 400) && error.reason.includes("Cyclical") ? cyclical.push(link) : Promise.reject(error),
    ),
  );
  // A member that leaves takes its memberships along, whether it is deleted or another resource takes it.
  const leaves = (collection: Collection, id: string): boolean => scratch.leaving?.has(keyOf(collection, id)) === true;
  const due = detached.filter(
    (link) =>
      idOf(link) !== "" && !leaves(RELATIONS[link.relation], idOf(link)) && !leaves("groups", ids.groups(link.group)),
  );
  await oneByOne(context, "Removing memberships", due, (link) => client.detach(pathOf(link), Number(idOf(link))));
  for (const link of cyclical) await attach(link);
}

export async function update(context: Update): Promise<void> {
  const { id, current, scratch } = context;
  const { inventory, listing, owned } = current.raw;
  if (inventory.pending_deletion) throw new SteadyError(String(current.unsettled));
  const plan = planOf(context);
  const renamed = each(
    (collection) =>
      new Map(
        [...owned[collection]].filter(([name, member]) => member.name !== name && plan.declared[collection].has(name)),
      ),
  );
  const givesUpName = each((collection) => new Set([...renamed[collection].values()]));
  const names = each((collection) => [...plan.created[collection], ...renamed[collection].keys()]);
  const wanted = new Set([...names.hosts, ...names.groups]);
  const toDelete = await postpone(context, await membersToDelete(context, plan), wanted);
  const keysToDelete = new Set(
    COLLECTIONS.flatMap((collection) => toDelete[collection].map((member) => keyOf(collection, member.id))),
  );
  const isToDelete = (collection: Collection, member = ""): boolean => keysToDelete.has(keyOf(collection, member));
  const leaves = (collection: Collection, member: Member): boolean =>
    isToDelete(collection, member.id) || givesUpName[collection].has(member);
  const refusals = wanted.size === 0 ? [] : await whyTaken(context, { listing, names, leaves, isNew: false });
  if (refusals.length > 0) throw new SteadyError(refusals.join("\n"));
  const memberOf = (collection: Collection, name: string): Member | undefined =>
    owned[collection].get(name) ?? listing[collection].get(name);
  checkLinks(
    plan,
    (collection, name) => !!memberOf(collection, name),
    (collection, name) => isToDelete(collection, memberOf(collection, name)?.id),
  );

  scratch.isWriting = true;
  await deleteMembers(context, listing, toDelete);
  await restoreNames(context, plan, owned);
  await createMembers(context, plan, ownMark(listing, id));
  await editMembers(context, plan, owned);
  await writeLinks(context, plan);
}

/** The mark goes last, so that it stands for as long as a kill could lose what was made. */
export async function finish(context: Call & { readonly current: Current<ContentTypes> }): Promise<void> {
  const { client, id, current, scratch } = context;
  const { listing } = current.raw;
  scratch.isWriting = false;
  await deleteMembers(context, listing, await postpone(context, await dropped(context, current.raw), new Set()));
  await leaveToOthers(context, current.raw);
  const mark = ownMark(listing, id);
  recordUnstored(context);
  if (mark) await removeMark(client, mark);
}
