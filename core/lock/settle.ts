import { appendFileSync } from "node:fs";
import * as pulumi from "@pulumi/pulumi";
import { type Entry, entryKey, isRespelling } from "./entry";
import { LOCK_VARIABLE, lockPathFrom, readLock, UP_VARIABLE } from "./file";
import { settling } from "./transform";

/**
 * Hands each provider the server's own spelling of the values that `pulumi-steady up` recorded for this stack in
 * `steady.lock.json`. Those diffs end, and any other live value still shows. Call it before the first resource.
 */
export function settle(): void {
  const { [LOCK_VARIABLE]: path, [UP_VARIABLE]: used } = process.env;
  const lock = readLock(path || lockPathFrom(pulumi.getRootDirectory()));
  const stack = pulumi.getStack();
  // A transform costs a call from the engine for every resource. Pulumi's mocks have no engine, and take none.
  if (!lock.stacks.get(stack)?.some(isRespelling) || !pulumi.runtime.hasEngine()) return;
  // The engine's events show only the rewritten inputs, which `up` would take for a corrected program.
  const onUse = (entry: Entry): void => void (used && appendFileSync(used, `${entryKey(entry)}\n`));
  pulumi.runtime.registerResourceTransform(settling(lock, stack, onUse));
}
