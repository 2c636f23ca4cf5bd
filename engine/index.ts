import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { SemVer } from "semver";
import { cacheEntry, publish } from "./cache";
import { isolatedEnvironment } from "./environment";
import { type GoProgram, goEntry } from "./go-build";
import { buildFromSource, CLIS } from "./source";

/** A Pulumi CLI that is ready to run. */
export interface Engine {
  version: string;
  /** The folder that holds `pulumi` and its plugins. Absent when the one on PATH is used. */
  bin?: string;
}

const say = (message: string): void => console.error(message);

let found: Promise<Engine> | undefined;

/**
 * Gets a Pulumi CLI: the one on PATH if it is new enough, else the official release, else a build from Go modules.
 * `PULUMI_STEADY_ENGINE=source` goes straight to the build, and `PULUMI_STEADY_CLI=latest` asks for the newer CLI.
 */
export function getEngine(): Promise<Engine> {
  found ??= findEngine();
  return found;
}

async function findEngine(): Promise<Engine> {
  const cli = isSetTo("PULUMI_STEADY_CLI", "latest") ? CLIS.latest : CLIS.default;
  if (isSetTo("PULUMI_STEADY_ENGINE", "source")) return fromSource(cli);
  return (await fromPath(cli)) ?? (await fromRelease(cli)) ?? fromSource(cli);
}

/** Whether a variable holds its one meaningful value. Anything else is a slip that must not pass for the default. */
export function isSetTo(name: string, value: string): boolean {
  const given = process.env[name]?.trim().toLowerCase();
  if (given && given !== value) throw new Error(`${name} must be "${value}" or unset.`);
  return given === value;
}

async function fromPath(cli: GoProgram): Promise<Engine | undefined> {
  // Asked in isolation, both to keep it out of the user's home and to learn whether it works there.
  const home = await mkdtemp(join(tmpdir(), "pulumi-steady-"));
  try {
    const { stdout } = await promisify(execFile)("pulumi", ["version"], { env: isolatedEnvironment(home) });
    const version = new SemVer(stdout.trim());
    if (version.compare(cli.version) >= 0) return { version: version.version };
    say(`The pulumi on PATH is ${version.version}, and ${cli.version} or later is needed. It is left as it is.`);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT") say(`The pulumi on PATH did not give its version: ${message}`);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
  return undefined;
}

async function fromRelease(cli: GoProgram): Promise<Engine | undefined> {
  const entry = cacheEntry(`release-${cli.version}`);
  if (existsSync(entry)) return cached(cli, entry);
  // A machine that has had to build should not wait for the download to fail on every run.
  if (existsSync(goEntry(cli))) return undefined;
  say(`Downloading the official release of Pulumi ${cli.version} into ${entry}`);
  try {
    const { PulumiCommand } = require("@pulumi/pulumi/automation") as typeof import("@pulumi/pulumi/automation");
    await publish(entry, async (root) => {
      await PulumiCommand.install({ root, version: new SemVer(cli.version) });
    });
    return cached(cli, entry);
  } catch (error) {
    say(`The download failed: ${(error as Error).message}`);
    return undefined;
  }
}

async function fromSource(cli: GoProgram): Promise<Engine> {
  return cached(cli, await buildFromSource(cli));
}

function cached(cli: GoProgram, entry: string): Engine {
  return { version: cli.version, bin: join(entry, "bin") };
}
