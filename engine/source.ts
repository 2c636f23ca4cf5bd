import { existsSync, readFileSync } from "node:fs";
import { link, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shellWord } from "../core/values/shell";
import { cacheEntry, digest, publish } from "./cache";
import { type GoProgram, goExecutable } from "./go-build";

const CLI = {
  name: "pulumi",
  package: "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi",
  versionVariable: "github.com/pulumi/pulumi/sdk/v3/go/common/version.Version",
};

/** The CLIs that the tests run on. The first starts a policy pack itself, and the second asks the language host. */
export const CLIS = {
  default: { ...CLI, module: "cli", version: "3.219.0" },
  latest: { ...CLI, module: "cli-latest", version: "3.277.0" },
} satisfies Record<string, GoProgram>;

/** The scripts that lie beside the CLI, by name. The language host runs from the checkout, so an edit applies at once. */
function launchers(): Record<string, string> {
  const read = (...path: string[]): string => readFileSync(join(...path), "utf8");
  const sdk = join(require.resolve("@pulumi/pulumi/package.json"), "..");
  return {
    "pulumi-language-nodejs": `#!/bin/sh\nexec node ${shellWord(join(__dirname, "language-host.cjs"))} "$@"\n`,
    "pulumi-resource-pulumi-nodejs": read(sdk, "pulumi-resource-pulumi-nodejs"),
    "pulumi-analyzer-policy": read(__dirname, "launchers", "pulumi-analyzer-policy"),
  };
}

/** Builds the CLI once, and gives a folder whose `bin` holds it with its plugins, as a release lays them out. */
export async function buildFromSource(cli: GoProgram): Promise<string> {
  const executable = await goExecutable(
    cli,
    "Install Go, or install the Pulumi CLI and leave PULUMI_STEADY_ENGINE unset.",
  );
  const scripts = launchers();
  const entry = cacheEntry(`source-${cli.version}-${digest(executable, ...Object.entries(scripts).flat())}`);
  if (existsSync(entry)) return entry;
  await publish(entry, async (root) => {
    const bin = join(root, "bin");
    await mkdir(bin);
    // A hard link: the CLI follows a symbolic one, and warns of every plugin that is not beside its own file.
    await link(executable, join(bin, cli.name));
    for (const [name, text] of Object.entries(scripts)) await writeFile(join(bin, name), text, { mode: 0o755 });
  });
  return entry;
}
