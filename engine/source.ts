import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chmod, copyFile, mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { cacheEntry } from "./cache";

/** A program built from one of the small modules under `engine/go`, whose `go.sum` pins every source file. */
export interface GoProgram {
  module: string;
  package: string;
  version: string;
}

const CLI_PACKAGE = "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi";

/**
 * The CLIs that the tests run on. From 3.221 the language host has to start policy packs, which the one below
 * cannot do, so the default is the last CLI on which every documented command works with it.
 */
export const CLIS = {
  default: { module: "cli", package: CLI_PACKAGE, version: "3.219.0" },
  latest: { module: "cli-latest", package: CLI_PACKAGE, version: "3.277.0" },
} satisfies Record<string, GoProgram>;

/** The last host published inside the SDK's Go module. It only starts the runner, which comes from the npm SDK. */
const LANGUAGE_HOST: GoProgram = {
  module: "language-host",
  package: "github.com/pulumi/pulumi/sdk/v3/nodejs/cmd/pulumi-language-nodejs",
  version: "3.68.0",
};

const LAUNCHERS = [
  join(require.resolve("@pulumi/pulumi/package.json"), "..", "pulumi-resource-pulumi-nodejs"),
  join(__dirname, "launchers", "pulumi-analyzer-policy"),
];

const moduleFolder = (program: GoProgram): string => join(__dirname, "go", program.module);

/** The cache entry of a build, named after all that goes into it, so that an edit never meets an old build. */
export function sourceEntry(cli: GoProgram): string {
  const hash = createHash("sha256");
  const modules = [cli, LANGUAGE_HOST].map((program) => join(moduleFolder(program), "go.mod"));
  for (const file of [...modules, ...LAUNCHERS]) hash.update(readFileSync(file));
  return cacheEntry(`source-${cli.version}-${hash.digest("hex").slice(0, 8)}`);
}

/** Builds the CLI and the language host into `root/bin`, as a release lays them out, and adds the launchers. */
export async function buildFromSource(cli: GoProgram, root: string): Promise<void> {
  const bin = join(root, "bin");
  await mkdir(bin);
  for (const program of [cli, LANGUAGE_HOST]) await goBuild(program, bin);
  for (const launcher of LAUNCHERS) {
    const copy = join(bin, basename(launcher));
    await copyFile(launcher, copy);
    await chmod(copy, 0o755);
  }
}

async function goBuild(program: GoProgram, bin: string): Promise<void> {
  const ldflags = `-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=v${program.version}`;
  const go = spawn("go", ["build", "-trimpath", "-buildvcs=false", "-ldflags", ldflags, "-o", bin, program.package], {
    cwd: moduleFolder(program),
    env: { ...process.env, GOWORK: "off" },
    stdio: ["ignore", process.stderr, process.stderr],
  });
  const [code] = await once(go, "close").catch((error: Error) => {
    throw new Error(
      `Building Pulumi needs Go, which did not start (${error.message}). Install Go, or install the Pulumi CLI ` +
        "and leave PULUMI_STEADY_ENGINE unset.",
    );
  });
  if (code !== 0) throw new Error(`Go could not build ${program.package} v${program.version}; its reason is above.`);
}
