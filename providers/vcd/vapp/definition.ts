import { defineResource } from "../../../kit";
import { vcdSystem } from "../system";
import { vappFields, vappOutputs, vappRules } from "./fields";

export const Vapp = defineResource({
  system: vcdSystem,
  name: "Vapp",
  doc: "A vApp, which holds VMs and their networks.",
  fields: vappFields,
  outputs: vappOutputs,
  rules: vappRules,
  unique: { name: "name", within: ["vdc", "org"] },
  referencedAs: "vapps",
  api: () => (require("./api") as typeof import("./api")).vappApi,
});
