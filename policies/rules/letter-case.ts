import { defineRule, type Rule } from "./rule";

export const letterCase: Rule = defineRule({
  name: "letter-case",
  summary: "A value in a letter case that the server does not keep.",
  description:
    "Some servers fold a name, a hash or a keyword to one case, and the provider then compares the two spellings " +
    "as exact text. Only fields that are known to be folded are judged: paths, passwords and most tag values keep" +
    " their case.",
  advice: {
    why: "The server changes the letter case of this value, so it will show as changed again after each update.",
    fix: "Write it as the server does.",
  },
  respells: true,
});
