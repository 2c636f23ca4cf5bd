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
import type { AwxTypes, Model } from "./declarations";
import { waitUntilGone } from "./deletion";
import { lookUp, resolve } from "./lookups";
import { applies, filterBy, IN_ORGANIZATIONS, idsOf, type Row, type Scope, scopeOf, textsIn } from "./objects";

type Values = Partial<ValueMap>;

interface Plan {
  /** The columns that took a look-up. */
  readonly resolved: ValueMap;
  readonly relations: Map<string, (path: string) => Promise<void>>;
}

/** Looks up every name and makes every check, so that a mistake is found before anything is written. */
export async function plan(
  context: Context<AwxTypes>,
  model: Model,
  desired: Values,
  raw?: AwxTypes["raw"],
): Promise<Plan> {
  const { resolved, relations }: Plan = { resolved: {}, relations: new Map() };
  const [parent] = model.within;
  let scope: Scope = raw ? scopeOf(raw.row) : {};
  if (parent && desired[parent.key]) {
    const { id, organization } = await resolve(context.client, parent, String(desired[parent.key]));
    resolved[parent.column] = id;
    scope = { organization, [parent.column]: id };
  }
  for (const field of model.fields) {
    const [value, live] = [desired[field.key], raw?.live[field.key]];
    if (value === undefined || field.column in resolved) continue;
    if (live?.refusal) throw new SteadyError(live.refusal);
    if (value !== "") await field.verify?.(context.client, value);
    const planned = await field.storage?.().plan?.(context, field, value, scope, live);
    if (typeof planned === "function") relations.set(field.column, planned);
    else if (planned !== undefined) resolved[field.column] = planned;
  }
  return { resolved, relations };
}

/** The part of a request to this endpoint, or to the usual one, that needs no look-up. */
function columns({ fields, declarations }: Model, values: Values, endpoint?: string): ValueMap {
  const sent = fields.filter((field) => field.endpoint === endpoint && !field.storage?.().plan);
  return toWire(declarations, Object.fromEntries(sent.map(({ key }) => [key, values[key]])), { name: snakeCase });
}

function warnIfOverwritten({ args, warn }: Context<AwxTypes>, { fields }: Model, written: Values): void {
  for (const { key, overwritten } of fields) {
    const reason = key in written && args[key] !== undefined && overwritten?.(args[key], args);
    if (reason) warn(`${key}: ${reason}`);
  }
}

/** The object that has the name in `args`, even if it is being deleted. */
export async function namesake({ client, args }: Context<AwxTypes>, model: Model): Promise<Row | undefined> {
  const query = { name: String(args.name) };
  for (const { refuses, ...field } of model.within) {
    const given = String(args[field.key]);
    const isAmbiguous = IN_ORGANIZATIONS.includes(field.refersTo);
    Object.assign(query, filterBy(field.column, isAmbiguous ? String((await lookUp(client, field, given)).id) : given));
  }
  return (await client.list(`${model.collection}/`, query))[0];
}

/** Makes the row. The lifecycle then writes the relations through `update`. */
export async function create(context: Context<AwxTypes>, model: Model): Promise<string> {
  const { client, args } = context;
  const { resolved } = await plan(context, model, args);
  warnIfOverwritten(context, model, args);
  const body = { ...columns(model, args), ...resolved };
  const endpoint = model.fields.find((field) => field.endpoint && applies(field, body))?.endpoint;
  if (endpoint) Object.assign(body, columns(model, args, endpoint));
  const send = (): Promise<string> => client.create(endpoint ?? model.collection, body);
  try {
    return await send();
  } catch (error) {
    if (!(model.isDeletedInBackground && hasStatus(error, 400) && error.reason.includes("already exists"))) throw error;
    const holder = await namesake(context, model);
    if (holder && !holder.pending_deletion) throw error;
    if (holder) await waitUntilGone(client, model, String(holder.id), ", which holds this name");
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
  more: ValueMap,
  endpoint?: string,
): Promise<void> {
  const { client, id, patch, merge, scratch } = context;
  const send = async (values: Values, modified?: string): Promise<boolean> => {
    const json = { ...columns(model, values, endpoint), ...more };
    if (Object.keys(json).length === 0) return true;
    const condition = modified === undefined ? {} : { query: { modified }, accept: [404] };
    const response = await client.request("PATCH", `${endpoint ?? model.collection}/${id}/`, { json, ...condition });
    if (response.status === 404) return false;
    scratch.modified = ifReadable(() => response.json<Row>().modified);
    return true;
  };
  const changed = model.fields.flatMap((field) => (field.endpoint === endpoint && field.key in patch ? field.key : []));
  const documents = changed.filter((key) => model.declarations[key]?.shape.kind === "map");
  if (documents.length === 0) return void (await send(patch));

  const outdated: Value[] = [];
  await merge(async ({ current: { raw }, patch: fresh }) => {
    const live = documents.map((key) => raw.live[key]?.value ?? null);
    // Background work moves an inventory's `modified` too, and would starve the write.
    if (await send(fresh, same(live, outdated.at(-1)) ? undefined : raw.row.modified)) return;
    const Failure = (await backOffFromRace(outdated.push(live))) ? StaleWrite : SteadyError;
    throw new Failure(`${documents}: another writer kept changing it. Run \`pulumi up\` again once it has finished.`);
  });
}

export async function update(context: UpdateContext<AwxTypes>, model: Model): Promise<void> {
  const { id, current, patch } = context;
  if (current.unsettled) throw new SteadyError(current.unsettled);
  const { resolved, relations } = await plan(context, model, { ...afterMove(context, model), ...patch }, current.raw);
  warnIfOverwritten(context, model, patch);
  await patchRow(context, model, { ...dependentColumns(context, model), ...resolved });
  const endpoints = new Set(model.fields.flatMap(({ endpoint }) => endpoint ?? []));
  for (const endpoint of endpoints) await patchRow(context, model, {}, endpoint);
  for (const [relation, write] of relations) await write(`${model.collection}/${id}/${relation}/`);
}
