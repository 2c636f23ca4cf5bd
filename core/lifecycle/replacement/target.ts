import { shellWord } from "../../values/shell";
import type { Plan } from "../session";

/** Makes the advice `--replace URN` a command that can be run as it is printed. */
export function withTarget(text: string, plan: Plan | undefined): string {
  // Pulumi would read the name as a pattern, which may match other resources.
  if (!plan || plan.urn.includes("*")) return text;
  // It refuses a URN that the state lacks, as it does before a rename is stored, but takes a pattern for that URN.
  const target = plan.aliases?.length ? plan.urn.replace(/^urn/, "*") : plan.urn;
  return text.replaceAll("--replace URN", () => `--replace ${shellWord(target)}`);
}
