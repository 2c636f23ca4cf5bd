import { shellWord } from "../shell";
import type { ConfigSecret } from "./program";
import type { Plan } from "./types";
import { printable } from "./values";

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [[title, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

function letGo({ tool, released }: Plan): string[] {
  if (tool === "terraform") {
    return section(
      "Once they are imported, make Terraform let go, and remove their blocks from its configuration. This deletes nothing:",
      released.map((address) => `terraform state rm ${shellWord(address)}`),
    );
  }
  return section(
    [
      "Once they are imported, make the old stack let go. In its program, give each of them { retainOnDelete: true },",
      "run `pulumi up`, and only then remove them. Or remove them from its program and run these there. Neither deletes anything:",
    ].join("\n"),
    // Dependents come last in a state, and must go first.
    released.toReversed().map((urn) => `pulumi state delete ${shellWord(urn)}`),
  );
}

export function reportFor(plan: Plan, secrets: readonly ConfigSecret[], out: string): string {
  const { adopted, leftOut, warnings } = plan;
  const sections = [
    ...section(
      `Wrote ${printable(out)}, which imports:`,
      adopted.flatMap(({ found, definition, notes }) =>
        [`${found.address} as ${definition.token.replace(":", ".")}`, ...notes.map((note) => `  ${note}`)].map(
          printable,
        ),
      ),
    ),
    ...section(
      "Left out:",
      leftOut.map(({ address, reason }) => printable(`${address}: ${reason}`)),
    ),
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...section(
      "Set each secret to its present value. The command asks for it, or reads it from standard input:",
      secrets.flatMap(({ key, address, path, isJson }) => [
        `# ${printable(`${path} of ${address}`)}${isJson ? ", as JSON" : ""}`,
        `pulumi config set --secret ${key}`,
      ]),
    ),
    ...(adopted.length > 0 ? ["Run `pulumi up`. Pulumi shows each import as a create, though no object is made."] : []),
    ...letGo(plan),
  ];
  return sections.map((text) => `${text}\n`).join("\n");
}
