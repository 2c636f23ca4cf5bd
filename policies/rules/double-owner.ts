import { defineRule, type Rule } from "./rule";

export const doubleOwner: Rule = defineRule({
  name: "double-owner",
  summary: "Two resources that each write the whole of one thing.",
  description:
    "A bucket has one notification document, and a role binding has one list of members. When two resources write" +
    " it, neither diff is false: each run really undoes the other.",
  advice: {
    why: "Another resource writes the same thing, so each will keep overwriting the other.",
    fix: "Merge them, so that one resource owns it.",
  },
});
