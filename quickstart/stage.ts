import { constants } from "node:os";
import type { Result } from "../engine/command";
import { createSandbox, type Sandbox } from "../engine/sandbox";
import { type Simulator, type SimulatorDefinition, startSimulator } from "../simulators/harness";

export const GATE = ["preview", "--refresh", "--expect-no-changes"];

export const indent = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, "    ");

/** Runs a command in view of the reader. */
export async function show(sandbox: Sandbox, args: string[]): Promise<Result> {
  console.log(`\n  $ pulumi ${args.join(" ")}`);
  const result = await sandbox.run([...args, "--diff", "--suppress-outputs"]);
  // The long names of the resources and their stack would bury the lines that matter.
  console.log(indent(result.output.replace(/^ *\[urn=.*\n/gm, "")));
  return result;
}

/**
 * Runs `work` with fresh simulators and a throw-away project that points at them, and then removes them all.
 * @param project the text of `Pulumi.yaml`
 */
export async function onSimulators(
  definitions: readonly SimulatorDefinition[],
  project: string,
  work: (sandbox: Sandbox, ...simulators: Simulator[]) => Promise<void>,
): Promise<void> {
  const sandbox = await createSandbox({ project });
  const started: Simulator[] = [];
  const tidy = (): Promise<void> => sandbox.dispose().finally(() => Promise.all(started.map((one) => one.close())));
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => tidy().finally(() => process.exit(128 + constants.signals[signal])));
  }
  try {
    for (const definition of definitions) {
      const simulator = await startSimulator(definition);
      started.push(simulator);
      Object.assign(sandbox.env, simulator.env);
      console.log(`The ${definition.system} simulator is at ${simulator.url}.`);
    }
    console.log("The state is kept in a temporary folder. Your Pulumi login and your own servers are not touched.");
    await work(sandbox, ...started);
  } finally {
    await tidy();
  }
}
