import { defineRule, type Rule } from "./rule";

export const emptyValue: Rule = defineRule({
  name: "empty-value",
  summary: "An empty value that the server trades for an absent one, or the reverse.",
  description:
    "To many servers null, an empty string, an empty list, an empty map and no value at all are the same. Some " +
    "providers tell them apart.",
  advice: {
    why: "The server does not hand an empty value back as it was sent, so it will show as changed again after each update.",
    fix: "Leave the input out, or give it a value.",
  },
});
