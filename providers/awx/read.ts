import { Deadline, fromWire, type ReadContext, type Snapshot, snakeCase, type Value } from "../../kit";
import type { AwxField, AwxTypes, Call, Live } from "./declarations";
import { titleOf } from "./deletion";
import { type Row, scopeOf } from "./objects";

/** An object that someone has just deleted is usually gone within this time. */
const USUAL_DELETION_MS = 3000;

/** An older stamp is a read that lags. Both have one format and zone, so they compare as text. */
const isNewer = (stamp?: string, than?: string): boolean => !!stamp && !!than && stamp > than;

/** The object's row, after a short wait if it is being deleted. */
async function settledRow({ client, id, shared, wait, model }: Call<ReadContext<AwxTypes>>): Promise<Row | undefined> {
  const first = await client.get(model.collection, id, shared);
  if (!first?.pending_deletion) return first;
  const deadline = new Deadline(USUAL_DELETION_MS);
  const probe = async (): Promise<{ row: Row | undefined } | undefined> => {
    const row = await client.getDuringDeletion(model.collection, id);
    return row && !deadline.expired ? undefined : { row };
  };
  return (await wait(`${model.noun} ${id} to answer`, probe, { deadline })).row;
}

export async function read(context: Call<ReadContext<AwxTypes>>): Promise<Snapshot<AwxTypes> | undefined> {
  const { client, model, id, memo, scratch, needs, shared, brief } = context;
  const own = await settledRow(context);
  if (!own) return undefined;
  const unsettled = own.pending_deletion
    ? `${titleOf(model, id)} is being deleted on the server. Once it is gone, \`pulumi up --refresh\` creates it again.`
    : undefined;
  if (brief) return { values: { name: own.name }, unsettled, raw: { row: own, live: {} } };

  const endpoint = model.fields.find((field) => field.endpoint && field.applies(own) && needs(field.key))?.endpoint;
  const further = endpoint && (await client.get(endpoint, id, shared));
  const row = { ...further, ...own };
  const readField = async (field: AwxField): Promise<Live | undefined> => {
    const isDue = field.endpoint ? further : field.storage?.isAlwaysRead || needs(field.key);
    return isDue ? field.storage?.read({ ...context, field, scope: scopeOf(row) }, row) : undefined;
  };
  const parts = await Promise.all(model.fields.map(readField));

  const values: Record<string, Value | undefined> = fromWire(model.declarations, row, { name: snakeCase });
  const names: Record<string, Record<string, string>> = {};
  const live: Record<string, Live | undefined> = {};
  for (const [at, { key, storage, refersTo }] of model.fields.entries()) {
    const part = parts[at];
    live[key] = part;
    if (storage) values[key] = part?.value;
    if (part?.names) names[refersTo] = { ...names[refersTo], ...part.names };
    if (part?.spellings) memo[key] = part.spellings;
    else delete memo[key];
  }
  // An output such as `inventoryId` is the id in the column of that name.
  for (const key of Object.keys(model.outputs ?? {}).filter((name) => name.endsWith("Id")))
    values[key] = row[snakeCase(key.slice(0, -2))]?.toString();
  return {
    values,
    names,
    unsettled,
    warning: parts.flatMap((part) => part?.warning ?? []).join(" ") || undefined,
    // Someone saved the object after our last write. A save writes every field as its own request had read it.
    isOverwritten: isNewer(own.modified, scratch.modified) || parts.some((part) => part?.isOverwritten),
    raw: { row, live },
  };
}
