import { isDeepStrictEqual } from "node:util";
import { UNKNOWN } from "../../../core/values/unknown";
import { isSecret, withSecretKeys } from "../wire";
import type { Provider, Written } from "./plugin";
import type { Resource } from "./resource";
import type { Snapshot } from "./snapshot";

interface Making {
  readonly next: Resource;
  /** The URN that it had until now. */
  readonly alias?: string | undefined;
}

export type Step =
  | (Making & { readonly op: "same" | "update"; readonly old: Resource })
  /** With `replacesOld`, `old` is marked for deletion once `next` exists. */
  | (Making & { readonly op: "create" | "read"; readonly old?: Resource | undefined; readonly replacesOld?: boolean })
  /** A creation that `--target` leaves out. */
  | (Making & { readonly op: "skip"; readonly old?: undefined })
  /** A deletion `ahead` of a replacement leaves the resource in state. */
  | { readonly op: "delete"; readonly old: Resource; readonly next?: undefined; readonly ahead?: boolean }
  /** Drops what was deleted ahead of a replacement that never came. */
  | { readonly op: "forget"; readonly old: Resource; readonly next?: undefined };

export const subjectOf = (step: Step): Resource => step.next ?? step.old;

/** The engine goes on after this one, whatever its options. */
export class Protected extends Error {}

/** Carries a step out and records it. A step that failed half way is recorded before it throws. */
export async function apply(
  step: Step,
  provider: Provider | undefined,
  snapshot: Snapshot,
  preview: boolean,
): Promise<void> {
  if (step.op === "skip") return;
  snapshot.isWritten ||= step.op !== "same";
  if (step.op === "forget") return snapshot.drop(step.old);
  if (step.op === "delete") {
    const { old, ahead } = step;
    if (old.protect && !ahead && !old.delete)
      throw new Protected(`resource "${old.urn}" cannot be deleted because it is protected.`);
    if (!preview && !old.external && !old.retainOnDelete) await provider?.delete(old);
    if (ahead) old.pendingReplacement = true;
    if (!old.pendingReplacement) snapshot.drop(old);
    return;
  }

  const { old, next } = step;
  // The id of a resource whose update fails is known to its dependents all the same.
  if (step.op === "update") next.id = step.old.id;
  const { id, outputs, initErrors } = await outcomeOf(step, provider);
  const whollySecret = Object.keys(next.inputs).filter((key) => isSecret(next.inputs[key]));
  next.id = id;
  next.outputs = withSecretKeys(outputs, [...next.additionalSecretOutputs, ...whollySecret]);
  if (initErrors) next.initErrors = initErrors;
  if (initErrors && step.op === "update") next.inputs = step.old.inputs;

  snapshot.add(next, step.alias);
  if (old && "replacesOld" in step && step.replacesOld) old.delete = true;
  if (old && (step.op !== "create" || old.pendingReplacement)) snapshot.drop(old);
  snapshot.isWritten ||= !isDeepStrictEqual(old, next);
  if (initErrors) throw new Error(initErrors.join("\n"));
}

async function outcomeOf(step: Step & Making, provider: Provider | undefined): Promise<Written> {
  const { op, old, next } = step;
  if (op === "same") return { id: old.id, outputs: old.outputs };
  if (!provider || (op === "read" && next.id === UNKNOWN)) return { id: next.id, outputs: {} };
  if (op === "update") return provider.update(old, next);
  if (op === "create") return provider.create(next);
  const found = await provider.read({ ...next, outputs: next.inputs });
  if (!found) throw new Error(`resource '${next.id}' does not exist`);
  return found;
}
