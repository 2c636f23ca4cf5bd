import { hasStatus, type Query } from "../../kit";
import type { Call } from "./declarations";
import { waitUntilGone } from "./deletion";
import { lookUp } from "./lookups";
import { filterBy, IN_ORGANIZATIONS, type Row } from "./objects";
import { columns, plan, warnIfOverwritten } from "./plan";

/** Narrows a list to where `args` put the object, as far as they say. */
export async function placeOf({ client, args, model }: Call): Promise<Query> {
  const query = {};
  for (const { refuses, ...field } of model.within.filter(({ key }) => args[key])) {
    const given = String(args[field.key]);
    const found = IN_ORGANIZATIONS.includes(field.refersTo) ? await lookUp({ client, field }, given) : undefined;
    const [column, value] = model.isUniqueInOrganization
      ? ["organization", found?.organization]
      : [field.column, found?.id ?? given];
    Object.assign(query, filterBy(column, String(value ?? "")));
  }
  return query;
}

/** The object that has the name in `args`, even if it is being deleted. */
export async function namesake(context: Call): Promise<Row | undefined> {
  const { client, args, model } = context;
  const absent = model.within.filter(({ key }) => !args[key]).map(({ column }) => filterBy(column, ""));
  const query = Object.assign({ name: String(args.name) }, await placeOf(context), ...absent);
  return (await client.list(`${model.collection}/`, query))[0];
}

/** Makes the row. The lifecycle then writes the relations through `update`. */
export async function create(context: Call): Promise<string> {
  const { client, args, model } = context;
  const { resolved } = await plan(context, args);
  warnIfOverwritten(context, args);
  const body = { ...columns(model, args), ...resolved };
  const endpoint = model.fields.find((field) => field.endpoint && field.applies(body))?.endpoint;
  if (endpoint) Object.assign(body, columns(model, args, endpoint));
  const send = (): Promise<string> => client.create(endpoint ?? model.collection, body);
  try {
    return await send();
  } catch (error) {
    if (!(model.isDeletedInBackground && hasStatus(error, 400) && error.reason.includes("already exists"))) throw error;
    const holder = await namesake(context);
    if (holder && !holder.pending_deletion) throw error;
    if (holder) await waitUntilGone(context, String(holder.id), ", which holds this name");
    return send();
  }
}
