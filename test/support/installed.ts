import { execFileSync } from "node:child_process";
import { mkdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../../engine/checkout";
import { dependencies, peerDependencies } from "../../package.json";
import { createStack, type Stack, type StackOptions } from "./stack";

function pack(...options: string[]): string {
  // Some npm versions run `prepare` regardless, which would rebuild dist/ under the other tests.
  const env = { ...process.env, npm_config_script_shell: "true" };
  const args = ["pack", "--ignore-scripts", "--silent", ...options];
  return execFileSync("npm", args, { cwd: CHECKOUT, env, encoding: "utf8" }).trim();
}

/** Packs the checkout's build into `folder`, and gives the tarball's path. */
export const packInto = (folder: string): string => join(folder, pack("--pack-destination", folder));

/** The path of each file that the package ships. */
export function shippedFiles(): string[] {
  const [{ files }]: [{ files: { path: string }[] }] = JSON.parse(pack("--dry-run", "--json"));
  return files.map(({ path }) => path);
}

/** A stack whose `pulumi-steady` is the unpacked tarball, with only the dependencies that it declares. */
export async function createInstalledStack(tarball: string, options: StackOptions = {}): Promise<Stack> {
  const packages = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== "@pulumi/pulumi");
  const stack = await createStack({ ...options, packages });
  const folder = join(stack.dir, "node_modules", "pulumi-steady");
  unlinkSync(folder);
  mkdirSync(folder);
  execFileSync("tar", ["-xzf", tarball, "-C", folder, "--strip-components=1"]);
  return stack;
}
