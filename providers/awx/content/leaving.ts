// Which members may be deleted: none on which something else in the stack has a claim.
import { type Part, SteadyError } from "../../../kit";
import { grouped, type Remark } from "./messages";
import { neighboursOf, partOf } from "./ownership";
import type { Members } from "./removal";
import {
  type Call,
  COLLECTIONS,
  type Collection,
  type ContentTypes,
  declaredIn,
  each,
  keyOf,
  type Listing,
  otherThan,
} from "./types";

/** Records which of the members that are not ours belong to the stack's other resources, and so are no drift. */
export async function leaveToOthers(context: Call, { listing }: ContentTypes["raw"]): Promise<void> {
  const {
    scratch: { claimed },
    parts,
  } = context;
  if (!claimed?.hosts && !claimed?.groups) return;
  const neighbours = await neighboursOf(context);
  for (const collection of COLLECTIONS) {
    const ours = new Set(parts.ids(collection).values());
    const others = [...listing[collection].values()].flatMap((member) =>
      ours.has(member.id) ? [] : partOf(collection, member),
    );
    neighbours.leaveToOthers(collection, others, claimed[collection]);
  }
}

/** The members that the program has dropped. One that another resource has or takes is let go, and is not among them. */
export async function dropped(context: Call, { owned }: ContentTypes["raw"]): Promise<Members> {
  const { args, parts, scratch } = context;
  const undeclared = each((collection) => {
    const [declared, tracked] = [declaredIn(args, collection), parts.ids(collection)];
    return [...owned[collection]].filter(
      ([name, { id }]) => !declared.has(name) && tracked.has(name) && !scratch.leaving?.has(keyOf(collection, id)),
    );
  });
  if (COLLECTIONS.every((collection) => undeclared[collection].length === 0)) return each(() => []);
  const neighbours = await neighboursOf(context);
  const notes: Remark[] = [];
  const toDelete = each((collection) => {
    const [ids, released]: [Map<string, string>, Part[]] = [parts.ids(collection), []];
    const rest = undeclared[collection].flatMap(([name, member]) => {
      const part = partOf(collection, member);
      const reason = neighbours.whyKept(part);
      if (reason === undefined) return member;
      ids.delete(name);
      scratch.leaving = (scratch.leaving ?? new Set()).add(keyOf(collection, member.id));
      released.push(part);
      notes.push([collection, member.name, `not deleted, because ${reason}.`]);
      return [];
    });
    parts.track(collection, ids);
    neighbours.release(released);
    return rest;
  });
  for (const line of grouped(notes)) context.warn(line);
  return toDelete;
}

/**
 * Leaves the members' deletion to the end of the program, since a resource that is yet to be constructed may take them.
 * Returns those that cannot wait: something else needs the name, or an interrupted run made them and no state has them.
 */
export async function postpone(context: Call, toDelete: Members, wanted: ReadonlySet<string>): Promise<Members> {
  if (COLLECTIONS.every((collection) => toDelete[collection].length === 0)) return toDelete;
  const { parts, scratch } = context;
  const neighbours = await neighboursOf(context);
  return each((collection) =>
    toDelete[collection].filter((member) => {
      const [key, { name }] = [keyOf(collection, member.id), member];
      if (wanted.has(name) || neighbours.rivalOf(otherThan(collection), name) || scratch.unstored?.has(key))
        return true;
      scratch.leaving = (scratch.leaving ?? new Set()).add(key);
      parts.postpone([partOf(collection, member)]);
      return false;
    }),
  );
}

/** Of the postponed members, those that nothing has taken by the end of the program. */
export async function untaken(
  context: Call,
  listing: Listing,
  postponed: readonly Part[],
  unfinished: string | undefined,
): Promise<Members> {
  const neighbours = await neighboursOf(context);
  const keys = new Set(postponed.map(({ argument, id }) => keyOf(argument as Collection, id)));
  const notes: Remark[] = [];
  const toDelete = each((collection) =>
    [...listing[collection].values()].filter((member) => {
      if (!keys.has(keyOf(collection, member.id))) return false;
      const reason = neighbours.whyKept(partOf(collection, member));
      const missing = unfinished ?? neighbours.whoMayDeclare(collection, member.name);
      const later = `not deleted yet, because "${missing}" failed or was left out. The next \`pulumi up\` that completes deletes it, unless another resource takes it.`;
      const note = reason === undefined ? missing && later : `not deleted, because ${reason}.`;
      notes.push([collection, member.name, note]);
      return note === undefined;
    }),
  );
  for (const line of grouped(notes)) context.warn(line);
  return toDelete;
}

/** Of all the content's members, those that go with it. Throws if a resource that was to take some has failed. */
export async function leavingWith(
  context: Call,
  { owned }: ContentTypes["raw"],
  isReplaced: boolean,
): Promise<Members> {
  const neighbours = await neighboursOf(context);
  const [notes, wanted]: [Remark[], Remark[]] = [[], []];
  const doubt = neighbours.whyInDoubt();
  const toDelete = each((collection) =>
    [...owned[collection].values()].filter((member) => {
      const part = partOf(collection, member);
      const reason = neighbours.whyKept(part);
      const wantedBy = reason === undefined ? neighbours.whoWants(collection, member.name) : undefined;
      if (reason !== undefined && !isReplaced) notes.push([collection, member.name, `not deleted, because ${reason}.`]);
      if (wantedBy !== undefined) wanted.push([collection, member.name, `"${wantedBy}" wants that, and has failed.`]);
      else if (reason === undefined && doubt) wanted.push([collection, member.name, `${doubt}.`]);
      return reason === undefined;
    }),
  );
  if (wanted.length > 0)
    throw new SteadyError(
      `Nothing was deleted.\n${grouped(wanted).join("\n")}\nMend that, and run \`pulumi up\` again.`,
    );
  for (const line of grouped(notes)) context.warn(line);
  return toDelete;
}
