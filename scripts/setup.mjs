// Readies a clone for `npm test`, `npm start` and `npm run bench`: dependencies, the build, the Pulumi engine.
// It runs before anything is installed, so it is plain JavaScript and imports only Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/**
 * Runs a step, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 */
function run(command, args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = command === "npm" && process.platform === "win32";
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", process.stderr, process.stderr], shell });
  if (error) console.error(`${command} did not start: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Whether every package that the lock file requires is installed, in the locked version. */
function isInstalled() {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const packages = readJson("package-lock.json").packages;
  return Object.entries(packages).every(([path, { version, optional }]) => {
    const manifest = `${path}/package.json`;
    if (path === "" || optional) return true;
    // A manifest may put a "v" before its version, which the lock file leaves out.
    return existsSync(manifest) && readJson(manifest).version.replace(/^v/, "") === version;
  });
}

if (!isInstalled()) {
  console.error("Installing dependencies");
  // `npm ci` empties node_modules first, which an install that is only out of date does not deserve.
  const install = existsSync("node_modules") ? ["install", "--no-save"] : ["ci"];
  run("npm", [...install, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
console.error("Building pulumi-steady");
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
run(process.execPath, ["--require", "tsx/cjs", "scripts/engine.ts"]);
