import { demand, mayAdd, mayChange, rewardCreator } from "../access";
import { invalid } from "../errors";
import type { Actor, Server } from "../server";
import { KINDS, type Kind } from "../store/kinds";
import { type Row, timestamp, type Values } from "../store/table";
import { type Field, FieldError } from "./fields";

/** What one list path of the API accepts, shows and does. */
export interface Model {
  kind: Kind;
  /** Where it differs from the kind's own path. */
  path?: string;
  fields: Readonly<Record<string, Field>>;
  /** With the values of a new object. */
  readOnly?: Values;
  /** Runs on the request's body before any field is looked at, as the server's access checks do. */
  admit?(actor: Actor, body: Values, before: Row | undefined): void;
  /** Applies the rules that span fields, then writes. */
  save?(actor: Actor, values: Values, before: Row | undefined): Row;
  /** Fields that are not shown as they are stored. */
  present?(server: Server, row: Row): Values;
  /** Serves DELETE, and returns its status. */
  remove?(server: Server, row: Row): 202 | 204;
}

export const pathOf = (model: Model): string => model.path ?? KINDS[model.kind].path;

/** Creates an object, or changes `before`. Unless `partial`, omitted fields take their defaults. */
export function write(actor: Actor, model: Model, body: Values, before?: Row, partial = false): Row {
  model.admit?.(actor, body, before);
  demand(before ? mayChange(actor, model.kind, before, body) : mayAdd(actor, model.kind, body));
  // Once an object is in an inventory, that field is read-only: it is neither required nor looked at.
  const { inventory: _fixed, ...changeable } = model.fields;
  const values = parseFields(
    actor,
    before && KINDS[model.kind].scope === "inventory" ? changeable : model.fields,
    body,
    partial,
  );
  if (model.save) return model.save(actor, values, before);
  refuseDuplicate(actor.server, model.kind, values, before);
  return commit(actor, model, values, before);
}

export function parseFields(actor: Actor, fields: Model["fields"], body: Values, partial: boolean): Values {
  const values: Values = {};
  const errors: Values = {};
  for (const [key, field] of Object.entries(fields)) {
    const given = Object.hasOwn(body, key);
    if (!given && partial) continue;
    if (!given && field.default === undefined) errors[key] = ["This field is required."];
    try {
      const value = given ? field.parse(body[key], actor) : field.default;
      if (value !== undefined) values[key] = value;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      errors[key] = error.detail;
    }
  }
  if (Object.keys(errors).length > 0) throw invalid(errors);
  return values;
}

export function refuseUnless(isValid: boolean, field: string, reason: string): void {
  if (!isValid) throw invalid({ [field]: [reason] });
}

export function defaultsOf(model: Model): Values {
  return Object.fromEntries(Object.entries(model.fields).map(([key, field]) => [key, field.default]));
}

export function commit(actor: Actor, model: Model, values: Values, before: Row | undefined): Row {
  const table = actor.server.store.tables[model.kind];
  const { id } = actor.user;
  if (before) return table.update(before, { ...values, modified: timestamp(), modified_by: id });
  const row = table.insert({ ...model.readOnly, ...values, created_by: id, modified_by: id });
  rewardCreator(actor, model.kind, row);
  return row;
}

/** Another object of this kind with the name that `object` has, in the same scope. */
export function namesake(server: Server, kind: Kind, object: Values, except?: Row): Row | undefined {
  const { scope } = KINDS[kind];
  if (scope && object[scope] === null) return undefined;
  const key = { name: object.name, ...(scope && { [scope]: object[scope] }) };
  return server.store.tables[kind].where(key).find((row) => row !== except);
}

export function refuseDuplicate(server: Server, kind: Kind, values: Values, before: Row | undefined): void {
  if (!namesake(server, kind, { ...before, ...values }, before)) return;
  const { model, scope } = KINDS[kind];
  if (!scope) throw invalid({ name: [`${model} with this Name already exists.`] });
  throw invalid({ __all__: [`${model} with this Name and ${KINDS[scope].model} already exists.`] });
}
