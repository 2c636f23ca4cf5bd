// What a creation and an update have in common.
import { SteadyError, snakeCase, toWire, type ValueMap } from "../../kit";
import type { AwxTypes, Call, Model } from "./declarations";
import { resolve } from "./lookups";
import { type Scope, scopeOf } from "./objects";

interface Plan {
  /** The columns that took a look-up. */
  readonly resolved: ValueMap;
  readonly relations: Map<string, (path: string) => Promise<void>>;
}

/** Looks up every name and makes every check, so that a mistake is found before anything is written. */
export async function plan(context: Call, desired: ValueMap, raw?: AwxTypes["raw"]): Promise<Plan> {
  const { client, model } = context;
  const { resolved, relations }: Plan = { resolved: {}, relations: new Map() };
  const [parent] = model.within;
  let scope: Scope = raw ? scopeOf(raw.row) : {};
  if (parent && desired[parent.key]) {
    // The run may move the parent to another organization, which matters only where other names are looked up there.
    const recent = model.fields.every((field) => field === parent || !field.refersTo || field.within === "inventory");
    const { id, organization } = await resolve({ client, field: parent, recent }, String(desired[parent.key]));
    resolved[parent.column] = id;
    scope = { organization, [parent.column]: id };
  }
  for (const field of model.fields) {
    const [value, live] = [desired[field.key], raw?.live[field.key]];
    if (value === undefined || field.column in resolved) continue;
    if (live?.refusal) throw new SteadyError(live.refusal);
    if (value !== "") await field.verify?.(client, value);
    const planned = await field.storage?.plan?.({ ...context, field, scope }, value, live);
    if (typeof planned === "function") relations.set(field.column, planned);
    else if (planned !== undefined) resolved[field.column] = planned;
  }
  return { resolved, relations };
}

/** The part of a request to this endpoint, or to the usual one, that needs no look-up. */
export function columns({ fields, declarations }: Model, values: Partial<ValueMap>, endpoint?: string): ValueMap {
  const sent = fields.filter((field) => field.endpoint === endpoint && !field.storage?.plan);
  return toWire(declarations, Object.fromEntries(sent.map(({ key }) => [key, values[key]])), { name: snakeCase });
}

export function warnIfOverwritten({ args, warn, model }: Call, written: object): void {
  for (const { key, overwritten } of model.fields) {
    const reason = key in written && args[key] !== undefined && overwritten?.(args[key], args);
    if (reason) warn(`${key}: ${reason}`);
  }
}
