import { forbidden } from "../errors";
import type { Server } from "../server";
import type { Row } from "../store/table";
import { commitContent, deleteContent, inventoryOf, refuseTakenName } from "./contents";
import { name, refine, refuse, text, variables } from "./fields";
import type { Model } from "./model";

export const group: Model = {
  kind: "group",
  fields: {
    name: refine(name, (value) => (value === "all" || value === "_meta" ? refuse("Invalid group name.") : value)),
    description: text(),
    inventory: inventoryOf("Group"),
    variables,
  },

  admit({ user }, { inventory }, before) {
    const isMoved = before && inventory && Number(inventory) !== before.inventory;
    if (isMoved && user.grants) throw forbidden("Unable to change inventory on a group.");
  },

  save(actor, values, before) {
    refuseTakenName(actor.server, "group", values, before);
    return commitContent(actor, group, values, before);
  },

  /** Takes along each descendant left without a parent, and each of their hosts left without a group. */
  remove(server, row) {
    const { tables, children, parents, groupHosts, hostGroups } = server.store;
    const doomed = new Set([row.id]);
    const allDoomed = (ids: Iterable<number>): boolean => [...ids].every((id) => doomed.has(id));
    for (const id of doomed) {
      for (const child of children.from(id)) if (allDoomed(parents.from(child))) doomed.add(child);
    }
    const hosts = new Set([...doomed].flatMap((id) => [...groupHosts.from(id)]));
    for (const host of tables.host.some(hosts)) {
      if (allDoomed(hostGroups.from(host.id))) deleteContent(server, "host", host);
    }
    doomed.delete(row.id);
    for (const descendant of tables.group.some(doomed)) deleteContent(server, "group", descendant);
    dissolveGroup(server, row);
    return 204;
  },
};

/** Deletes only the group. Its hosts and children go to its parents. */
export function dissolveGroup(server: Server, row: Row): void {
  const { children, parents, groupHosts } = server.store;
  for (const parent of parents.from(row.id)) {
    for (const host of groupHosts.from(row.id)) groupHosts.add(parent, host);
    for (const child of children.from(row.id)) children.add(parent, child);
  }
  deleteContent(server, "group", row);
}
