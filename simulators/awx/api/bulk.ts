import type { Hono } from "hono";
import { isObject } from "../../harness/requests";
import { holds } from "../access";
import { ApiError, crash, invalid } from "../errors";
import { commitContent, deleteContent } from "../models/contents";
import { type Field, reference, refuse } from "../models/fields";
import { host, withoutPort } from "../models/host";
import { namesake, parseFields } from "../models/model";
import type { Values } from "../store/table";
import { type ApiEnv, bodyOf, type Call, serve } from "./call";
import { describe } from "./options";

/** They are settings of the server. */
const limitsOf = ({ server }: Call): { created: number; deleted: number } =>
  server.dialects.has("small-bulk") ? { created: 7, deleted: 9 } : { created: 100, deleted: 250 };

const { inventory: _inventory, ...HOST_FIELDS } = host.fields;

function listOf(parse: (items: unknown[], call: Call) => unknown): Field {
  return {
    type: "list",
    parse(value, actor) {
      if (!Array.isArray(value)) refuse("Expected a list of items.");
      return value.length === 0 ? refuse("This list may not be empty.") : parse(value, actor as Call);
    },
  };
}

function parseHosts(items: unknown[], call: Call): Values[] {
  const errors: Values = {};
  const hosts = items.flatMap<Values>((item, index) => {
    try {
      if (!isObject(item)) throw invalid({ non_field_errors: ["Invalid data. Expected a dictionary."] });
      return withoutPort(parseFields(call, HOST_FIELDS, item, false));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 400)) throw error;
      errors[index] = error.body;
      return [];
    }
  });
  return hosts.length < items.length ? refuse(errors) : hosts;
}

const CREATE_FIELDS = { inventory: reference("inventory"), hosts: listOf(parseHosts) };
const DELETE_FIELDS = { hosts: listOf((ids) => ids) };

/** It does not look at the names of groups. */
function createHosts(call: Call, body: Values): Values {
  const { server, base } = call;
  const { inventory, hosts } = parseFields(call, CREATE_FIELDS, body, false) as { inventory: number; hosts: Values[] };
  const refused = (message: string): ApiError => invalid({ __all__: [message] });
  if (server.store.tables.inventory.get(inventory)?.kind !== "") {
    throw refused("Hosts can only be created in manual inventories (not smart or constructed types).");
  }
  if (hosts.length > limitsOf(call).created)
    throw refused("Number of hosts exceeds system setting BULK_HOST_MAX_CREATE");
  if (!holds(call, "admin", "inventory", inventory)) {
    throw refused(`Inventory with id ${inventory} not found or lack permissions to add hosts.`);
  }
  const names = hosts.map(({ name }) => name);
  const taken = names.filter((name, at) => names.indexOf(name) < at || namesake(server, "host", { name, inventory }));
  if (taken.length > 0) {
    const listed = [...new Set(taken)].map((name) => `'${name}'`).join(", ");
    throw refused(`Hostnames must be unique in an inventory. Duplicates found: [${listed}]`);
  }
  const url = `${base}inventories/${inventory}/`;
  const created = hosts.map((values) => {
    const row = commitContent(call, host, { ...values, inventory }, undefined);
    server.store.tables.host.update(row, { created_by: null, modified_by: null });
    return { ...values, id: row.id, url: `${base}hosts/${row.id}/`, inventory: url };
  });
  return { url, hosts: created };
}

/** It does not look at running jobs. */
function deleteHosts(call: Call, body: Values): Values {
  const { tables } = call.server.store;
  const given = parseFields(call, DELETE_FIELDS, body, false).hosts as unknown[];
  if (given.length > limitsOf(call).deleted) {
    throw invalid({
      ERROR: ["Number of hosts exceeds system setting BULK_HOST_MAX_DELETE"],
      BULK_HOST_MAX_DELETE: [String(limitsOf(call).deleted)],
      Hosts_count: [String(given.length)],
    });
  }
  if (!given.every((id) => /^-?\d+$/.test(String(id)))) throw crash();
  const ids = given.map(Number);
  const rows = tables.host.some(new Set(ids));
  const each = (keys: unknown[], text: string): Values => Object.fromEntries(keys.map((key) => [key, text]));
  if (rows.length < ids.length) {
    const absent = ids.filter((id) => !tables.host.get(id));
    throw invalid({ hosts: each(absent, "Hosts do not exist or you lack permission to delete it") });
  }
  const closed = rows.filter(({ id }) => !holds(call, "admin", "host", id));
  if (closed.length > 0) {
    const names = closed.map(({ inventory }) => tables.inventory.get(inventory)?.name);
    throw new ApiError(403, { inventories: each(names, "Lack permissions to delete hosts from this inventory.") });
  }
  for (const row of rows) deleteContent(call.server, "host", row);
  return { hosts: Object.fromEntries(rows.map(({ id, name }) => [id, `The host ${name} was deleted`])) };
}

/** Both check every host before they touch any. */
const ACTIONS = {
  host_create: { fields: CREATE_FIELDS, run: createHosts },
  host_delete: { fields: DELETE_FIELDS, run: deleteHosts },
};

export function serveBulk(routes: Hono<ApiEnv>): void {
  serve(routes, "/bulk", {
    GET: (c, { base }) => c.json(Object.fromEntries(Object.keys(ACTIONS).map((key) => [key, `${base}bulk/${key}/`]))),
  });
  for (const [name, { fields, run }] of Object.entries(ACTIONS)) {
    serve(routes, `/bulk/${name}`, {
      POST: (c, call) => c.json(run(call, bodyOf(c)), 201),
      OPTIONS: (c) => c.json(describe(name, {}, fields)),
    });
  }
}
