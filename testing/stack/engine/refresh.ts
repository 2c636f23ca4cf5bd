import { isDeepStrictEqual } from "node:util";
import type { LimitFunction } from "p-limit";
import type { Command } from "./command";
import type { Registry } from "./registry";
import { isInternal, isProvider, nameOf, type Resource } from "./resource";

/** Reads every targeted resource. A failure stops none of the others, and what they found is kept. */
export async function refresh(command: Command, registry: Registry, limit: LimitFunction): Promise<void> {
  async function refreshed(old: Resource): Promise<[Resource | undefined, boolean]> {
    const provider = isProvider(old) || old.pendingReplacement ? undefined : registry.providerOf(old);
    if (!provider) return [old, false];
    const found = await provider.read(old);
    if (!found) return [undefined, true];
    const { initErrors: _, ...next } = { ...old, ...found };
    if (old.external) return [next, !isDeepStrictEqual(old.outputs, next.outputs)];
    const { changes = !isDeepStrictEqual(old.inputs, next.inputs) } = await provider.diff(next, old.inputs);
    return [next, changes];
  }

  const found = await limit.map(command.snapshot.base, async (old) => {
    if (isInternal(old) || !command.isTargeted(old.urn)) return old;
    try {
      const [next, hasChanged] = await refreshed(old);
      if (!old.delete) command.ops[nameOf(old.urn)] = !next ? "delete" : hasChanged ? "update" : "same";
      return next;
    } catch (error) {
      command.report(error, old.urn);
      return old;
    }
  });
  command.snapshot.rebase(found.filter((resource) => resource !== undefined));
}
