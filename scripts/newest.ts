// Runs another script of this checkout, with its arguments, on Node.js 24, the newest SDK and the newer CLI.
import { spawnSync } from "node:child_process";
import { newestCheckout } from "../engine/newest";

async function main(): Promise<void> {
  const { dir, node, sdkVersion, env } = await newestCheckout();
  console.error(`Using @pulumi/pulumi ${sdkVersion} in ${dir}`);
  // The engine comes first, so that parallel tests do not each build it.
  for (const args of [["scripts/engine.ts"], process.argv.slice(2)]) {
    const { status } = spawnSync(node, ["--require", "tsx/cjs", ...args], { cwd: dir, env, stdio: "inherit" });
    if (status !== 0) process.exit(status ?? 1);
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
