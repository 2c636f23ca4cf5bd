import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../../engine/checkout";

/** Runs the built `pulumi-steady` in a stack's folder. With `--json`, `report` is what it printed. */
export function steady(stack, ...args) {
  return new Promise((resolve) => {
    const options = { cwd: stack.dir, env: stack.env, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [join(CHECKOUT, "dist/cli/main.js"), ...args], options, (error, stdout, stderr) => {
      const report = args.includes("--json") && stdout ? JSON.parse(stdout) : undefined;
      resolve({ code: Number(error?.code ?? 0), stdout, output: stderr + stdout, report });
    });
  });
}

export function lockText(stack) {
  const path = join(stack.dir, "steady.lock.json");
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

export const entriesOf = (stack, name = "dev") => JSON.parse(lockText(stack) ?? "{}").stacks?.[name] ?? [];

/** The names, sorted, each once. */
export const namesOf = (items) => [...new Set(items.map((each) => each.resource ?? each.name))].sort();
