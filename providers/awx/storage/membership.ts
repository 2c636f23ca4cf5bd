// An unordered relation, such as that between the hosts and groups of one inventory.
import { SteadyError } from "../../../kit";
import type { FieldCall, Storage } from "../declarations";
import { lookUp, MOST_SINGLE_LOOKUPS, narrowed } from "../lookups";
import { AWX_ID, idsOf, namesOf, textsIn } from "../objects";

/** The ids of the members, each of which must be within the scope if the field says so. */
async function memberIds(context: FieldCall, given: readonly string[]): Promise<number[]> {
  const { client, field, scope } = context;
  const { key, refersTo, within } = field;
  const isListed = within && given.length > MOST_SINGLE_LOOKUPS;
  const listed = isListed ? await client.list(`${refersTo}/`, { ...narrowed(field, scope), order_by: "id" }) : [];
  const known = new Map(listed.map(({ id }) => [String(id), id]));
  for (const { id, name } of listed) if (!AWX_ID.test(name)) known.set(name, id);

  const ask = async (member: string): Promise<number> => {
    // A host or a group never moves to another inventory.
    const found = await lookUp({ ...context, recent: within === "inventory" }, member);
    if (!within || found[within] === scope[within]) return found.id;
    throw new SteadyError(`${key}: ${member} is in ${within} ${found[within]}, and must be in ${scope[within]}.`);
  };
  const ids: number[] = [];
  for (const member of given) ids.push(known.get(member) ?? (await ask(member)));
  return ids;
}

export const membership: Storage = {
  async read({ client, model, field }, row) {
    const seen = await client.members(model.collection, row, field.column);
    return { value: idsOf(seen), names: namesOf(seen) };
  },

  /** Each write touches one member only. */
  async plan(context, value, live) {
    const [held, desired] = [new Set(textsIn(live?.value)), textsIn(value)];
    const missing = desired.filter((member) => !held.has(member));
    const added = new Set(await memberIds(context, missing));
    const kept = new Set([...desired, ...[...added].map(String)]);
    return async (path) => {
      for (const id of added) await context.client.attach(path, { id });
      for (const id of held) if (!kept.has(id)) await context.client.detach(path, Number(id));
    };
  },
};
