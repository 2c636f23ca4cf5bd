import { defineRule, type Rule } from "./rule";

export const inlineAndStandalone: Rule = defineRule({
  name: "inline-and-standalone",
  summary: "A collection that is managed both inline and by separate resources.",
  description:
    "An inline list claims the whole collection, so the parent removes what a separate resource adds, and that " +
    "resource then puts it back.",
  advice: {
    why: "This input claims the whole collection while a separate resource adds to it, so each will keep undoing the other.",
    fix: "Declare all the members inline, or all as separate resources.",
  },
});
