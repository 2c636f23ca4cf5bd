import { readFileSync } from "node:fs";
import { exportLine } from "../../core/values/shell";
import { simulators } from "../../simulators";
import {
  checkDialects,
  dialectNames,
  openSeed,
  Scratch,
  type Simulator,
  type SimulatorDefinition,
  type SimulatorOptions,
  startSimulator,
} from "../../simulators/harness";

/** Serves until the process is interrupted or terminated. */
export async function simulate(systems: readonly string[], options: SimulatorOptions): Promise<void> {
  const definitions = [...new Set(systems.map(definitionOf))];
  const dialects = dialectNames(options.dialect);
  checkDialects(dialects, definitions);
  const sections =
    options.seed === undefined
      ? undefined
      : openSeed(
          options.seed,
          definitions.map(({ system }) => system),
        );

  const stopped = new Promise((stop) => process.on("SIGINT", stop).on("SIGTERM", stop));
  const running: Simulator[] = [];
  const scratch = new Scratch();
  try {
    for (const [position, definition] of definitions.entries()) {
      const port = options.port ? options.port + position : 0;
      const dialect = dialects.filter((name) => Object.hasOwn(definition.dialects, name));
      const seed = sections?.has(definition.system) ? options.seed : undefined;
      running.push(await start(definition, { ...options, port, dialect, seed }));
    }
    const lines = Object.entries(jointEnv(running, scratch)).map(([name, value]) => exportLine(name, value));
    process.stdout.write(`${lines.join("\n")}\n# ready\n`);
    await stopped;
  } finally {
    await Promise.all(running.map((simulator) => simulator.close()));
    scratch.remove();
  }
}

function definitionOf(system: string): SimulatorDefinition {
  const definition = Object.entries(simulators).find(([name]) => name === system.toLowerCase())?.[1];
  if (definition) return definition;
  throw new Error(`unknown system ${JSON.stringify(system)}: choose from ${Object.keys(simulators).join(", ")}`);
}

async function start(definition: SimulatorDefinition, options: SimulatorOptions): Promise<Simulator> {
  try {
    return await startSimulator(definition, options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    throw new Error(`port ${options.port} is in use: choose another with --port, or leave it out for a free one`);
  }
}

/** Node reads a single file of extra authorities, so several simulators need theirs in one. */
function jointEnv(running: readonly Simulator[], scratch: Scratch): Record<string, string> {
  const env: Record<string, string> = Object.assign({}, ...running.map((simulator) => simulator.env));
  const authorities = running.flatMap((simulator) => simulator.env.NODE_EXTRA_CA_CERTS ?? []);
  if (authorities.length < 2) return env;
  const bundle = authorities.map((path) => readFileSync(path, "utf8")).join("");
  return { ...env, NODE_EXTRA_CA_CERTS: scratch.write("ca.pem", bundle) };
}
