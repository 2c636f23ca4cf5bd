import { SteadyError } from "../../../kit";
import type { Policy } from "../client/lookups";
import type { VmArgs } from "./fields";

export type Size = Pick<VmArgs, "cpus" | "cpuCores" | "memory">;

/** What the policy fixes at another value than `size` has. */
export function sizeGap({ cpuCount, coresPerSocket, memory }: Policy, size: Size): Size {
  const fixed = Object.entries({ cpus: cpuCount, cpuCores: coresPerSocket, memory });
  return Object.fromEntries(fixed.filter(([field, value]) => value && value !== (size[field as keyof Size] ?? value)));
}

export function assertFits(policy: Policy, args: Size): void {
  for (const [field, value] of Object.entries(sizeGap(policy, args))) {
    throw new SteadyError(
      `${field}: the sizing policy "${policy.name}" fixes it at ${value}. Declare that, or no ${field}.`,
    );
  }
}

/** Whether a running VM can take these sizes. */
export function growsLive(changes: Size, live: Partial<VmArgs>): boolean {
  const grows = (to: number | undefined, from = 0, isHot = false): boolean => to === undefined || (isHot && to > from);
  return (
    changes.cpuCores === undefined &&
    grows(changes.cpus, live.cpus, live.cpuHotAddEnabled) &&
    grows(changes.memory, live.memory, live.memoryHotAddEnabled)
  );
}
