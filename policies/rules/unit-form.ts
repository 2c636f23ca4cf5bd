import { defineRule, type Rule } from "./rule";

export const unitForm: Rule = defineRule({
  name: "unit-form",
  summary: "A number, size, duration or time that the server respells.",
  description:
    "A server may take a value in any unit and answer in one, such as seconds for a duration or UTC for a time. " +
    "The provider then compares the two as text.",
  advice: {
    why: "The server answers in another unit or notation, so it will show as changed again after each update.",
    fix: "Write it as the server does.",
  },
  respells: true,
});
