import { isDeepStrictEqual } from "node:util";
import { MODELS } from "./models";
import { commitContent, deleteContent } from "./models/contents";
import { readVariables } from "./models/fields";
import { dissolveGroup } from "./models/group";
import { commit, defaultsOf, namesake } from "./models/model";
import type { Actor } from "./server";
import { type Row, timestamp, type Values } from "./store/table";
import { dumpPython } from "./variables";

export interface SyncedHost {
  name: string;
  vars?: Values;
  instanceId?: string;
  enabled?: boolean;
  /** The names of the groups that the source puts it in. */
  groups?: readonly string[];
}

/** What a source reports. */
export interface SyncResult {
  /** A list of names or of hosts, or each host's variables by its name. */
  hosts?: readonly (string | SyncedHost)[] | Record<string, Values>;
  /** The variables of the group `all`. */
  vars?: Values;
}

export function sync(actor: Actor, source: Row, { hosts = [], vars = {} }: SyncResult): void {
  const { server } = actor;
  const { tables, sourceHosts, sourceGroups, hostGroups } = server.store;
  syncInventoryVariables(actor, source, vars);

  const listed: SyncedHost[] = Array.isArray(hosts)
    ? hosts.map((host) => (typeof host === "string" ? { name: host } : host))
    : Object.entries(hosts).map(([name, hostVars]) => ({ name, vars: hostVars }));
  const byInstanceId = new Map(tables.host.where({ inventory: source.inventory }).map((row) => [row.instance_id, row]));
  const goneHosts = new Set(sourceHosts.from(source.id));
  const goneGroups = new Set(sourceGroups.from(source.id));
  for (const host of listed) {
    const row = syncHost(actor, source, host, host.instanceId ? byInstanceId.get(host.instanceId) : undefined);
    sourceHosts.add(source.id, row.id);
    goneHosts.delete(row.id);
    for (const group of source.overwrite ? hostGroups.from(row.id) : []) {
      if (sourceGroups.from(source.id).has(group)) hostGroups.delete(row.id, group);
    }
    for (const name of host.groups ?? []) {
      const group = findOrImport(actor, "group", source, name);
      sourceGroups.add(source.id, group.id);
      hostGroups.add(row.id, group.id);
      goneGroups.delete(group.id);
    }
  }
  if (source.overwrite) {
    for (const row of tables.host.some(goneHosts)) deleteContent(server, "host", row);
    for (const row of tables.group.some(goneGroups)) dissolveGroup(server, row);
  }
  const now = timestamp();
  tables.inventory_source.update(source, { status: "successful", last_job_run: now, last_updated: now });
}

function syncInventoryVariables(actor: Actor, source: Row, vars: Values): void {
  const { store, dialects, syncedKeys } = actor.server;
  const inventory = store.tables.inventory.get(source.inventory);
  if (!inventory) return;
  const pruned = new Set(dialects.has("pruning-sync") ? syncedKeys.get(source.id) : []);
  const variables = merged(inventory.variables, vars, (key) => inventory.kind !== "constructed" && !pruned.has(key));
  if (variables !== inventory.variables) commit(actor, MODELS.inventory, { variables }, inventory);
  syncedKeys.set(source.id, Object.keys(vars));
}

function syncHost(actor: Actor, source: Row, host: SyncedHost, matched: Row | undefined): Row {
  const row = matched ?? findOrImport(actor, "host", source, host.name);
  const values = {
    name: host.name,
    variables: merged(row.variables, host.vars ?? {}, () => !source.overwrite_vars),
    enabled: host.enabled ?? row.enabled,
    instance_id: host.instanceId ?? row.instance_id,
  };
  const changed = Object.entries(values).some(([key, value]) => row[key] !== value);
  return changed ? commit(actor, MODELS.host, values, row) : row;
}

function findOrImport(actor: Actor, kind: "host" | "group", source: Row, name: string): Row {
  const values = { ...defaultsOf(MODELS[kind]), name, inventory: source.inventory, description: "imported" };
  return namesake(actor.server, kind, values) ?? commitContent(actor, MODELS[kind], values, undefined);
}

/** The text after a merge. It is rewritten only if its value changes. */
function merged(text: unknown, incoming: Values, keeps: (key: string) => boolean): unknown {
  const before = readVariables(text);
  const after = new Map([...[...before].filter(([key]) => keeps(key)), ...readVariables(JSON.stringify(incoming))]);
  return isDeepStrictEqual(before, after) ? text : dumpPython(after);
}
