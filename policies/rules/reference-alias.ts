import { defineRule, type Rule } from "./rule";

export const referenceAlias: Rule = defineRule({
  name: "reference-alias",
  summary: "An alias, short name or placeholder that the server resolves.",
  description:
    "The server accepts several ways to name an object and reports one of them, such as the ARN of a key for its " +
    "alias. Where the field forces a replacement, each run replaces the resource.",
  advice: {
    why: "The server resolves this reference and reports it in another form, so it will show as changed again after each update.",
    fix: "Name the object as the server reports it.",
  },
  respells: true,
});
