import { shellWord } from "../../core/values/shell";
import type { ConfigSecret } from "./program";
import type { Found, Omission, Plan } from "./types";
import { printable } from "./values";

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [[title, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

const SHOWN_AS_CREATE = "Pulumi shows each import as a create, though no object is made.";
const IMPORT = `Run \`pulumi up\`. ${SHOWN_AS_CREATE}`;

const aboutSecretName = (what: string, { address }: Found): string =>
  `# ${printable(`${what} ${address}`)}. Its name holds a secret, so look it up in the state.`;

const commandFor = (command: string, found: Found): string =>
  found.hasSecretName ? aboutSecretName(`${command} for`, found) : `${command} ${shellWord(found.address)}`;

function stepsFromTerraform(released: readonly Found[]): string[] {
  const title =
    "Once they are imported, make Terraform let go, and remove their blocks from its configuration. This deletes nothing:";
  return [
    IMPORT,
    ...section(
      title,
      released.map((found) => commandFor("terraform state rm", found)),
    ),
  ];
}

/**
 * The old stack lets go first, since an import is refused while the old provider would delete the object in the same
 * run. The variable that lifts the refusal is printed only once the export shows that nothing would be deleted.
 */
function stepsFromPulumi(released: readonly Found[]): string[] {
  const addresses = new Set(released.map(({ address }) => address));
  const unready = released.filter(({ isRetained, isProtected }) => isProtected || !isRetained);
  const isHeld = ({ isProtected, dependents = [] }: Found): boolean =>
    isProtected || dependents.some((address) => !addresses.has(address));
  if (unready.length === 0) {
    const names = released.flatMap(({ name, hasSecretName }) => (hasSecretName ? [] : name));
    const title = [
      "The old stack retains them all. Remove them from its program, and point what depended on them at the new resources.",
      `Then run this. ${SHOWN_AS_CREATE}`,
    ];
    return section(title.join("\n"), [
      ...released.flatMap((found) =>
        found.hasSecretName ? aboutSecretName("Add to the list the name of", found) : [],
      ),
      `PULUMI_STEADY_RETAINED=${shellWord([...new Set(names)].join(","))} pulumi up`,
    ]);
  }
  if (released.some(isHeld)) {
    const title = [
      "Some are protected, or other resources depend on them, so Pulumi cannot drop them from its state. In the old program,",
      "give each of these { retainOnDelete: true, protect: false } and run `pulumi up`. Then export the stack again, and run",
      "`adopt` with --force for the last step:",
    ];
    return section(
      title.join("\n"),
      unready.map(({ address }) => printable(address)),
    );
  }
  const title =
    "Remove them from the old program, and run these on its stack before any `pulumi up`. This deletes nothing:";
  // Dependents come last in a state, and must go first.
  return [
    ...section(
      title,
      released.toReversed().map((found) => commandFor("pulumi state delete", found)),
    ),
    IMPORT,
  ];
}

const stepsFromServer = (): string[] => [
  [
    "Nothing was written to the server, and neither `pulumi preview` nor the import writes to it.",
    IMPORT,
    "The stack then manages the objects, so `pulumi destroy` deletes them. To end a trial, run `pulumi stack rm --force`.",
  ].join("\n"),
];

const STEPS = { terraform: stepsFromTerraform, pulumi: stepsFromPulumi, server: stepsFromServer };

const linesOf = (omissions: readonly Omission[]): string[] =>
  omissions.map(({ address, reason }) => printable(`${address}: ${reason.replaceAll("\n", " ")}`));

export function reportFor(plan: Plan, secrets: readonly ConfigSecret[], out: string): string {
  const { tool, adopted, leftOut, unread = [], released, warnings } = plan;
  const sections = [
    ...section(
      `Wrote ${printable(out)}, which imports:`,
      adopted.flatMap(({ found, definition, remarks }) =>
        [
          tool === "server" ? found.address : `${found.address} as ${definition.token.replace(":", ".")}`,
          ...remarks.map((remark) => `  ${remark}`),
        ].map(printable),
      ),
    ),
    ...section("Left out:", linesOf(leftOut)),
    ...section("Could not be read:", linesOf(unread)),
    ...(tool === "pulumi" && leftOut.length > 0
      ? ["What is left out must stay in the old program, or Pulumi deletes it."]
      : []),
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
    ...(adopted.length > 0 ? STEPS[tool](released) : []),
  ];
  return sections.map((text) => `${text}\n`).join("\n");
}
