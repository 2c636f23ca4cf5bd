import { defineRule, type Rule } from "./rule";

export const textFraming: Rule = defineRule({
  name: "text-framing",
  summary: "Text whose line ends, outer white space or quoting the server changes.",
  description:
    "Keys, certificates and scripts are often read from files. A server may add or drop the final newline, change" +
    " the line ends, or drop the comment of an SSH key.",
  advice: {
    why: "The server changes the framing of this text, so it will show as changed again after each update.",
    fix: "Write it as the server does.",
  },
  respells: true,
});
