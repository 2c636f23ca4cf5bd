import { defineRule, type Rule } from "./rule";

export const setAsList: Rule = defineRule({
  name: "set-as-list",
  summary: "A list that the server reorders, or whose repeats it drops.",
  description:
    "The server holds a set, and the provider compares a list. Lists whose order has a meaning, such as firewall " +
    "rules and arguments, are not judged.",
  advice: {
    why: "The server reorders this list or drops its repeats, so it will show as changed again after each update.",
    fix: "List each member once, in the server's order.",
  },
  respells: true,
});
