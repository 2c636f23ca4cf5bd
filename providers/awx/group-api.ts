import { contentApi, withVariables } from "./content-api";
import type { GroupTypes } from "./group";

export const groupApi = contentApi<GroupTypes>({
  ...withVariables("groups"),
  noun: "group",
  plain: ["name", "description"],
  memberships: [
    { field: "hosts", collection: "hosts" },
    { field: "children", collection: "groups" },
  ],

  async remove(client, { id, inventory }) {
    // AWX hands a deleted group's members to its parents, so it must have none by then.
    for (const parent of await client.list("groups/", { children: id, order_by: "id" })) {
      await client.detach(`groups/${parent.id}/children/`, id);
    }
    // A DELETE would also delete the hosts and subgroups that are in no other group.
    await client.detach(`inventories/${inventory}/groups/`, id);
  },
});
