import { computed } from "../../core/lifecycle/definition";
import type { ValueMap } from "../../core/values/value";
import { awxReference, awxText } from "./kinds";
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

export interface ContentMemo {
  /** Each way to name the inventory that holds the object. */
  inventory: string[];
}

/** A read gives the inventory one name. Adding or dropping `++organization` must not replace the object all the same. */
function respell(args: ValueMap, applied: ValueMap, { inventory = [] }: Partial<ContentMemo>): ValueMap {
  const given = [String(args.inventory), String(applied.inventory)];
  const isRespelled = given.every((one) => inventory.includes(one)) && given.some((one) => one.includes("++"));
  return isRespelled ? { ...args, inventory: String(applied.inventory) } : args;
}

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
