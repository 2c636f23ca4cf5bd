import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";

/**
 * Runs a build tool or a package manager, with its output on standard error.
 * @param ifAbsent what to do when it is not installed
 */
export async function runTool(
  command: string,
  args: string[],
  ifAbsent: string,
  options?: SpawnOptions,
): Promise<void> {
  const tool = spawn(command, args, { ...options, stdio: ["ignore", process.stderr, process.stderr] });
  const [code] = await once(tool, "close").catch((error: Error) => {
    throw new Error(`${command} did not start (${error.message}). ${ifAbsent}`);
  });
  if (code !== 0) throw new Error(`${command} ${args[0]} failed for ${args.at(-1)}; its reason is above.`);
}
