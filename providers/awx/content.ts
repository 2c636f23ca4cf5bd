import { computed } from "../../kit";
import { awxReference, awxText } from "./kinds";
import { respell } from "./spellings";
import { awxSystem } from "./system";

/** The arguments of everything that an inventory holds: hosts, groups and sources. */
export const contentFields = {
  inventory: awxReference("inventories", {
    required: true,
    aliases: ["inventoryId"],
    onChange: "replace",
    doc: "A regular inventory. Where organizations share its name, give `name++organization` or the id.",
  }),
  description: awxText({ doc: "Free text." }),
};

export const contentOutputs = {
  inventoryId: computed<string>({ stable: ["inventory"], doc: "The inventory's id." }),
};

/** What their definitions have in common. */
export const content = {
  system: awxSystem,
  outputs: contentOutputs,
  unique: { name: "name", within: ["inventory"], renamesFreely: true },
  respell,
  disposable: true,
  timeoutMinutes: 30,
  lagSeconds: 2,
} as const;
