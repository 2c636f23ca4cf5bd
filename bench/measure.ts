import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, type Sandbox } from "../engine/sandbox";
import type { Simulator } from "../simulators/harness/types";
import type { Operation } from "./operations";
import type { Contender, System } from "./system";

/** One stack on a simulator of its own, and the operations to time on it, in the order of its life. */
export interface Scenario {
  system: System;
  contender: Contender;
  size: number;
  latency: number;
  operations: Operation[];
}

export interface Measurement {
  seconds: number;
  requests: number;
  /** The provider's peak resident size, in bytes. */
  memory: number;
  /** The size of the state file for each resource, while the stack is full. */
  stateBytes: number;
}

const FLOOR = "bench/baselines/floor.cjs";

/** Times each operation of a scenario, and fails if one did not do to every resource what it is named for. */
export async function measure(scenario: Scenario): Promise<Map<Operation, Measurement>> {
  const { system, latency, operations } = scenario;
  const sandbox = await createSandbox({ packages: ["axios", "yaml", "deep-equal"] });
  let simulator: Simulator | undefined;
  try {
    simulator = await system.startSimulator({ latency });
    Object.assign(sandbox.env, simulator.env);
    // Copied, so that the serializer sees the plain provider as the project's own code.
    for (const file of [FLOOR, system.plain]) sandbox.copy(file);
    writeProgram(sandbox, scenario, 0);
    // Writing the state once makes filling the stack linear, when that is not the thing being timed.
    if (operations[0]?.change !== "create") await sandbox.runOk(["up"], { env: { PULUMI_SKIP_CHECKPOINTS: "true" } });

    const measurements = new Map<Operation, Measurement>();
    for (const operation of operations) {
      if (operation.change === "update") writeProgram(sandbox, scenario, 1);
      measurements.set(operation, await time(sandbox, simulator, operation, scenario.size));
    }
    return measurements;
  } finally {
    await sandbox.dispose();
    await simulator?.close();
  }
}

function writeProgram(sandbox: Sandbox, { system, contender, size }: Scenario, revision: number): void {
  const classes: Record<Contender, string> = {
    floor: `require("./${FLOOR}").Resource`,
    plain: `require("./${system.plain}").Resource`,
    steady: `require("pulumi-steady").${system.resource}`,
  };
  sandbox.write("args.json", JSON.stringify(Array.from({ length: size }, (_, index) => system.args(index, revision))));
  sandbox.write(
    "index.js",
    `const Resource = ${classes[contender]};
     require("./args.json").forEach((args, index) => new Resource("resource-" + index, args));`,
  );
}

async function time(sandbox: Sandbox, simulator: Simulator, operation: Operation, size: number): Promise<Measurement> {
  const memoryFile = join(sandbox.dir, "memory.log");
  writeFileSync(memoryFile, "");
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, "peak-memory.cjs"))}`,
    BENCH_MEMORY_FILE: memoryFile,
  };
  const stateBefore = statSync(sandbox.stateFile).size;
  const requestsBefore = simulator.requests().length;

  const start = performance.now();
  const { changes, steps } = await sandbox.runOk(operation.command, { env });
  const seconds = (performance.now() - start) / 1000;

  assert.equal(new Set(steps.map(({ name }) => name)).size, size, `${operation.title} missed resources`);
  const expected = operation.change ? Array(size).fill(operation.change) : [];
  const ops = changes.map(({ op }) => op);
  assert.deepEqual(ops, expected, `${operation.title} made other changes than it is named for`);
  return {
    seconds,
    requests: simulator.requests().length - requestsBefore,
    memory: Math.max(...readFileSync(memoryFile, "utf8").split("\n").map(Number)),
    stateBytes: (operation.change === "delete" ? stateBefore : statSync(sandbox.stateFile).size) / size,
  };
}
