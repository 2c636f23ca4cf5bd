import { defineRule, type Rule } from "./rule";

export const unreturnedField: Rule = defineRule({
  name: "unreturned-field",
  summary: "A field that the server never hands back.",
  description:
    "A secret or create-only field is missing or masked when it is read. A provider that stores what it reads " +
    "then finds a difference after each refresh.",
  advice: {
    why: "The server never returns this value, so it will show as changed after each refresh.",
    fix: "List the path in ignoreChanges.",
  },
});
