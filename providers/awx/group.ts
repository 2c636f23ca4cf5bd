import { members } from "../../kit";
import { content, contentFields } from "./in-inventory";
import { awxName, awxReference, awxVariables, finiteVariables } from "./kinds";
import { AWX_ID } from "./objects";
import { awxResource } from "./resource";

const fields = {
  name: awxName({
    required: true,
    problem: (name) =>
      ["all", "_meta"].includes(name)
        ? "is reserved by Ansible; variables for every host belong on the inventory"
        : undefined,
    doc: "Unique among the inventory's hosts and groups.",
  }),
  ...contentFields,
  variables: awxVariables({ doc: "Group variables, compared as the server reads them." }),
  hosts: members(awxReference("hosts"), {
    within: "inventory",
    aliases: ["hostIds"],
    doc: "Hosts of the same inventory that are directly in it.",
  }),
  children: members(awxReference("groups"), {
    within: "inventory",
    doc: "Groups of the same inventory that are directly in it.",
  }),
};

export const Group = awxResource({
  ...content,
  name: "Group",
  doc: "A group of hosts and of other groups. `awx.InventoryGroup` is the same class.",
  collection: "groups",
  noun: "group",
  mayBePart: true,
  fields,
  rules: [
    finiteVariables,
    {
      on: ["children", "name"],
      problem: ({ name, children = [] }) =>
        !AWX_ID.test(name) && children.includes(name) && "must not hold the group itself",
    },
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
export type Group = InstanceType<typeof Group>;
export type GroupArgs = ConstructorParameters<typeof Group>[1];
