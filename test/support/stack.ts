import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { getEngine } from "../../engine";
import type { Result } from "../../engine/command";
import { Sandbox, type SandboxOptions } from "../../engine/sandbox";
import { type Deployment, editDeployment, readDeployment, readResources } from "../../engine/state";

export type { Result };

/** For `this.timeout` in a suite that runs the CLI: several commands, on a machine that is busy with others. */
export const ENGINE_TIMEOUT = 180_000;

export interface StackOptions extends SandboxOptions {
  /** Plain stack config, such as `{ "awx:host": sim.url }`. */
  config?: Record<string, string>;
}

/** Spares each command work that no test is about. The quickstart and the benchmarks run without it. */
const FAST_START = {
  NODE_OPTIONS: ["defer-sdk-imports.cjs", "uncoloured-errors.cjs"]
    .map((file) => `--require ${JSON.stringify(join(__dirname, file))}`)
    .join(" "),
  GOGC: "400",
};

type Operations<Args extends unknown[]> = Record<
  "up" | "preview" | "refresh" | "destroy",
  (...args: Args) => Promise<Result>
>;

function operations<Args extends unknown[]>(run: (command: string, ...args: Args) => Promise<Result>) {
  const bound =
    (command: string) =>
    (...args: Args) =>
      run(command, ...args);
  return { up: bound("up"), preview: bound("preview"), refresh: bound("refresh"), destroy: bound("destroy") };
}

/**
 * A stack under the real CLI.
 *
 *     const stack = await createStack({ env: sim.env });
 *     await stack.program(`exports.id = new awx.Inventory("web", { name: "web", organization: "Default" }).id;`);
 *     assert.deepEqual((await stack.ok.up()).changes, [{ op: "create", name: "web" }]);
 *     await stack.assertSettled();
 *     await stack.fails.destroy(/holds 2 hosts/);
 *     await stack.dispose();
 */
export class Stack extends Sandbox {
  /** The operations, asserting success: `stack.ok.up("--refresh")`. */
  readonly ok: Operations<string[]> = operations((command, ...args) => this.runOk([command, ...args]));

  /** The operations, asserting failure with matching output: `stack.fails.preview(/allowReplace/)`. */
  readonly fails: Operations<[RegExp, ...string[]]> = operations((command, expected, ...args) =>
    this.runFails(expected, [command, ...args]),
  );

  /** Sets the program: plain JavaScript that sees `pulumi` and the library's exports, and sets outputs on `exports`. */
  async program(source: string): Promise<void> {
    // The opening shares the first line, so that a stack trace gives the source's own line numbers.
    this.write("index.js", `const pulumi = require("@pulumi/pulumi"); with (require("pulumi-steady")) { ${source}\n}`);
  }

  up(...args: string[]): Promise<Result> {
    return this.run(["up", ...args]);
  }

  preview(...args: string[]): Promise<Result> {
    return this.run(["preview", ...args]);
  }

  refresh(...args: string[]): Promise<Result> {
    return this.run(["refresh", ...args]);
  }

  destroy(...args: string[]): Promise<Result> {
    return this.run(["destroy", ...args]);
  }

  /** Runs a command that has to fail, and for the expected reason. */
  async runFails(expected: RegExp, ...[args, options]: Parameters<Sandbox["run"]>): Promise<Result> {
    const result = await this.run(args, options);
    const command = `pulumi ${args.join(" ")}`;
    assert.ok(!result.ok, `${command} should have failed:\n${result.output}`);
    assert.match(result.output, expected, `${command} failed without saying ${expected}:\n${result.output}`);
    return result;
  }

  /** Asserts that the program, the state and the server agree. */
  assertSettled(...args: string[]): Promise<Result> {
    return this.ok.preview("--refresh", "--expect-no-changes", ...args);
  }

  /** Releases the lock that a killed command left behind. */
  cancel(): Promise<Result> {
    return this.runOk(["cancel", "--yes"]);
  }

  /** The program's resources as stored, without the stack and providers. Secrets stay encrypted. */
  state(): ReturnType<typeof readResources> {
    return readResources(this.stateFile);
  }

  /** The whole stored deployment, with providers and pending operations. */
  deployment(): Deployment {
    return readDeployment(this.stateFile);
  }

  /** The text of every file in the backend, history and backups included, to search for leaks. */
  stateText(): string {
    return readdirSync(this.backend, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
      .join("\n");
  }

  /** Changes the stored deployment in place, for instance into what an older release would have written. */
  editState(edit: (deployment: Deployment) => void): void {
    editDeployment(this.stateFile, edit);
  }

  /** The stack's outputs, with secrets in clear. The CLI is started only when there is one to decrypt. */
  async outputs(): Promise<Record<string, unknown>> {
    const stored = this.deployment().resources.find(({ type }) => type === "pulumi:pulumi:Stack")?.outputs ?? {};
    if (!JSON.stringify(stored).includes('"ciphertext"')) return stored;
    return JSON.parse((await this.runOk(["stack", "output", "--json", "--show-secrets"])).stdout);
  }

  /** Sets stack config; `undefined` removes the key. The CLI is started only to encrypt a secret. */
  async setConfig(key: string, value: string | undefined, { secret = false } = {}): Promise<void> {
    if (secret && value !== undefined) {
      await this.runOk(["config", "set", "--secret", "--", key, value]);
      return;
    }
    const settings = parseDocument(readFileSync(this.configFile, "utf8"));
    const path = ["config", key.includes(":") ? key : `${this.projectName}:${key}`];
    if (value !== undefined) settings.setIn(path, value);
    else if (settings.hasIn(path)) settings.deleteIn(path);
    writeFileSync(this.configFile, settings.toString());
  }
}

export async function createStack({ config = {}, env, ...options }: StackOptions = {}): Promise<Stack> {
  const stack = new Stack(await getEngine(), { ...options, env: { ...FAST_START, ...env } });
  for (const [key, value] of Object.entries(config)) await stack.setConfig(key, value);
  return stack;
}
