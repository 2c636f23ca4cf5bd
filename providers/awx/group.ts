import { defineResource, members, type Rule, type TypesOf, type Values } from "../../kit";
import type { AwxClient } from "./client";
import { content, contentFields, type contentOutputs } from "./content";
import type { ContentRow } from "./content-api";
import { AWX_ID, awxName, awxReference, awxVariables, finiteVariables } from "./kinds";
import type { Spellings } from "./spellings";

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
    aliases: ["hostIds"],
    doc: "Hosts of the same inventory that are directly in it.",
  }),
  children: members(awxReference("groups"), { doc: "Groups of the same inventory that are directly in it." }),
};

export type GroupTypes = TypesOf<AwxClient, typeof fields, typeof contentOutputs, Spellings, ContentRow>;

const rules: Rule<Values<typeof fields>>[] = [
  finiteVariables,
  {
    on: ["children", "name"],
    problem: ({ name, children = [] }) =>
      !AWX_ID.test(name) && children.includes(name) && "must not hold the group itself",
  },
];

export const Group = defineResource({
  ...content,
  name: "Group",
  doc: "A group of hosts and of other groups. `awx.InventoryGroup` is the same class.",
  fields,
  rules,
  referencedAs: "groups",
  api: () => (require("./group-api") as typeof import("./group-api")).groupApi,
});
