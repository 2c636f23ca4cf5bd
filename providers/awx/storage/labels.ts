// Labels, which go by name, are made by their first use and are deleted with their last.
import { inTurn, SteadyError } from "../../../kit";
import type { Storage } from "../declarations";
import { MOST_LABELS, type Named, textsIn, UNSEEN } from "../objects";
import { needs } from "../rights";

export const labels: Storage = {
  /** The summary counts every label, but names ten. The list leaves out those of organizations that the user is not in. */
  async read({ client, args, previous, isExclusive, model, field: { key, column } }, row) {
    const { count: total = 0, results = [] } = row.summary_fields?.[column] ?? {};
    const listed = await client.members(model.collection, row, column);
    const seen =
      listed.length >= total ? listed : [...new Map([...listed, ...results].map((one) => [one.id, one])).values()];
    const names = seen.map(({ name }) => name);
    const count = Math.max(seen.length, total);
    for (const name of new Set([...textsIn(args[key]), ...textsIn(previous?.applied[key])])) {
      if (names.length === count || names.includes(name)) continue;
      if ((await client.count(`${model.collection}/`, { id: row.id, labels__name: name })) > 0) names.push(name);
    }
    // A label that we attached is missing only if someone deleted it, by detaching what was its last use.
    const isOverwritten = textsIn(args[key]).some((name) => !names.includes(name));
    return { value: isExclusive(key) && names.length < count ? [...names, UNSEEN] : names, seen, count, isOverwritten };
  },

  async plan(
    { client, field: { key }, scope: { organization = null } },
    value,
    { value: live, seen = [], count = 0 } = {},
  ) {
    const [names, desired] = [textsIn(live), textsIn(value)];
    const coming = desired.filter((name) => !names.includes(name));
    const leaving = seen.filter(({ name }) => !desired.includes(name));
    if (names.some((name) => !desired.includes(name) && !seen.some((label) => label.name === name))) {
      const remedy = needs("the Member role in the label's organization");
      throw new SteadyError(`${key}: one that is to be removed is not visible to this user. ${remedy}`);
    }
    // One label more is accepted, and from then on AWX refuses every change to them, removal included.
    const total = count + coming.length - leaving.length;
    if (total > MOST_LABELS) {
      throw new SteadyError(
        `${key}: with those that others attached there would be ${total}, and AWX allows ${MOST_LABELS}.`,
      );
    }

    // Detaching a label's last use deletes it, also from an inventory that attaches it at that moment.
    const inItsTurn = (name: string, write: () => Promise<void>): Promise<void> =>
      inTurn(`awx label ${client.server} ${name}`, write);
    return async (path) => {
      const detach = async (some: readonly Named[]): Promise<void> => {
        for (const { id, name } of some) await inItsTurn(name, () => client.detach(path, id));
      };
      // Labels are added before others are removed, as far as there is room.
      await detach(leaving.splice(0, Math.max(0, count + coming.length - MOST_LABELS)));
      for (const name of coming) await inItsTurn(name, () => client.attach(path, { name, organization }));
      await detach(leaving);
    };
  },
};
