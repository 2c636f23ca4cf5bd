import type { Hono } from "hono";
import { demand, holds, mayChange, maySee, mayUseFor } from "../access";
import { invalid } from "../errors";
import { MODELS } from "../models";
import { deleteContent, mentioned } from "../models/contents";
import { integer } from "../models/fields";
import { namesake } from "../models/model";
import { KINDS } from "../store/kinds";
import { type ApiContext, type ApiEnv, bodyOf, serve } from "./call";
import { list } from "./lists";
import { locate } from "./locate";
import { describe } from "./options";
import { detail } from "./render";
import { SUB_LISTS, type SubList } from "./sub-lists";
import { create } from "./writes";

export function serveSubLists(routes: Hono<ApiEnv>): void {
  for (const subList of SUB_LISTS) {
    const { parent, child, ordered, showsAll } = subList;
    const members = (c: ApiContext): Iterable<number> => subList.members(c.var.call.server, locate(c, MODELS[parent]));
    const clear = (c: ApiContext): Response => {
      const { server } = c.var.call;
      demand(mayChange(c.var.call, parent, locate(c, MODELS[parent])));
      for (const row of server.store.tables[child].some(members(c))) deleteContent(server, child, row);
      return c.body(null, 204);
    };
    const { fields } = MODELS[child];
    serve(routes, `/${KINDS[parent].path}/:key/${subList.name}`, {
      GET: (c, call) => c.json(list(call, MODELS[child], { within: members(c), ordered, showsAll })),
      POST: subList.attach && ((c) => post(c, subList)),
      DELETE: subList.clearable ? clear : undefined,
      OPTIONS: (c) => c.json(describe(subList.name, fields, subList.attach && { id: integer(), ...fields })),
    });
  }
}

async function post(c: ApiContext, subList: SubList): Promise<Response> {
  const { call } = c.var;
  const { server } = call;
  const { child: kind, isUnused } = subList;
  const parent = locate(c, MODELS[subList.parent]);
  const body = bodyOf(c);
  demand(mayChange(call, subList.parent, parent));
  if (subList.intercept?.(server, parent, body)) return c.body(null, 204);

  // The presence of the key decides, whatever its value.
  const detaching = "disassociate" in body;
  if (body.id && !Number.isInteger(body.id)) throw invalid({ msg: '"id" field must be an integer.' });
  if (!body.id && detaching) throw invalid({ msg: '"id" is required to disassociate' });
  const values = { ...body, inventory: subList.parent === "inventory" ? parent.id : parent.inventory };
  const key = { ...values, organization: Number(body.organization) };
  const id = body.id ? Number(body.id) : subList.reusesByName ? namesake(server, kind, key)?.id : undefined;
  if (id === undefined) {
    const created = await create(call, MODELS[kind], values);
    subList.attach?.(server, parent, created);
    return detail(c, MODELS[kind], created, 201);
  }

  const child = mentioned(call, kind, id);
  const isOfTemplate = subList.parent === "job_template" && kind !== "instance_group";
  const needsUse = kind === "instance_group" || (isOfTemplate && kind === "credential");
  if (isOfTemplate && detaching) demand(mayUseFor(call, parent));
  else demand(needsUse ? holds(call, "use", kind, id) : maySee(call, kind, id));
  if (detaching) subList.detach?.(server, parent, child);
  const isDoomed = detaching && isUnused?.(server.store, child);
  if (isUnused) await server.overlap.pass(call);
  if (isDoomed) server.store.delete(kind, child);
  if (!detaching) subList.attach?.(server, parent, mentioned(call, kind, id));
  return c.body(null, 204);
}
