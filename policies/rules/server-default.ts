import { defineRule, type Rule } from "./rule";

export const serverDefault: Rule = defineRule({
  name: "server-default",
  summary: "A value that the server fills in or overrides.",
  description:
    "The server completes or corrects what it was sent, and the next run tries to undo that. This includes inputs" +
    " that the server alone decides.",
  advice: {
    why: "The server fills in or overrides this value, and each run will try to change it back.",
    fix: "Set the value that the server chooses, or list the path in ignoreChanges.",
  },
});
