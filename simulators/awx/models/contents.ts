import { ApiError, duplicateKey, forbidden, invalid } from "../errors";
import { matchingHosts } from "../host-filter";
import { type Actor, isForbidden, type Server } from "../server";
import { KINDS, type Kind } from "../store/kinds";
import type { Row, Values } from "../store/table";
import { type Field, reference, refine, refuse } from "./fields";
import { commit, type Model, namesake, refuseDuplicate } from "./model";

/** The `inventory` field of hosts, groups and sources. */
export function inventoryOf(noun: string): Field {
  return refine(reference("inventory"), (id, { server }) =>
    server.store.tables.inventory.get(id)?.kind === ""
      ? id
      : refuse({ detail: `Cannot create ${noun} for Smart or Constructed Inventories` }),
  );
}

/** Finds an object named by id in a request's body, where a missing one is the client's mistake. */
export function mentioned(actor: Actor, kind: Kind, id: number): Row {
  const row = actor.server.store.tables[kind].get(id);
  if (!row) throw invalid({ detail: `${KINDS[kind].model} matching query does not exist.` });
  if (isForbidden(actor, kind, id)) throw forbidden();
  return row;
}

/** Hosts and groups of one inventory share a namespace. */
export function refuseTakenName(server: Server, kind: "host" | "group", values: Values, before?: Row): void {
  const object = { ...before, ...values };
  const rival = kind === "host" ? "group" : "host";
  if (namesake(server, rival, object)) {
    throw invalid({ __all__: [`A ${KINDS[rival].model} with that name already exists.`] });
  }
  if (!before) refuseDuplicate(server, kind, values, undefined);
  else if (namesake(server, kind, object, before)) throw duplicateKey(kind, object);
}

export function commitContent(actor: Actor, model: Model, values: Values, before: Row | undefined): Row {
  const row = commit(actor, model, values, before);
  recountLater(actor.server, row.inventory);
  return row;
}

export function deleteContent(server: Server, kind: Kind, row: Row): void {
  server.store.delete(kind, row);
  recountLater(server, row.inventory);
}

/** A smart inventory holds no hosts of its own: it shows those of its organization that match its filter. */
export function hostIdsOf(server: Server, inventory: Row): ReadonlySet<number> {
  if (inventory.kind !== "smart") return server.store.tables.host.idsWith("inventory", inventory.id);
  try {
    return new Set(matchingHosts(server.store, inventory).map((host) => host.id));
  } catch (error) {
    if (error instanceof ApiError) return new Set();
    throw error;
  }
}

/** The counters of an inventory are background work, so they lag behind its contents. */
export function recountLater(server: Server, id: unknown): void {
  const { tables } = server.store;
  const recount = (): void => {
    const inventory = tables.inventory.get(id);
    if (!inventory) return;
    const sources = tables.inventory_source.idsWith("inventory", id).size;
    tables.inventory.update(inventory, {
      total_hosts: hostIdsOf(server, inventory).size,
      total_groups: tables.group.idsWith("inventory", id).size,
      total_inventory_sources: sources,
      has_inventory_sources: sources > 0,
    });
  };
  server.scheduler.later(recount, { key: `recount ${id}` });
}
