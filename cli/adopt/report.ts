import { shellWord } from "../shell";
import type { ConfigSecret } from "./program";
import type { Plan } from "./types";
import { printable } from "./values";

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [[title, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

function letGo({ tool, released, described }: Plan): string[] {
  const line = (command: string, address: string): string =>
    described.has(address)
      ? `# ${printable(`${command} for ${address}`)}. Its name holds a secret, so look it up in the state.`
      : `${command} ${shellWord(address)}`;
  if (tool === "terraform") {
    return section(
      "Once they are imported, make Terraform let go, and remove their blocks from its configuration. This deletes nothing:",
      released.map((address) => line("terraform state rm", address)),
    );
  }
  return section(
    [
      "Once they are imported, make the old stack let go. In its program, give each of them { retainOnDelete: true },",
      "run `pulumi up`, and only then remove them. Or remove them from its program and run these there. Neither deletes anything:",
    ].join("\n"),
    // Dependents come last in a state, and must go first.
    released.toReversed().map((urn) => line("pulumi state delete", urn)),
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
      [
        "Set each secret to its whole present value. The command asks for it. For text with line breaks, add `< FILE`,",
        "where the file holds the value and then one more line break, which the command drops:",
      ].join("\n"),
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
