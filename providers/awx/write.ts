import {
  backOffFromRace,
  type Context,
  hasStatus,
  ifReadable,
  StaleWrite,
  SteadyError,
  same,
  snakeCase,
  toWire,
  type UpdateContext,
  type Value,
  type ValueMap,
} from "../../kit";
import { type AwxField, type AwxTypes, applies, type Model } from "./declarations";
import { waitUntilGone } from "./deletion";
import { lookUp, resolve } from "./lookups";
import { filterBy, IN_ORGANIZATIONS, idsOf, type Row, type Scope, scopeOf, textsIn } from "./objects";

type Values = Partial<ValueMap>;

/** Looks up every name and makes every check, so that a mistake is found before anything is written. */
export async function plan(
  context: Context<AwxTypes>,
  { fields, within: [parent] }: Model,
  desired: Values,
  current?: AwxTypes["raw"],
): Promise<{ references: ValueMap; writeRelations(id: string): Promise<void> }> {
  const references: ValueMap = {};
  const sends: ((id: string) => Promise<void>)[] = [];
  let scope: Scope = current ? scopeOf(current.row) : {};
  if (parent && desired[parent.key]) {
    const { id, organization } = await resolve(context.client, parent, String(desired[parent.key]));
    references[parent.column] = id;
    scope = { organization, [parent.column]: id };
  }
  for (const field of fields) {
    const [value, live] = [desired[field.key], current?.live[field.key]];
    if (value === undefined || field.column in references) continue;
    if (live?.refusal) throw new SteadyError(live.refusal);
    if (value !== "") await field.verify?.(context.client, value);
    const { value: sent, send } = (await field.storage?.().plan?.(context, field, value, scope, live)) ?? {};
    if (sent !== undefined) references[field.column] = sent;
    if (send) sends.push((id) => send(`${field.owner}/${id}/${field.column}/`));
  }
  const writeRelations = async (id: string): Promise<void> => {
    for (const send of sends) await send(id);
  };
  return { references, writeRelations };
}

/** The part of a request's body that needs no look-up. */
function columns(model: Model, values: Values, which: (field: AwxField) => boolean): ValueMap {
  const fields = model.declared((field) => which(field) && !field.storage?.().plan);
  return toWire(fields, values, { name: snakeCase });
}

function warnIfOverwritten({ args, warn }: Context<AwxTypes>, { fields }: Model, written: Values): void {
  for (const { key, overwritten } of fields) {
    const reason = key in written && args[key] !== undefined && overwritten?.(args[key], args);
    if (reason) warn(`${key}: ${reason}`);
  }
}

/** The object that has the name in `args`, even if it is being deleted. */
export async function namesake(
  { client, args }: Context<AwxTypes>,
  { collection, within }: Model,
): Promise<Row | undefined> {
  const query = { name: String(args.name) };
  for (const field of within) {
    const given = String(args[field.key]);
    const isAmbiguous = IN_ORGANIZATIONS.includes(field.refersTo);
    Object.assign(query, filterBy(field.column, isAmbiguous ? String((await lookUp(client, field, given)).id) : given));
  }
  return (await client.list(`${collection}/`, query))[0];
}

/** Makes the row. The lifecycle then writes the relations through `update`. */
export async function create(context: Context<AwxTypes>, model: Model): Promise<string> {
  const { client, args } = context;
  const { references } = await plan(context, model, args);
  warnIfOverwritten(context, model, args);
  const own = columns(model, args, ({ endpoint }) => !endpoint);
  const endpoint = model.fields.find((field) => field.endpoint && applies(field, own))?.endpoint;
  const further = endpoint && columns(model, args, (field) => field.endpoint === endpoint);
  const send = (): Promise<string> =>
    client.create(endpoint ?? model.collection, { ...own, ...further, ...references });
  try {
    return await send();
  } catch (error) {
    if (!(model.isDeletedInBackground && hasStatus(error, 400) && error.reason.includes("already exists"))) throw error;
    const holder = await namesake(context, model);
    if (holder && !holder.pending_deletion) throw error;
    if (holder)
      await waitUntilGone(
        client,
        model.collection,
        String(holder.id),
        `${model.noun} ${holder.id}, which holds this name`,
      );
    return send();
  }
}

