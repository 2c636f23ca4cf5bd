// A model of Pulumi's engine, after pkg/resource/deploy at release 3.219.
import pLimit from "p-limit";
import type { Command } from "./command";
import { Deployment, demandKnown } from "./deployment";
import { refresh } from "./refresh";
import { Registry } from "./registry";
import { runProgram } from "./runtime";

const PARALLEL = 8;

export type Operation = "up" | "preview" | "refresh" | "destroy";

/** Runs one command. Its errors, and the state that it leaves, are in `command`. */
export async function execute(command: Command, operation: Operation, program: () => unknown): Promise<void> {
  const { options, snapshot, errors } = command;
  const registry = new Registry(command);
  const workers = pLimit(options.parallel ?? PARALLEL);
  const oldUrns = (): string[] => snapshot.base.map(({ urn }) => urn);

  if (operation === "refresh" || options.refresh) {
    if (snapshot.base.length > 0) demandKnown(command, options.target, oldUrns());
    if (errors.length === 0) await refresh(command, registry, workers);
  }
  if (errors.length === 0) demandKnown(command, options.replace, oldUrns());
  if (errors.length === 0 && operation !== "refresh") {
    command.ops = {};
    const deployment = new Deployment(command, registry, workers);
    if (operation !== "destroy") await runProgram(deployment, program);
    await deployment.finish();
  }
  snapshot.isWritten ||= !command.isKilled();

  // The engine does this to itself when `--target` renames a resource and leaves out one that depends on it.
  const urns = (snapshot.checkpoint() ?? []).flatMap((resource) => (resource.delete ? [] : resource.urn));
  if (new Set(urns).size < urns.length) command.report("snapshot integrity failure: a URN is in the state twice.");
}
