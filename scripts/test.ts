// Runs the tests on every core. Arguments go to mocha.
//
// With PULUMI_STEADY_CLI=latest it runs only what can differ on a newer CLI or SDK: the tests that have "@both" in
// their title, or with PULUMI_STEADY_LATEST_TESTS=all every real-CLI test. It fails if that selects none.
//
// With the name of a folder in SUITES as its first argument it runs that folder's tests, which are otherwise left out.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { isSetTo } from "../engine";
import { CHECKOUT } from "../engine/checkout";

const REAL_CLI_TESTS = ["test/engine/**/*.test.ts", "test/support/stack.test.ts"];

/** These need more than Node.js: Pulumi's bridge, for "real" a Vault and moto too, and for "ansible" Python. */
const SUITES = ["ansible", "bridged", "real"];

const TAG = "@both";

const suite = SUITES.find((name) => name === process.argv[2]);

const testsOf = (name: string): string => `test/${name}/**/*.test.ts`;

/** Each job may hold a CLI, a program and a provider, so memory runs out before a big machine's cores do. */
const MAX_JOBS = 8;

function selection(): string[] {
  if (suite) return [testsOf(suite)];
  const ignored = SUITES.flatMap((name) => ["--ignore", testsOf(name)]);
  if (!isSetTo("PULUMI_STEADY_CLI", "latest")) return ["test/**/*.test.ts", ...ignored];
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
const { status } = spawnSync(process.execPath, [...mocha, ...selection(), ...process.argv.slice(suite ? 3 : 2)], {
  cwd: CHECKOUT,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
