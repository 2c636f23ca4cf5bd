// What an update did, from its events.
import type { EngineEvent, StepEventMetadata } from "@pulumi/pulumi/automation";
import type { ValueMap } from "../../core/values/value";

const WRITING = ["create", "update", "create-replacement"];

export interface Applied {
  /** The finished step of each resource that the program declared, by URN. A skipped one is a `same`. */
  steps: Map<string, StepEventMetadata>;
  deleted: Set<string>;
}

export const isWrite = (step: StepEventMetadata | undefined): boolean => WRITING.includes(step?.op ?? "");

export function appliedBy(events: readonly EngineEvent[]): Applied {
  const failed = new Set(events.map(({ resOpFailedEvent }) => resOpFailedEvent?.metadata.urn));
  const finished = events
    .flatMap(({ resOutputsEvent: event }) => (event && !event.planning ? event.metadata : []))
    .filter(({ urn }) => !failed.has(urn));
  const declared = finished.filter((step) => isWrite(step) || step.op === "same");
  return {
    steps: new Map(declared.map((step) => [step.urn, step])),
    deleted: new Set(finished.filter(({ op }) => op === "delete").map(({ urn }) => urn)),
  };
}

/** The inputs of each remediated resource before the first remediation and after the last, by URN. */
export function remediations(events: readonly EngineEvent[]): Map<string, { before: ValueMap; after: ValueMap }> {
  // The SDK's types lack this event.
  type Event = { policyRemediationEvent?: { resourceUrn: string; before?: ValueMap; after?: ValueMap } };
  const all = (events as readonly Event[]).flatMap(({ policyRemediationEvent: event }) => event ?? []);
  const first = new Map(all.toReversed().map(({ resourceUrn, before }) => [resourceUrn, before]));
  return new Map(
    all.map(({ resourceUrn, after = {} }) => [resourceUrn, { before: first.get(resourceUrn) ?? {}, after }]),
  );
}

/** The version of each provider that has one, by the reference that its resources carry. */
export function providerVersions({ steps }: Applied): Map<string, string> {
  return new Map(
    [...steps.values()].flatMap(({ type, urn, old, new: next }) => {
      const version = next?.inputs?.version;
      const isVersioned = type.startsWith("pulumi:providers:") && /^v?\d+\.\d/.test(version);
      return isVersioned ? [[`${urn}::${next?.id || old?.id}`, String(version)]] : [];
    }),
  );
}
