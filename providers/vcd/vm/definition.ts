import { defineResource } from "../../../kit";
import { vcdSystem } from "../system";
import { vmFields, vmOutputs } from "./fields";
import { FIXED_ADDRESSES } from "./network-fields";
import { vmRules } from "./rules";
import { respellSource } from "./source-fields";

export const Vm = defineResource({
  system: vcdSystem,
  name: "Vm",
  doc: "A VM, in a vApp or standalone, made from a template, as a copy, or empty.",
  fields: vmFields,
  outputs: vmOutputs,
  rules: vmRules,
  unique: { name: "name", within: ["vappName", "vdc", "org"] },
  claims: FIXED_ADDRESSES.map((path) => [path]),
  respell: respellSource,
  // Another parent means a replacement, which is checked as a new VM. One that stays may be renamed, or deleted.
  checksNew: (_, stored) => stored === undefined,
  checksUnknowns: true,
  timeoutMinutes: 60,
  api: () => (require("./api") as typeof import("./api")).vmApi,
});
