import { dirname, join } from "node:path";
import { parseArgs } from "node:util";

export interface PreviewOptions {
  stack?: string;
  /** `false` runs no pack. */
  policyPack?: string | false;
  policyPackConfig?: string;
}

/** An allow list, since `preview` has flags that write (`--config`, `--save-plan`) or unmask, and gains more. */
const PASSED_ON = {
  target: { type: "string", short: "t", multiple: true },
  "target-dependents": { type: "boolean" },
  exclude: { type: "string", short: "x", multiple: true },
  "exclude-dependents": { type: "boolean" },
  replace: { type: "string", multiple: true },
  "target-replace": { type: "string", multiple: true },
  "config-file": { type: "string" },
  parallel: { type: "string", short: "p" },
  message: { type: "string", short: "m" },
} as const;

function passedOn(args: string[], command: string): string[] {
  const { tokens } = parseArgs({ args, options: PASSED_ON, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind === "option" && Object.hasOwn(PASSED_ON, token.name)) continue;
    const allowed = Object.keys(PASSED_ON).map((name) => `--${name}`);
    const what = token.kind === "option" ? token.rawName : "an argument without a flag";
    throw new Error(`${command} does not pass ${what} to pulumi. It passes only ${allowed.join(", ")}.`);
  }
  // Joined to its flag, a value cannot be read as another flag.
  return Object.entries(parseArgs({ args, options: PASSED_ON }).values).flatMap(([name, values]) =>
    [values].flat().map((value) => `--${name}=${value}`),
  );
}

/** Pulumi reads the pack's flags as comma-separated values. */
const oneItem = (path: string): string => (/[",]/.test(path) ? `"${path.replaceAll('"', '""')}"` : path);

const ownPack = (): string => join(dirname(require.resolve("pulumi-steady/package.json")), "policies");

/** The arguments that choose the stack, the pack and the resources. */
export function stackArguments(options: PreviewOptions, extra: string[], command: string): string[] {
  const { stack, policyPack, policyPackConfig } = options;
  // An unset variable in a CI script must not select another stack or drop the pack.
  const flags = { "--stack": stack, "--policy-pack": policyPack, "--policy-pack-config": policyPackConfig };
  for (const [flag, value] of Object.entries(flags)) if (value === "") throw new Error(`${flag} is empty.`);
  if (policyPack === false && policyPackConfig) {
    throw new Error("--policy-pack-config cannot be used with --no-policy-pack.");
  }
  return [
    ...(stack ? [`--stack=${stack}`] : []),
    ...(policyPack === false ? [] : [`--policy-pack=${oneItem(policyPack ?? ownPack())}`]),
    ...(policyPackConfig ? [`--policy-pack-config=${oneItem(policyPackConfig)}`] : []),
    ...passedOn(extra, command),
  ];
}

export function previewArguments(options: PreviewOptions, extra: string[]): string[] {
  const preview = ["preview", "--refresh", "--run-program", "--non-interactive", "--color=never"];
  return [...preview, ...stackArguments(options, extra, "check")];
}
