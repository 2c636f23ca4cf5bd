import { defineResource, type Rule, same } from "../../../kit";
import { vraSystem } from "../system";
import { type Args, BUILD, fields, outputs } from "./fields";

const rules: Rule<Args>[] = [
  {
    on: ["catalogItem", "blueprint", "blueprintContent"],
    problem: ({ catalogItem, blueprint, blueprintContent }) =>
      [catalogItem, blueprint, blueprintContent].filter((source) => source !== undefined).length !== 1 &&
      "give exactly one of catalogItem, blueprint and blueprintContent",
  },
  ...(["catalogItem", "blueprint"] as const).map(
    (source): Rule<Args> => ({
      on: [`${source}Version`, source],
      problem: (args) => args[`${source}Version`] !== undefined && args[source] === undefined && `needs ${source}`,
    }),
  ),
];

export const Deployment = defineResource({
  system: vraSystem,
  name: "Deployment",
  doc: "A deployment of a catalog item, a blueprint or inline content.",
  fields,
  outputs,
  rules,
  unique: { name: "name" },
  asksForSecrets: true,
  checksNew: (args, stored) => ["project", ...BUILD].some((field) => !same(args[field], stored?.[field])),
  checksUnknowns: true,
  timeoutMinutes: 60,
  api: () => (require("./api") as typeof import("./api")).deploymentApi,
});
