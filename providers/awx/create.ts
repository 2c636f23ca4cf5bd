import { hasStatus } from "../../kit";
import type { Call } from "./declarations";
import { waitUntilGone } from "./deletion";
import { lookUp } from "./lookups";
import { filterBy, IN_ORGANIZATIONS, type Row } from "./objects";
import { columns, plan, warnIfOverwritten } from "./plan";

/** The object that has the name in `args`, even if it is being deleted. */
export async function namesake({ client, args, model }: Call): Promise<Row | undefined> {
  const query = { name: String(args.name) };
  for (const { refuses, ...field } of model.within) {
    const given = String(args[field.key]);
    const found = IN_ORGANIZATIONS.includes(field.refersTo) ? await lookUp({ client, field }, given) : undefined;
    Object.assign(query, filterBy(field.column, String(found?.id ?? given)));
  }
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
