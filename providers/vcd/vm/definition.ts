import { defineResource } from "../../../kit";
import { vcdSystem } from "../system";
import { PLACE, vmFields, vmOutputs } from "./fields";
import { FIXED_ADDRESSES } from "./network-fields";
import { vmRules } from "./rules";
import { respellSource, SOURCES } from "./source-fields";

export const Vm = defineResource({
  system: vcdSystem,
  name: "Vm",
  doc: "A VM, in a vApp or standalone, made from a template, as a copy, or empty.",
  fields: vmFields,
  outputs: vmOutputs,
  rules: vmRules,
  unique: { name: "name", within: PLACE },
  claims: FIXED_ADDRESSES.map((path) => [path]),
  respell: respellSource,
  checksNew: (args, stored) => [...PLACE, ...SOURCES].some((field) => args[field] !== stored?.[field]),
  checksUnknowns: true,
  timeoutMinutes: 60,
  api: () => (require("./api") as typeof import("./api")).vmApi,
});
