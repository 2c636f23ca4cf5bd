import { defineRule, type Rule } from "./rule";

export const serializedDocument: Rule = defineRule({
  name: "serialized-document",
  summary: "JSON or YAML in a string that the server rewrites.",
  description:
    "The server parses the document and prints it again with its own spacing, key order or defaults. The provider" +
    " compares the text and not the data.",
  advice: {
    why: "The server rewrites this document, so it will show as changed again after each update.",
    fix: "Write it as the server does.",
  },
  respells: true,
});
