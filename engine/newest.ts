// A copy of this checkout as most users would have it: on Node.js 24, with the newest SDK that the registry serves.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { cacheEntry, digest, publish } from "./cache";
import { CHECKOUT } from "./checkout";
import { condaPackage } from "./conda";
import { runTool } from "./tool";

const NODE = "24";

/** These find the SDK, or are found by it, from where they really lie. So they are installed beside it. */
const COMPANIONS = ["@pulumi/policy", "typescript"];

export interface NewestCheckout {
  readonly dir: string;
  readonly node: string;
  readonly sdkVersion: string;
  /** This process's environment, with that Node.js first on PATH and the newer CLI chosen. */
  readonly env: NodeJS.ProcessEnv;
}

/** The `node_modules` that holds this version of the SDK, installed on first use. */
async function installSdk(version: string, env: NodeJS.ProcessEnv): Promise<string> {
  const companions = COMPANIONS.map((name) => `${name}@${require(`${name}/package.json`).version}`);
  const entry = cacheEntry(`sdk-${version}-${digest(...companions)}`);
  if (!existsSync(entry)) {
    await publish(entry, (cwd) => {
      writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true }));
      const flags = ["--ignore-scripts", "--no-audit", "--no-fund"];
      const args = ["install", ...flags, ...companions, `@pulumi/pulumi@${version}`];
      return runTool("npm", args, "It comes with Node.js.", { cwd, env });
    });
  }
  return join(entry, "node_modules");
}

/** Makes the copy anew, from the files and the build that the checkout has now. The checkout itself is left as it is. */
export async function newestCheckout(): Promise<NewestCheckout> {
  const bin = join(await condaPackage("nodejs", NODE), "bin");
  const env = { ...process.env, PATH: [bin, process.env.PATH].join(delimiter), PULUMI_STEADY_CLI: "latest" };
  const sdkVersion = execFileSync("npm", ["view", "@pulumi/pulumi", "version"], { encoding: "utf8" }).trim();
  const installed = await installSdk(sdkVersion, env);

  const dir = cacheEntry(`newest-${digest(CHECKOUT)}`);
  rmSync(dir, { recursive: true, force: true });
  const filter = (path: string): boolean => !["node_modules", ".git"].includes(relative(CHECKOUT, path));
  cpSync(CHECKOUT, dir, { recursive: true, filter });
  mkdirSync(join(dir, "node_modules"));
  for (const name of readdirSync(join(CHECKOUT, "node_modules"))) {
    const from = name === "@pulumi" ? installed : join(CHECKOUT, "node_modules");
    symlinkSync(join(from, name), join(dir, "node_modules", name), "junction");
  }
  return { dir, node: join(bin, "node"), sdkVersion, env };
}
