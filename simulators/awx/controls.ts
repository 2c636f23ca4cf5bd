import { ADMIN } from "./accounts";
import { deleteInventoryLater } from "./models/inventory";
import type { Server } from "./server";
import { KINDS, type Kind } from "./store/kinds";
import type { Row } from "./store/table";
import { type SyncResult, sync } from "./sync";

/** Pulumi's ids are text, so either form will do. */
type Id = number | string;

/** What happens on a real server, but that no request to this one can cause. */
export interface AwxControls {
  /** Copies of the stored rows of one type, forbidden ones too, oldest first. */
  rows(type: Kind): Row[];
  /** The ids in one of an object's relations, such as a group's `hosts` or an inventory's `instance_groups`. */
  related(type: Kind, id: Id, relation: string): number[];
  /** Starts a job on the inventory, or a sync if one of its sources is given. It runs until `finishJob`. */
  startJob(inventoryId: Id, sourceId?: Id): number;
  /** For a short while after this, or until `settle`, deletions answer 403 "still processing events". */
  finishJob(jobId: number): void;
  /** While stalled, deleted inventories stay pending, even through `settle`. */
  stallDeletions(stalled: boolean): void;
  /** Makes an object 403 by id, 404 by name and absent from lists, for everyone but `call`. */
  forbid(type: Kind, id: Id): void;
  allow(type: Kind, id: Id): void;
  /** Writes what a finished sync of this source writes. */
  sync(sourceId: Id, result: SyncResult): void;
  /** Adds another superuser, and returns their id. */
  addUser(username: string, password: string): number;
}

export function makeControls(current: () => Server): AwxControls {
  const existing = (kind: Kind, id: Id): Row => {
    if (!Object.hasOwn(KINDS, kind)) throw new Error(`unknown type ${kind}: use ${Object.keys(KINDS).join(", ")}`);
    const row = current().store.tables[kind].get(Number(id));
    if (!row) throw new Error(`no ${kind} has the id ${id}`);
    return row;
  };
  return {
    rows: (type) => structuredClone(current().store.tables[type].all()),
    related(type, id, relation) {
      const link = current().store.members(type, relation);
      if (!link) throw new Error(`no ${type} has the relation ${relation}`);
      return [...link.from(existing(type, id).id)];
    },
    startJob(inventoryId, sourceId) {
      const source = sourceId === undefined ? undefined : existing("inventory_source", sourceId);
      return current().jobs.start(existing("inventory", inventoryId).id, source?.id);
    },
    finishJob: (jobId) => current().jobs.finish(jobId),
    stallDeletions(stalled) {
      const server = current();
      const lost = server.stalled ?? [];
      server.stalled = stalled ? lost : undefined;
      if (!stalled) for (const row of server.store.tables.inventory.some(lost)) deleteInventoryLater(server, row);
    },
    forbid: (type, id) => current().forbidden.add(type, existing(type, id).id),
    allow: (type, id) => current().forbidden.delete(type, Number(id)),
    sync(sourceId, result) {
      sync({ server: current(), user: ADMIN, seesAll: true }, existing("inventory_source", sourceId), result);
    },
    addUser(username, password) {
      const { users } = current().accounts;
      return users.push({ id: users.length + 1, username, password });
    },
  };
}
