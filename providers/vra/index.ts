import { defineProvider, defineResource, type Rule, same } from "../../kit";
import { type Args, BUILD, fields, outputs } from "./deployment/fields";
import { vraSystem } from "./system";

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

/** A deployment of a catalog item, a blueprint or inline content. */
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
  api: () => (require("./deployment/api") as typeof import("./deployment/api")).deploymentApi,
});
export type Deployment = InstanceType<typeof Deployment>;
export type DeploymentArgs = ConstructorParameters<typeof Deployment>[1];

/** A server and a login, for resources that should not use the stack's `vra:` config. */
export const Provider = defineProvider(vraSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
