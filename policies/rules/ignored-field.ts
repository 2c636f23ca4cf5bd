import { defineRule, type Rule } from "./rule";

export const ignoredField: Rule = defineRule({
  name: "ignored-field",
  summary: "A setting that has no effect in this mode, or that belongs in another field.",
  description:
    "The server accepts the setting and drops it, or reports it under another name. The program then claims " +
    "something that is not in force, and no run can make it so.",
  advice: {
    why: "The server does not keep this setting here, so it will never take effect.",
    fix: "Remove it, or use the field or mode that it belongs to.",
  },
});
