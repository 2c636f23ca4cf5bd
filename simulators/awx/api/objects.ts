import type { Hono } from "hono";
import { demand, mayAdd, mayChange } from "../access";
import { ApiError, invalid } from "../errors";
import { MODELS } from "../models";
import { constructedInventory } from "../models/inventory";
import { type Model, pathOf } from "../models/model";
import { KINDS } from "../store/kinds";
import type { Row, Values } from "../store/table";
import { type ApiContext, type ApiEnv, bodyOf, type Call, type Handler, serve } from "./call";
import { filtersOf } from "./filters";
import { list } from "./lists";
import { locate, missing } from "./locate";
import { describe } from "./options";
import { detail } from "./render";
import { change, create } from "./writes";

export const SERVED_MODELS = [...Object.values(MODELS), constructedInventory];

/** The list and the detail path of every model. */
export function serveObjects(routes: Hono<ApiEnv>): void {
  for (const model of SERVED_MODELS) {
    const { kind, fields, remove } = model;
    const save: Handler = async (c, call) =>
      detail(c, model, await change(call, model, addressed(c, model), bodyOf(c), c.req.method === "PATCH"));
    const destroy: Handler | undefined =
      remove &&
      ((c, call) => {
        const row = addressed(c, model);
        demand(mayChange(call, kind, row));
        return c.body(null, remove(call.server, row));
      });
    serve(routes, `/${pathOf(model)}`, {
      GET: (c, call) => c.json(listAll(call, model)),
      POST: async (c, call) => detail(c, model, await create(call, model, bodyOf(c)), 201),
      OPTIONS: (c, call) => c.json(describe(pathOf(model), fields, mayAddSomewhere(call, model) ? fields : undefined)),
    });
    serve(routes, `/${pathOf(model)}/:key`, {
      GET: (c) => detail(c, model, addressed(c, model)),
      PUT: save,
      PATCH: save,
      DELETE: destroy,
    });
  }
}

/** A list's filters apply to an object's own path too, and one that does not match makes it look gone. */
function addressed(c: ApiContext, model: Model): Row {
  const { call } = c.var;
  const row = locate(c, model);
  if (filtersOf(call, model.kind).every(({ test }) => test(row))) return row;
  throw missing(call.server, KINDS[model.kind].model);
}

function mayAddSomewhere(call: Call, { kind }: Model): boolean {
  const { scope = "organization" } = KINDS[kind];
  return (
    !call.user.grants || call.server.store.tables[scope].all().some(({ id }) => mayAdd(call, kind, { [scope]: id }))
  );
}

function listAll(call: Call, model: Model): Values {
  if (model === constructedInventory) {
    const constructed = call.server.store.tables.inventory.all().filter(({ kind }) => kind === "constructed");
    return list(call, model, { within: constructed.map(({ id }) => id) });
  }
  try {
    return list(call, model);
  } catch (error) {
    // The list of all hosts turns every error of its own into this shape.
    if (model.kind === "host" && error instanceof ApiError) throw invalid({ error: (error.body as Values).detail });
    throw error;
  }
}
