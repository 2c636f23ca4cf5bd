// Runs the tests on every core. Arguments go to mocha.
//
// With PULUMI_STEADY_CLI=latest it runs only what can differ on a newer CLI or SDK: the tests that have "@both" in
// their title, or with PULUMI_STEADY_LATEST_TESTS=all every real-CLI test. It fails if that selects none.
//
// With "bridged" as its first argument it runs the tests that need Pulumi's bridge, which are otherwise left out.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { isSetTo } from "../engine";
import { CHECKOUT } from "../engine/checkout";

const REAL_CLI_TESTS = ["test/engine/**/*.test.ts", "test/support/stack.test.ts"];

const BRIDGED_TESTS = "test/bridged/**/*.test.ts";

const TAG = "@both";

const isBridged = process.argv[2] === "bridged";

/** Each job may hold a CLI, a program and a provider, so memory runs out before a big machine's cores do. */
const MAX_JOBS = 8;

function selection(): string[] {
  if (isBridged) return [BRIDGED_TESTS];
  if (!isSetTo("PULUMI_STEADY_CLI", "latest")) return ["test/**/*.test.ts", "--ignore", BRIDGED_TESTS];
  if (isSetTo("PULUMI_STEADY_LATEST_TESTS", "all")) return REAL_CLI_TESTS;
  // In parallel, mocha applies `--fail-zero` to each file, so it gets only those that should have such a test.
  const files = readdirSync(join(CHECKOUT, "test"), { recursive: true, encoding: "utf8" })
    .map((file) => join("test", file))
    .filter((file) => file.endsWith(".test.ts") && readFileSync(join(CHECKOUT, file), "utf8").includes(TAG));
  if (files.length === 0) throw new Error(`No test has ${TAG} in its title.`);
  return [...files, "--fgrep", TAG, "--fail-zero"];
}

// Left alone, mocha spares one core, and on two cores runs nothing in parallel.
const jobs = Math.min(availableParallelism(), MAX_JOBS);
const mocha = [require.resolve("mocha/bin/mocha.js"), "--parallel", "--jobs", String(jobs)];
const { status } = spawnSync(process.execPath, [...mocha, ...selection(), ...process.argv.slice(isBridged ? 3 : 2)], {
  cwd: CHECKOUT,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
