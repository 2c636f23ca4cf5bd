import { ignoreFindings } from "../general/ignores";
import { defineRule, type Rule } from "./rule";

export const ineffectiveIgnore: Rule = defineRule({
  name: "ineffective-ignore",
  summary: "An ignoreChanges entry that names no input.",
  description:
    "Pulumi accepts any path in ignoreChanges and says nothing when it matches no input. An output, or a path in " +
    "Terraform's spelling, ignores nothing, and the diff that it was meant to hide stays.",
  advice: {
    why: "This ignoreChanges entry names no input, so it ignores nothing.",
    fix: "Name the input, or remove the entry.",
  },
  general: ignoreFindings,
});
