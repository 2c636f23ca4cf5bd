import { clockFindings } from "../general/clock";
import { defineRule, type Rule } from "./rule";

export const volatileInput: Rule = defineRule({
  name: "volatile-input",
  summary: "An input that is taken from the clock.",
  description:
    "A time within minutes of the run, as a date and time or as an epoch count, differs on the next run. So does " +
    "an expiry that is a whole number of hours or days from now. Redeploy triggers are meant to change, and are " +
    "not judged. A random value looks like any other within one run, and is not found.",
  advice: {
    why: "This value is made anew on each run, so the resource will never settle.",
    fix: "Use a fixed value, or list the path in ignoreChanges.",
  },
  generalInStack: clockFindings,
});
