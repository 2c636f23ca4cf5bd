import type { Hono } from "hono";
import { ApiError, invalid } from "../errors";
import { MODELS } from "../models";
import { constructedInventory } from "../models/inventory";
import { type Model, pathOf, write } from "../models/model";
import type { Values } from "../store/table";
import { type ApiEnv, bodyOf, type Call, type Handler, serve } from "./call";
import { list } from "./lists";
import { locate } from "./locate";
import { detail } from "./render";

export const SERVED_MODELS = [...Object.values(MODELS), constructedInventory];

/** The list and the detail path of every model. */
export function serveObjects(routes: Hono<ApiEnv>): void {
  for (const model of SERVED_MODELS) {
    const change: Handler = (c, call) => {
      const row = locate(c, model);
      return detail(c, model, write(call, model, bodyOf(c), row, c.req.method === "PATCH"));
    };
    const { remove } = model;
    serve(routes, `/${pathOf(model)}`, {
      GET: (c, call) => c.json(listAll(call, model)),
      POST: (c, call) => detail(c, model, write(call, model, bodyOf(c)), 201),
      OPTIONS: (c) => c.json(describe(model)),
    });
    serve(routes, `/${pathOf(model)}/:key`, {
      GET: (c) => detail(c, model, locate(c, model)),
      PUT: change,
      PATCH: change,
      DELETE: remove && ((c, call) => c.body(null, remove(call.server, locate(c, model)))),
    });
  }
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

function describe(model: Model): Values {
  const actions: Record<"GET" | "POST", Values> = { GET: {}, POST: {} };
  for (const [name, { type, choices, default: byDefault }] of Object.entries(model.fields)) {
    const common = { type, label: name, help_text: "", choices: choices?.map((value) => [value, String(value)]) };
    actions.GET[name] = { ...common, filterable: true };
    actions.POST[name] = { ...common, required: byDefault === undefined, default: byDefault };
  }
  return { name: pathOf(model), actions };
}
