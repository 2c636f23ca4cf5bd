import { ADMIN } from "./accounts";
import { deleteInventoryLater } from "./models/inventory";
import { type AwxGrant, Grants, rolesOf } from "./roles";
import type { Repository, Server } from "./server";
import { type AwxSetup, makeSetup } from "./setup";
import { KINDS, type Kind } from "./store/kinds";
import type { Row } from "./store/table";
import { type SyncResult, sync } from "./sync";

/** Pulumi's ids are text, so either form will do. */
type Id = number | string;

/** What happens on a real server, but that no request to this one can cause. */
export interface AwxControls extends AwxSetup {
  /** Copies of the stored rows of one type, forbidden ones too, oldest first. */
  rows(type: Kind): Row[];
  /** The ids in one of an object's relations, such as a group's `hosts` or an inventory's `instance_groups`. */
  related(type: Kind, id: Id, relation: string): number[];
  /** Starts a job on the inventory, or a sync if one of its sources is given. It runs until `finishJob`. */
  startJob(inventoryId: Id, sourceId?: Id): number;
  /** Starts a job of the template. It runs until `finishJob`. */
  launch(templateId: Id): number;
  /** Says what a project's sync finds at this address. Otherwise any on `git.example` syncs, and no other. */
  setRepository(url: string, repository: Repository): void;
  /** For a short while after this, or until `settle`, deletions answer 403 "still processing events". */
  finishJob(jobId: number): void;
  /** While stalled, deleted inventories stay pending, even through `settle`. */
  stallDeletions(stalled: boolean): void;
  /** Makes an object 403 by id, 404 by name and absent from lists, for everyone but `call`. */
  forbid(type: Kind, id: Id): void;
  allow(type: Kind, id: Id): void;
  /** Writes what a finished sync of this source writes. */
  sync(sourceId: Id, result: SyncResult): void;
  /** Adds a user, and returns their id. Without `roles` that is another superuser. */
  addUser(username: string, password: string, roles?: readonly AwxGrant[]): number;
  /** Gives a role to a user who is no superuser. */
  grant(username: string, role: AwxGrant): void;
  /** Takes back a role that was given on that very object. */
  revoke(username: string, role: AwxGrant): void;
  /**
   * Holds the next `count` creations, changes and label requests until all of them have looked at the store, and then
   * commits them in order. Left alone, they overlap only if they come within 2 ms. `call` never takes part.
   */
  overlapWrites(count: number): void;
}

export function makeControls(current: () => Server): AwxControls {
  const existing = (kind: Kind, id: Id): Row => {
    if (!Object.hasOwn(KINDS, kind)) throw new Error(`unknown type ${kind}: use ${Object.keys(KINDS).join(", ")}`);
    const row = current().store.tables[kind].get(Number(id));
    if (!row) throw new Error(`no ${kind} has the id ${id}`);
    return row;
  };
  const assign = (action: "add" | "delete", username: string, { type, id, role }: AwxGrant): void => {
    const grants = current().accounts.users.find((user) => user.username === username)?.grants;
    if (!grants) throw new Error(`${username} is unknown or a superuser: add a user with a list of roles`);
    const row = existing(type, id);
    if (!rolesOf(type).includes(role))
      throw new Error(`no ${type} has the role ${role}: use ${rolesOf(type).join(", ")}`);
    grants[action](type, row.id, role);
  };
  return {
    ...makeSetup(current),
    rows: (type) => structuredClone(current().store.tables[type].all()),
    related(type, id, relation) {
      const link = current().store.members(type, relation);
      if (!link) throw new Error(`no ${type} has the relation ${relation}`);
      return [...link.from(existing(type, id).id)];
    },
    startJob(inventoryId, sourceId) {
      const source = sourceId === undefined ? undefined : existing("inventory_source", sourceId);
      const uses = { inventory: existing("inventory", inventoryId).id, source: source?.id };
      return current().jobs.start(source ? "inventory_update" : "job", uses);
    },
    launch(templateId) {
      const { id, project, inventory, organization } = existing("job_template", templateId);
      return current().jobs.start("job", { job_template: id, project, inventory, organization });
    },
    setRepository: (url, repository) => void current().repositories.set(url, repository),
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
    addUser(username, password, roles) {
      const { id } = current().accounts.add(username, password, roles && new Grants());
      for (const role of roles ?? []) assign("add", username, role);
      return id;
    },
    grant: (username, role) => assign("add", username, role),
    revoke: (username, role) => assign("delete", username, role),
    overlapWrites: (count) => current().overlap.gather(count),
  };
}
