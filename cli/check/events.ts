import type { OpType } from "@pulumi/pulumi/automation";

const QUIET_OPS: string[] = ["same", "refresh", "read", "read-replacement", "discard", "discard-replaced"];

/** Whether `--expect-no-changes` would count a step of this kind. */
export const isChange = (op: OpType | string): boolean => !QUIET_OPS.includes(op);

/** The name that the program gave to the resource with this URN. */
export function nameOf(urn: string): string {
  return urn.split("::").slice(3).join("::");
}
