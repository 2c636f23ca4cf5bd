import type { EngineEvent, OpType } from "@pulumi/pulumi/automation";
import { isChange, nameOf } from "../cli/check/events";

export { nameOf };

/** What the engine did, or planned to do, to one resource. */
export interface Step {
  op: OpType;
  name: string;
}

export interface Diagnostic {
  /** Absent for a message that belongs to no resource. */
  urn?: string;
  severity: string;
  message: string;
}

/** The events of one command, and the parts of them that callers ask about. */
export interface Events {
  events: EngineEvent[];
  /** In the order they began, without the stack and providers. The op of `pulumi refresh` is what it found. */
  steps: Step[];
  /** The steps that `--expect-no-changes` would count. */
  changes: Step[];
  diagnostics: Diagnostic[];
}

/** Whether a type token is one of the program's resources, and not the stack or a provider. */
export function isUserResource(type: string): boolean {
  return type !== "pulumi:pulumi:Stack" && !type.startsWith("pulumi:providers:");
}

/** Reads the text of an `--event-log`. */
export function parseEvents(log: string): Events {
  // What follows the last line break is nothing, or half an event cut off by a kill.
  const lines = log.split("\n").slice(0, -1);
  const events = lines.map((line) => JSON.parse(line) as EngineEvent);
  const steps = stepsOf(events);
  const diagnostics = events.flatMap(({ diagnosticEvent: event }) =>
    event && !event.ephemeral ? [{ urn: event.urn, severity: event.severity, message: event.message }] : [],
  );
  return { events, steps, changes: steps.filter((step) => isChange(step.op)), diagnostics };
}

function stepsOf(events: EngineEvent[]): Step[] {
  const steps: Step[] = [];
  const refreshing = new Map<string, Step>();
  for (const { resourcePreEvent, resOutputsEvent } of events) {
    const begun = resourcePreEvent?.metadata;
    if (begun && isUserResource(begun.type)) {
      const step = { op: begun.op, name: nameOf(begun.urn) };
      steps.push(step);
      if (begun.op === "refresh") refreshing.set(begun.urn, step);
    }
    const ended = resOutputsEvent?.metadata;
    const refresh = ended && refreshing.get(ended.urn);
    if (refresh) {
      refresh.op = ended.op;
      refreshing.delete(ended.urn);
    }
  }
  return steps;
}
