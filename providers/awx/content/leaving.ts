// Which members may be deleted: none on which something else in the stack has a claim.
import { type Part, SteadyError } from "../../../kit";
import { grouped, type Remark } from "./messages";
import { neighboursOf, partOf } from "./ownership";
import type { Members } from "./removal";
import { type Call, COLLECTIONS, type ContentTypes, declaredIn, each, keyOf } from "./types";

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

/**
 * Of the members that the program has dropped, those that are to be deleted. One that another resource has or takes is
 * let go. One that another resource may yet take waits for the next run, once.
 */
export async function dropped(context: Call, { owned }: ContentTypes["raw"]): Promise<Members> {
  const { args, parts, scratch } = context;
  const undeclared = each((collection) => {
    const [declared, tracked] = [declaredIn(args, collection), parts.ids(collection)];
    return [...owned[collection]].filter(
      ([name, { id }]) => !declared.has(name) && tracked.has(name) && !scratch.postponed?.has(keyOf(collection, id)),
    );
  });
  if (COLLECTIONS.every((collection) => undeclared[collection].length === 0)) return each(() => []);
  const neighbours = await neighboursOf(context);
  const notes: Remark[] = [];
  const postponed: Part[] = [];
  const doomed = each((collection) => {
    const [ids, released]: [Map<string, string>, Part[]] = [parts.ids(collection), []];
    const rest = undeclared[collection].flatMap(([name, member]) => {
      const part = partOf(collection, member);
      const reason = neighbours.whyKept(part);
      const taker = scratch.applied?.[collection].has(name)
        ? neighbours.whoMayDeclare(collection, member.name)
        : undefined;
      if (reason !== undefined) {
        ids.delete(name);
        released.push(part);
        notes.push([collection, member.name, `not deleted, because ${reason}.`]);
      } else if (taker !== undefined) {
        postponed.push(part);
        scratch.postponed = (scratch.postponed ?? new Set()).add(keyOf(collection, member.id));
        notes.push([
          collection,
          member.name,
          `not deleted yet, because "${taker}" may declare it. If it does not, the next \`pulumi up\` deletes it.`,
        ]);
      }
      return (reason ?? taker) === undefined ? member : [];
    });
    parts.track(collection, ids);
    neighbours.release(released);
    return rest;
  });
  neighbours.postpone(postponed);
  for (const line of grouped(notes)) context.warn(line);
  return doomed;
}

/** Of all the content's members, those that go with it. Throws if a resource that was to take some has failed. */
export async function leavingWith(
  context: Call,
  { owned, listing }: ContentTypes["raw"],
  isReplaced: boolean,
): Promise<Members> {
  const neighbours = await neighboursOf(context);
  const [notes, wanted]: [Remark[], Remark[]] = [[], []];
  // Another content may have dropped some while it could not tell whether this one would take them.
  const left = each((collection) => {
    const ids = new Set(neighbours.postponed(collection));
    return [...listing[collection].values()].filter(({ id }) => ids.has(id));
  });
  const doomed = each((collection) =>
    [...new Set([...owned[collection].values(), ...left[collection]])].filter((member) => {
      const part = partOf(collection, member);
      const reason = neighbours.whyKept(part);
      const wanter = reason === undefined ? neighbours.whoWants(collection, member.name) : undefined;
      if (reason !== undefined && !isReplaced) notes.push([collection, member.name, `not deleted, because ${reason}.`]);
      if (wanter !== undefined) wanted.push([collection, member.name, `"${wanter}" wants that, and has failed.`]);
      return reason === undefined;
    }),
  );
  if (wanted.length > 0)
    throw new SteadyError(
      `Nothing was deleted.\n${grouped(wanted).join("\n")}\nMend that, and run \`pulumi up\` again.`,
    );
  for (const line of grouped(notes)) context.warn(line);
  return doomed;
}
