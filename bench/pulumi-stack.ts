import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, type Sandbox } from "../engine/sandbox";
import { readResources } from "../engine/state";
import { OPERATIONS, type OperationName } from "./operations";
import { type Program, writeProgram } from "./programs";
import { type Server, startServer } from "./server";
import type { Job, Measurement, Stack } from "./stack";
import { numbered, SYSTEMS, type System } from "./systems";

type Subject = Pick<Job, "system" | "size"> & { contender: Program };

/** Takes away the sandbox's quick start of JavaScript programs. */
export const DEFAULT_SETTINGS = { PULUMI_LANGUAGE_NODEJS_RUN_PATH: undefined };

export class PulumiStack implements Stack {
  private isFull = false;
  private revision = 0;

  private constructor(
    readonly sandbox: Sandbox,
    readonly server: Server,
    private readonly system: System,
    private readonly size: number,
  ) {}

  static async open({ system: name, contender, size }: Subject, latency: number): Promise<PulumiStack> {
    const system: System = SYSTEMS[name];
    const server = await startServer(system.simulator ?? name, latency);
    await system.seed?.(server.simulator, size);
    const sandbox = await createSandbox({ env: server.simulator.env, packages: ["axios", "yaml", "deep-equal"] });
    await writeProgram(contender, system, sandbox, server.simulator);
    const stack = new PulumiStack(sandbox, server, system, size);
    stack.declare(stack.args());
    return stack;
  }

  async fill(): Promise<void> {
    if (this.isFull) return;
    // Writing the state once makes this linear.
    const env = { PULUMI_SKIP_CHECKPOINTS: "true" };
    await this.sandbox.runOk(["up", "--parallel=100"], { env, events: false });
    this.isFull = true;
  }

  async time(operation: OperationName, extra: string[] = []): Promise<Measurement> {
    const { sandbox, size } = this;
    const { command, outcome, title, taskMs } = OPERATIONS[operation];
    if (operation === "update") {
      this.revision++;
      this.declare(this.args());
    }
    const memoryFile = join(sandbox.dir, "memory.log");
    writeFileSync(memoryFile, "");
    const env = {
      ...DEFAULT_SETTINGS,
      NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, "peak-memory.cjs"))}`,
      BENCH_MEMORY_FILE: memoryFile,
    };
    const stateBefore = statSync(sandbox.stateFile).size;
    let output = "";
    const timed = await this.server.time(async () => {
      output = (await sandbox.runOk([...command, ...extra], { env, events: false })).stdout;
    }, taskMs);
    this.isFull = operation !== "destroy";

    // The summary counts the stack's own resource too.
    const expected = outcome === "updated" ? { updated: size, unchanged: 1 } : { [outcome]: size + 1 };
    assert.deepEqual(summaryOf(output), expected, `${title} did not do what it is named for:\n${output.slice(-2000)}`);
    assert.equal(readResources(sandbox.stateFile).length, this.isFull ? size : 0, `${title} left the wrong state`);
    return {
      ...timed,
      memory: Math.max(...readFileSync(memoryFile, "utf8").split("\n").map(Number)) || Number.NaN,
      stateBytes: (this.isFull ? statSync(sandbox.stateFile).size : stateBefore) / size,
    };
  }

  async dispose(): Promise<void> {
    await this.sandbox.dispose();
    await this.server.simulator.close();
  }

  /** Makes the program declare one resource for each of `args`. */
  declare(args: object[]): void {
    this.sandbox.write("args.json", JSON.stringify(args));
  }

  /** The system's own arguments for each resource. */
  args(): object[] {
    return numbered(this.size, (index) => this.system.args(index, this.revision, this.server.simulator));
  }
}

/** The counts under the CLI's "Resources:", such as `{ updated: 5, unchanged: 1 }`. */
function summaryOf(output: string): Record<string, number> {
  const [summary = ""] = output.slice(output.lastIndexOf("Resources:")).split("\n\n");
  const counts = [...summary.matchAll(/(\d+) ((?:to )?[a-z]+)/g)].filter(([, , what]) => !what?.startsWith("change"));
  return Object.fromEntries(counts.map(([, count, what]) => [what, Number(count)]));
}
