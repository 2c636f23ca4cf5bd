import type { EngineEvent, OpType } from "@pulumi/pulumi/automation";

const QUIET_OPS: string[] = ["same", "refresh", "read", "read-replacement", "discard", "discard-replaced"];

/** Whether `--expect-no-changes` would count a step of this kind. */
export const isChange = (op: OpType | string): boolean => !QUIET_OPS.includes(op);

/** The name that the program gave to the resource with this URN. */
export function nameOf(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

/** Reads the text of an `--event-log`. */
export function readEvents(log: string): EngineEvent[] {
  // What follows the last line break is nothing, or half an event cut off by a kill.
  const lines = log.split("\n").slice(0, -1);
  return lines.map((line, index) => {
    try {
      return JSON.parse(line) as EngineEvent;
    } catch {
      // The parser's own message quotes the line, which may hold a secret.
      throw new Error(`Line ${index + 1} of Pulumi's event log is not JSON.`);
    }
  });
}