/** A bare name means an object of the same organization, so after a move it must be looked up again. */
function afterMove({ args, current, patch }: UpdateContext<AwxTypes>, { fields }: Model): Values {
  const moved: Values = {};
  for (const { key, within, refersTo } of fields) {
    const { seen, refusal } = current.raw.live[key] ?? {};
    if (!(within && within in patch && seen) || refusal) continue;
    const declared = textsIn(args[key]);
    moved[key] = idsOf(seen).map((id) => declared.find((name) => name === current.names?.[refersTo]?.[id]) ?? id);
  }
  return moved;
}

/** The columns that go with a change to another: those that it makes void, and those that it must be checked against. */
function dependentColumns({ current, patch }: UpdateContext<AwxTypes>, { fields }: Model): ValueMap {
  const body: ValueMap = {};
  for (const { column, onlyWith, resentWith, refersTo } of fields) {
    if (resentWith && resentWith in patch) body[column] = current.raw.row[column] as Value;
    if (onlyWith && onlyWith[0] in patch && patch[onlyWith[0]] !== onlyWith[1]) body[column] = refersTo ? null : "";
  }
  return body;
}

/**
 * Sends one endpoint's share of the patch. A document is merged into a read made just before, and sent on condition
 * that nobody has saved the object since.
 */
async function patchRow(
  context: UpdateContext<AwxTypes>,
  model: Model,
  endpoint: string | undefined,
  more: ValueMap,
): Promise<void> {
  const { client, id, patch, merge, scratch } = context;
  const isHere = (field: AwxField): boolean => field.endpoint === endpoint;
  const send = async (values: Values, modified?: string): Promise<boolean> => {
    const json = { ...columns(model, values, isHere), ...more };
    if (Object.keys(json).length === 0) return true;
    const condition = modified === undefined ? {} : { query: { modified }, accept: [404] };
    const response = await client.request("PATCH", `${endpoint ?? model.collection}/${id}/`, { json, ...condition });
    if (response.status === 404) return false;
    scratch.modified = ifReadable(() => response.json<Row>().modified);
    return true;
  };
  const changed = Object.entries(model.declared((field) => isHere(field) && field.key in patch));
  const documents = changed.flatMap(([key, { shape }]) => (shape.kind === "map" ? key : []));
  if (documents.length === 0) return void (await send(patch));

  const outdated: Value[] = [];
  await merge(async ({ current: { raw }, patch: fresh }) => {
    const live = documents.map((key) => raw.live[key]?.value ?? null);
    // Background work moves an inventory's `modified` too, and would starve the write.
    if (await send(fresh, same(live, outdated.at(-1)) ? undefined : raw.row.modified)) return;
    const Failure = (await backOffFromRace(outdated.push(live))) ? StaleWrite : SteadyError;
    throw new Failure(
      `${documents.join(", ")}: another writer kept changing it. Run \`pulumi up\` again once it has finished.`,
    );
  });
}

export async function update(context: UpdateContext<AwxTypes>, model: Model): Promise<void> {
  const { id, current, patch } = context;
  if (current.unsettled) throw new SteadyError(current.unsettled);
  const { references, writeRelations } = await plan(
    context,
    model,
    { ...afterMove(context, model), ...patch },
    current.raw,
  );
  warnIfOverwritten(context, model, patch);
  await patchRow(context, model, undefined, { ...dependentColumns(context, model), ...references });
  for (const endpoint of new Set(model.fields.flatMap((field) => field.endpoint ?? [])))
    await patchRow(context, model, endpoint, {});
  await writeRelations(id);
}
