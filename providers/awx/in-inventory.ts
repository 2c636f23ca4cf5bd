// What hosts, groups and sources have in common.
import { computed } from "../../kit";
import { awxReference, awxText } from "./kinds";
import type { Row } from "./objects";
import { mayNot, needs, roleOn } from "./rights";

function whyClosed(inventory: Row): string | false {
  const { id, kind, pending_deletion } = inventory;
  if (kind !== "") return `${id} is a ${kind} inventory, which only mirrors others' hosts.`;
  if (pending_deletion) return `${id} is being deleted, with all that is put in it.`;
  return mayNot("edit", inventory) && `this user may not write to ${id}. ${needs(roleOn("inventories"))}`;
}

export const contentFields = {
  inventory: awxReference("inventories", {
    required: true,
    aliases: ["inventoryId"],
    onChange: "replace",
    refuses: whyClosed,
    doc: "A regular inventory. Where organizations share its name, give `name++organization` or the id.",
  }),
  description: awxText({ doc: "Free text." }),
};

export const content = {
  outputs: { inventoryId: computed<string>({ stable: ["inventory"], doc: "The inventory's id." }) },
  within: ["inventory"],
  disposable: true,
} as const;
