// An ordered relation, such as instance groups. Its list leaves out, without a sign, what the user may not read.
import { SteadyError, same, UNREPORTED } from "../../../kit";
import type { AwxClient } from "../client";
import type { Storage } from "../declarations";
import { candidates, lookUp } from "../lookups";
import { idsOf, textsIn, UNSEEN } from "../objects";
import { namesIn } from "./member-names";

/**
 * An ordered relation can only be appended to, so members stay only as far as they already come in the desired order.
 * Each member that is to leave or to be appended is attached first. That changes nothing for one that is there, takes
 * the same right as detaching it, and so meets any refusal while the old list is still whole.
 */
async function reorder(client: AwxClient, path: string, live: number[], desired: number[]): Promise<void> {
  const inPlace = (present: number[]): number =>
    present.reduce((kept, id) => (id === desired[kept] ? kept + 1 : kept), 0);
  const appended = desired.slice(inPlace(live));
  const leaving = live.filter((id) => !desired.includes(id));
  const present = [...live];
  try {
    for (const id of [...leaving, ...appended]) {
      await client.attach(path, { id });
      if (!present.includes(id)) present.push(id);
    }
  } catch (error) {
    for (const id of present.slice(live.length)) await client.detach(path, id).catch(() => undefined);
    throw error;
  }
  for (const id of desired.slice(inPlace(present))) {
    await client.detach(path, id);
    await client.attach(path, { id });
  }
  for (const id of leaving) await client.detach(path, id);
}

export const orderedList: Storage = {
  async read(context, row) {
    const { client, args, model, field } = context;
    const { key, column, refersTo } = field;
    if (!field.applies(row)) return { value: [] };
    const seen = await client.list(`${model.collection}/${row.id}/${column}/`);
    const [ids, live] = [idsOf(seen), { seen, ...namesIn(context, seen) }];
    const more = await client.hasUnlisted(model.collection, String(row.id), column, ids);
    if (more === false) return { ...live, value: ids };

    const found = await Promise.all(textsIn(args[key]).map((one) => candidates(context, one)));
    // What cannot be seen may be just what the program declares, and cannot see either.
    const mayMatch = !args[key] || (found.some(({ length }) => length === 0) && same(idsOf(found.flat()), ids));
    const problem = `${key}: ${model.noun} ${row.id} ${more ? "has" : "may have"} a member that this user cannot see`;
    const remedy = `Give the user the ${refersTo === "instance_groups" ? "Use" : "Read"} role on each of its members.`;
    const refusal = more ? `${problem}. ${remedy}` : undefined;
    if (more && !mayMatch) return { ...live, value: [...ids, UNSEEN], refusal };
    const warning = `${problem}, so a change to the list can go unnoticed. ${remedy}`;
    return { ...live, value: mayMatch ? UNREPORTED : ids, refusal, warning };
  },

  async plan(context, desired, live) {
    const { client, field } = context;
    const ids = new Set<number>();
    for (const { id, name } of await Promise.all(textsIn(desired).map((one) => lookUp(context, one)))) {
      if (ids.has(id)) throw new SteadyError(`${field.key}: two members both mean "${name}" (id ${id}). Keep one.`);
      ids.add(id);
    }
    return (path) => reorder(client, path, live?.seen?.map(({ id }) => id) ?? [], [...ids]);
  },
};
