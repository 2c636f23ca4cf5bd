import { defineResource, mapOf, same } from "../../../kit";
import type { AwxClient } from "../client";
import { content } from "../in-inventory";
import { respell, type Spellings } from "../spellings";
import { awxSystem } from "../system";
import { fields } from "./fields";
import { rules } from "./rules";
import { COLLECTIONS } from "./types";

export const InventoryContent = defineResource<AwxClient, typeof fields, typeof content.outputs, Spellings>({
  system: awxSystem,
  name: "InventoryContent",
  doc: "Many hosts and groups of one inventory, as one resource.",
  fields,
  outputs: content.outputs,
  rules: rules as never,
  parts: { kinds: { hosts: "awx:Host", groups: "awx:Group" }, within: "inventory" },
  disposable: true,
  respell,
  checksNew: (args, stored) =>
    !stored ||
    !same(args.exclusive, stored.exclusive) ||
    COLLECTIONS.some((one) => Object.keys(mapOf(args[one])).some((name) => !Object.hasOwn(mapOf(stored[one]), name))),
  checksUnknowns: true,
  timeoutMinutes: 60,
  lagSeconds: 2,
  api: () => require("./calls").calls,
});
export type InventoryContent = InstanceType<typeof InventoryContent>;
export type InventoryContentArgs = ConstructorParameters<typeof InventoryContent>[1];
