import { execFile } from "node:child_process";
import { join } from "node:path";
import { CHECKOUT } from "../engine/checkout";
import type { Sandbox } from "../engine/sandbox";
import { DEFAULT_SETTINGS } from "./pulumi-stack";

/** Runs the built `pulumi-steady` in a sandbox, and gives its standard output. It fails on another exit code. */
export function runSteady({ dir, env }: Sandbox, args: string[], exitCode = 0): Promise<string> {
  const options = { cwd: dir, env: { ...env, ...DEFAULT_SETTINGS }, maxBuffer: 2 ** 28 };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [join(CHECKOUT, "dist/cli/main.js"), ...args], options, (error, stdout, stderr) => {
      const code = error ? error.code : 0;
      if (code === exitCode) resolve(stdout);
      else reject(new Error(`pulumi-steady ${args[0]} exited with ${code}:\n${(stdout + stderr).slice(-3000)}`));
    });
  });
}
