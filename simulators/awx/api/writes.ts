// Writes as transactions that overlap: each looks at the database, takes a moment, and then commits.
import { duplicateKey } from "../errors";
import { MODELS } from "../models";
import { type Model, namesake, write } from "../models/model";
import { KINDS } from "../store/kinds";
import type { Row, Values } from "../store/table";
import type { Call } from "./call";
import { missing } from "./locate";

/** Of two that found the name free, the later one is stopped by the database, in the database's words. */
export async function create(call: Call, model: Model, body: Values): Promise<Row> {
  const { server } = call;
  const { kind } = model;
  const { scope } = KINDS[kind];
  const key = { name: body.name, ...(scope && { [scope]: Number(body[scope]) }) };
  const wasFree = !namesake(server, kind, key);
  await server.overlap.pass(call);
  if (wasFree && scope && kind !== "credential" && namesake(server, kind, key)) throw duplicateKey(kind, key);
  return write(call, model, body);
}

/** The whole row is saved as it was read, so what another request changed meanwhile is lost. */
export async function change(call: Call, model: Model, row: Row, body: Values, partial: boolean): Promise<Row> {
  const table = call.server.store.tables[model.kind];
  const read = { ...row };
  await call.server.overlap.pass(call);
  if (!table.get(row.id)) throw missing(call.server, KINDS[model.kind].model);
  const lost = Object.keys(MODELS[model.kind].fields).filter(
    (key) => partial && !(key in body) && row[key] !== read[key],
  );
  write(call, model, body, row, partial);
  return table.update(row, Object.fromEntries(lost.map((key) => [key, read[key]])));
}
