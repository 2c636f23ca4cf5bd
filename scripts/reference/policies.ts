import { canBlock } from "../../policies/match/standing";
import { rules } from "../../policies/rules";
import { PROVIDERS, tableOf } from "../tables/load";
import { code, prose, table } from "./markdown";

function providerRow(provider: string): Record<string, string> {
  const { rows, sdks } = tableOf(provider);
  const certain = rows.filter(canBlock).length;
  return {
    Provider: provider,
    "Mandatory rows": String(certain),
    "Advisory rows": String(rows.length - certain),
    "Tokens and paths checked against": sdks.map(code).join(", ") || "no SDK",
  };
}

function ruleSection({ name, summary, description, remediate }: (typeof rules)[number]): string {
  const counts = PROVIDERS.flatMap((provider) => {
    const { length } = tableOf(provider).rows.filter(({ cause }) => cause === name);
    return length > 0 ? `${provider} ${length}` : [];
  });
  const facts = [remediate && "It can remediate.", counts.length > 0 && `Rows: ${counts.join(", ")}.`];
  return [`### ${code(name)}`, prose(`${summary} ${description}`), facts.filter(Boolean).join(" ")]
    .filter(Boolean)
    .join("\n\n");
}

export function policyRegions(): Record<string, string> {
  return { rules: rules.map(ruleSection).join("\n\n"), providers: table(PROVIDERS.map(providerRow)) };
}
