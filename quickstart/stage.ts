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
 * Runs `work` with a fresh simulator and a throw-away project that points at it, and then removes both.
 * @param project the text of `Pulumi.yaml`
 */
export async function onSimulator(
  definition: SimulatorDefinition,
  project: string,
  work: (simulator: Simulator, sandbox: Sandbox) => Promise<void>,
): Promise<void> {
  const sandbox = await createSandbox({ project });
  let simulator: Simulator | undefined;
  const tidy = (): Promise<void> => sandbox.dispose().finally(() => simulator?.close());
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => tidy().finally(() => process.exit(128 + constants.signals[signal])));
  }
  try {
    simulator = await startSimulator(definition);
    Object.assign(sandbox.env, simulator.env);
    console.log(`The ${definition.system} simulator is at ${simulator.url}. The state is kept in a temporary folder.`);
    console.log("Your Pulumi login and your own servers are not touched.");
    await work(simulator, sandbox);
  } finally {
    await tidy();
  }
}
