import { defineRule, type Rule } from "./rule";

export const controllerOwned: Rule = defineRule({
  name: "controller-owned",
  summary: "A field that an autoscaler or another controller also writes.",
  description:
    "The controller changes the field between runs, and each run sets it back. That is a diff that never ends, " +
    "and it undoes the controller's work.",
  advice: {
    why: "A controller also writes this field, and each run will set it back.",
    fix: "Leave the input out, or list the path in ignoreChanges.",
  },
});
