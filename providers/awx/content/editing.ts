// Changes one host or group. The server has no bulk call for that.
import {
  backOffFromRace,
  editVariables,
  formatPath,
  mapOf,
  merging,
  StaleWrite,
  SteadyError,
  snakeCase,
  type ValueMap,
} from "../../../kit";
import { oneByOne } from "./batches";
import { variablesOf } from "./listing";
import type { Edit, Plan } from "./plan";
import { type Call, COLLECTIONS, type Collection, type Owned } from "./types";

/** Variables are merged into a read made just before, and sent on condition that nobody has saved the object since. */
async function edit(
  { client, warn }: Call,
  collection: Collection,
  id: string,
  name: string,
  { columns, variables }: Edit,
  declared: ValueMap,
): Promise<void> {
  const path = `${collection}/${id}/`;
  const place = formatPath([collection, name]);
  const json = Object.fromEntries(Object.entries(columns).map(([field, value]) => [snakeCase(field), value]));
  if (variables.size === 0) return void (await client.request("PATCH", path, { json, merged: false }));

  let lost = 0;
  await merging(async () => {
    const row = await client.get(collection, id);
    if (!row)
      throw new SteadyError(
        `${place} has just been deleted on the server. Run \`pulumi up --refresh\` to create it again.`,
      );
    const live = await variablesOf(client, collection, row);
    const entries = [...new Map([...Object.entries(live), ...variables])].filter(([, value]) => value !== undefined);
    const text = editVariables(String(row.variables ?? ""), {
      target: Object.fromEntries(entries) as ValueMap,
      declared: mapOf(declared.variables),
      live,
      warn: (caveat) => warn(`${place}.variables: ${caveat}`),
    });
    const { status } = await client.request("PATCH", path, {
      json: { ...json, variables: text },
      query: { modified: row.modified },
      accept: [404],
    });
    if (status !== 404) return;
    const Failure = (await backOffFromRace(++lost)) ? StaleWrite : SteadyError;
    throw new Failure(`${place}: another writer kept changing it. Run \`pulumi up\` again once it has finished.`);
  });
}

export async function editMembers(context: Call, { edited, declared }: Plan, owned: Owned): Promise<void> {
  for (const collection of COLLECTIONS) {
    await oneByOne(context, `Changing ${collection}`, [...edited[collection]], async ([name, changes]) => {
      const member = owned[collection].get(name);
      if (member) await edit(context, collection, member.id, name, changes, declared[collection].get(name) ?? {});
    });
  }
}

/** Gives their names back to the declared members that someone has renamed. */
export async function restoreNames(context: Call, { declared }: Plan, owned: Owned): Promise<void> {
  const renamed = COLLECTIONS.flatMap((collection) =>
    [...owned[collection]].flatMap(([name, member]) =>
      member.name !== name && declared[collection].has(name) ? { collection, name, member } : [],
    ),
  );
  const rename = ({ collection, member }: (typeof renamed)[number], name: string): Promise<unknown> =>
    context.client.request("PATCH", `${collection}/${member.id}/`, { json: { name }, merged: false });
  const wanted = new Set(renamed.map(({ name }) => name));
  // Two of them may have each other's names.
  const inTheWay = renamed.filter(({ member }) => wanted.has(member.name));
  await oneByOne(context, "Freeing names", inTheWay, (one) =>
    rename(one, `renaming-${one.collection}-${one.member.id}`),
  );
  await oneByOne(context, "Restoring names", renamed, (one) => rename(one, one.name));
}
