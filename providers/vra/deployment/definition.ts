import { defineResource, type Rule } from "../../../kit";
import { vraSystem } from "../system";
import { type DeploymentArgs, fields, outputs } from "./fields";

const rules: Rule<DeploymentArgs>[] = [
  {
    on: ["catalogItem", "blueprint", "blueprintContent"],
    problem: ({ catalogItem, blueprint, blueprintContent }) =>
      [catalogItem, blueprint, blueprintContent].filter((source) => source !== undefined).length !== 1 &&
      "give exactly one of catalogItem, blueprint and blueprintContent",
  },
  ...(["catalogItem", "blueprint"] as const).map(
    (source): Rule<DeploymentArgs> => ({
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
  timeoutMinutes: 60,
  api: () => (require("./api") as typeof import("./api")).deploymentApi,
});
