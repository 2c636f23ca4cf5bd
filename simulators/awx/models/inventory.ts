import { ApiError, crash, invalid } from "../errors";
import { compileHostFilter } from "../host-filter";
import { unquote } from "../percent";
import type { Actor, Server } from "../server";
import type { Row, Values } from "../store/table";
import { commitContent, recountLater } from "./contents";
import {
  boolean,
  choice,
  type Field,
  integer,
  name,
  reference,
  refine,
  refuse,
  refuseNull,
  text,
  variables,
} from "./fields";
import { commit, defaultsOf, type Model, refuseDuplicate } from "./model";
import { CONSTRUCTED_FIELDS, source } from "./source";

export const COUNTERS = {
  has_active_failures: false,
  total_hosts: 0,
  hosts_with_active_failures: 0,
  total_groups: 0,
  has_inventory_sources: false,
  total_inventory_sources: 0,
  inventory_sources_with_failures: 0,
};

const COMMON_FIELDS = {
  name,
  description: text(),
  organization: reference("organization"),
  variables,
  prevent_instance_group_fallback: boolean(),
};

export const inventory: Model = {
  kind: "inventory",
  fields: {
    ...COMMON_FIELDS,
    kind: choice(["", "smart", "constructed"], ""),
    host_filter: { ...refine(text(), checkHostFilter), default: null },
  },
  readOnly: { ...COUNTERS, pending_deletion: false },

  admit(_actor, body, before) {
    if (before && body.kind && body.kind !== before.kind) {
      throw new ApiError(405, {
        error: 'You cannot turn a regular inventory into a "smart" or "constructed" inventory.',
      });
    }
  },

  save: saveInventory,

  remove(server, row) {
    server.jobs.refuseWhileBusy("inventory", row.id);
    if (row.pending_deletion) throw invalid({ error: "Inventory is already pending deletion." });
    deleteInventoryLater(server, row);
    return 202;
  },
};

export const constructedInventory: Model = {
  kind: "inventory",
  path: "constructed_inventories",
  fields: {
    ...COMMON_FIELDS,
    source_vars: refuseNull(text()),
    update_cache_timeout: nullKeeps(integer(0)),
    limit: refuseNull(text()),
    verbosity: { ...nullKeeps(integer(0, 2)), default: 1 },
  },
  readOnly: { ...inventory.readOnly, kind: "constructed" },

  save(actor, values, before) {
    const entries = Object.entries(values);
    const own = Object.fromEntries(entries.filter(([key]) => !CONSTRUCTED_FIELDS.includes(key)));
    const row = saveInventory(actor, before ? own : { ...own, kind: "constructed", host_filter: null }, before);
    const automatic = automaticSource(actor.server, row);
    const ofSource = Object.fromEntries(entries.filter(([key]) => CONSTRUCTED_FIELDS.includes(key)));
    if (automatic) commit(actor, source, ofSource, automatic);
    return row;
  },

  present(server, row) {
    const automatic = automaticSource(server, row);
    return Object.fromEntries(CONSTRUCTED_FIELDS.map((key) => [key, automatic?.[key] ?? null]));
  },

  remove: inventory.remove,
};

export function deleteInventoryLater(server: Server, row: Row): void {
  const { store } = server;
  store.tables.inventory.update(row, { pending_deletion: true });
  const templates = store.tables.job_template;
  for (const template of templates.where({ inventory: row.id })) templates.update(template, { inventory: null });
  server.scheduler.later(() => {
    if (server.stalled) {
      server.stalled.push(row.id);
      return;
    }
    for (const kind of ["host", "group", "inventory_source"] as const) {
      for (const content of store.tables[kind].where({ inventory: row.id })) store.delete(kind, content);
    }
    store.delete("inventory", row);
  });
}

function saveInventory(actor: Actor, values: Values, before: Row | undefined): Row {
  const { server } = actor;
  const object = { ...before, ...values };
  if (object.kind === "smart" && !object.host_filter) {
    throw invalid({ host_filter: ["Smart inventories must specify host_filter"] });
  }
  refuseDuplicate(server, "inventory", values, before);
  const hostFilter = object.host_filter ? unquote(String(object.host_filter)) : null;
  if (hostFilter && !compileHostFilter(server.store, hostFilter)) throw crash();

  const row = commit(actor, inventory, { ...values, host_filter: hostFilter }, before);
  if (row.kind === "smart") recountLater(server, row.id);
  if (row.kind === "constructed" && !automaticSource(server, row)) {
    const always = { source: "constructed", overwrite: true, overwrite_vars: true, update_on_launch: true };
    const identity = { name: `Auto-created source for: ${row.name}`.slice(0, 512), inventory: row.id };
    commitContent(actor, source, { ...defaultsOf(source), ...always, ...identity }, undefined);
  }
  return row;
}

function automaticSource(server: Server, row: Row): Row | undefined {
  return row.kind === "constructed" ? server.store.tables.inventory_source.where({ inventory: row.id })[0] : undefined;
}

function checkHostFilter(filter: string, { server }: Actor): string | null {
  if (filter === "") return null;
  const inexact = /\bansible_facts\w*__(i?contains|i?startswith|i?endswith|i?regex|iexact|gte?|lte?|in)=/.exec(filter);
  if (inexact) refuse({ host_filter: [`ansible_facts does not support searching with __${inexact[1]}`] });
  return compileHostFilter(server.store, filter) ? filter : refuse(`Invalid query ${filter}`);
}

function nullKeeps(field: Field): Field {
  return { ...field, parse: (value, actor) => (value === null ? undefined : field.parse(value, actor)) };
}
