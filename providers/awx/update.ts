import { backOffFromRace, ifReadable, StaleWrite, SteadyError, same, type Value, type ValueMap } from "../../kit";
import type { Update } from "./declarations";
import { editedDocuments } from "./documents";
import { idsOf, type Row, textsIn } from "./objects";
import { columns, plan, warnIfOverwritten } from "./plan";

/** A bare name means an object of the same organization, so after a move it must be looked up again. */
function afterMove({ args, current, patch, model }: Update): ValueMap {
  const moved: ValueMap = {};
  for (const { key, within, refersTo } of model.fields) {
    const { seen, refusal } = current.raw.live[key] ?? {};
    if (!(within && within in patch && seen) || refusal) continue;
    const declared = textsIn(args[key]);
    moved[key] = idsOf(seen).map((id) => declared.find((name) => name === current.names?.[refersTo]?.[id]) ?? id);
  }
  return moved;
}

/** The columns that go with a change to another: those that it makes void, and those that it must be checked against. */
function dependentColumns({ args, current, patch, model }: Update): ValueMap {
  const body: ValueMap = {};
  for (const { key, column, onlyWith, resentWith, clearedWith, refersTo } of model.fields) {
    if (resentWith && resentWith in patch) body[column] = current.raw.row[column] as Value;
    if (clearedWith && clearedWith in patch && args[key] === undefined) body[column] = null;
    if (onlyWith && onlyWith[0] in patch && patch[onlyWith[0]] !== onlyWith[1]) body[column] = refersTo ? null : "";
  }
  return body;
}

/**
 * Sends one endpoint's share of the patch. A document is merged into a read made just before, and sent on condition
 * that nobody has saved the object since.
 */
async function patchRow(context: Update, more: ValueMap, endpoint?: string): Promise<void> {
  const { client, model, id, patch, merge, scratch } = context;
  const send = async (values: Update["patch"], modified?: string, texts?: ValueMap): Promise<boolean> => {
    const json = { ...columns(model, values, endpoint), ...more, ...texts };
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
  await merge(async ({ current: { raw }, patch: fresh, changes }) => {
    const merged = documents.flatMap((key) => (fresh[key] === undefined ? [] : [[key, fresh[key]]]));
    const again: Update = { ...context, changes };
    // A credential's inputs have a plan of their own. The others are text.
    const { resolved } = await plan(again, Object.fromEntries(merged), raw);
    const live = documents.map((key) => raw.live[key]?.value ?? null);
    const rest = Object.fromEntries(Object.entries(fresh).filter(([key]) => !documents.includes(key)));
    const texts = { ...editedDocuments(context, documents, fresh, raw), ...resolved };
    // Background work moves an inventory's `modified` too, and would starve the write.
    if (await send(rest, same(live, outdated.at(-1)) ? undefined : raw.row.modified, texts)) return;
    const Failure = (await backOffFromRace(outdated.push(live))) ? StaleWrite : SteadyError;
    throw new Failure(`${documents}: another writer kept changing it. Run \`pulumi up\` again once it has finished.`);
  });
}

export async function update(context: Update): Promise<void> {
  const { id, current, patch, model } = context;
  if (current.unsettled) throw new SteadyError(current.unsettled);
  const { resolved, relations } = await plan(context, Object.assign(afterMove(context), patch), current.raw);
  warnIfOverwritten(context, patch);
  await patchRow(context, { ...dependentColumns(context), ...resolved });
  const endpoints = new Set(model.fields.flatMap(({ endpoint }) => endpoint ?? []));
  for (const endpoint of endpoints) await patchRow(context, {}, endpoint);
  for (const [relation, write] of relations) await write(`${model.collection}/${id}/${relation}/`);
}
