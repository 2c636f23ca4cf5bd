import type { EngineEvent } from "@pulumi/pulumi/automation";
import type { Lock } from "../../core/lock/entry";
import { type Change, changesOf } from "./changes";
import { isChange, nameOf } from "./events";
import type { Outcome } from "./pulumi";

export const EXIT_CODES = { clean: 0, error: 1, changes: 2, findings: 3 } as const;

export interface Message {
  /** Absent, like `name`, for a message that belongs to no resource. */
  urn?: string;
  name?: string;
  message: string;
}

export interface Finding extends Message {
  level: "mandatory" | "advisory";
  policy: string;
  pack: string;
}

export interface Report {
  result: keyof typeof EXIT_CODES;
  exitCode: number;
  errors: Message[];
  findings: Finding[];
  changes: Change[];
  /** Warnings, and what providers say on a resource's row, such as drift and restarts. */
  messages: (Message & { severity: string })[];
}

const about = (urn: string | undefined, text: string): Message => ({
  ...(urn && { urn, name: nameOf(urn) }),
  message: text.trim(),
});

const distinct = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

export function findingsOf(events: readonly EngineEvent[]): Finding[] {
  const findings = events
    .flatMap(({ policyEvent }) => policyEvent ?? [])
    .map(
      ({ resourceUrn, message, policyName, policyPackName, enforcementLevel }): Finding => ({
        level: ["mandatory", "remediate"].includes(enforcementLevel) ? "mandatory" : "advisory",
        policy: policyName,
        pack: policyPackName,
        ...about(resourceUrn, message),
      }),
    );
  return distinct(findings).sort((a, b) => b.level.localeCompare(a.level) || (a.urn ?? "").localeCompare(b.urn ?? ""));
}

/** The pack can refuse its own config only by way of a finding. */
const isBadConfig = ({ pack, policy }: Finding): boolean => pack === "pulumi-steady" && policy === "waivers";

/** All that the engine adds when a mandatory finding is the only thing wrong. */
const isClosingWord = ({ message }: Message): boolean => /^(preview|update) failed$/.test(message);

interface ReportOptions {
  allowRespellings?: boolean;
  lock?: Lock;
}

/** A known diff that is no respelling is a setting that is not in force, and a replacement is never harmless. */
const isOnlySpelling = ({ verdict, op, paths }: Change): boolean =>
  verdict !== "real" && op === "update" && paths.every(({ kind }) => kind !== undefined);

export function reportOf({ code, events, stderr }: Outcome, { allowRespellings, lock }: ReportOptions = {}): Report {
  // Debug events hold secrets in clear, so severities are picked, never left out.
  const said = (...severities: string[]): Report["messages"] =>
    distinct(
      events
        .flatMap(({ diagnosticEvent }) => diagnosticEvent ?? [])
        .filter(({ severity, ephemeral }) => !ephemeral && severities.includes(severity))
        .map(({ urn, severity, message }) => ({ severity, ...about(urn, message) })),
    );
  const isOnRow = ({ urn }: Message): boolean => urn !== undefined && !urn.includes("::pulumi:pulumi:Stack::");
  const messages = said("info", "warning").filter((each) => each.severity === "warning" || isOnRow(each));
  const changes = changesOf(events, lock);
  const all = findingsOf(events);
  const findings = all.filter((finding) => !isBadConfig(finding));
  const isRefused = findings.some(({ level }) => level === "mandatory");
  const summary = events.findLast(({ summaryEvent }) => summaryEvent)?.summaryEvent;

  const errors = [...said("error"), ...all.filter(isBadConfig)]
    .filter((each) => !isClosingWord(each))
    .map(({ urn, message }) => about(urn, message));
  const lastWords = stderr.trim().replace(/^error: /, "");
  const failedApart = stderr.split("\n").some((line) => /^error: (?!preview failed\s*$)/.test(line));
  if (errors.length === 0 && (!summary || code === null || (code !== 0 && (!isRefused || failedApart)))) {
    const ending = code === null ? "pulumi was stopped" : `pulumi exited with ${code}`;
    const isTooOld = code === 0 && events.length === 0;
    const reason = lastWords || `The run did not complete: ${ending}.`;
    errors.push({ message: isTooOld ? "Pulumi sent no events. Install Pulumi 3.206 or later." : reason });
  }
  const isCounted = Object.entries(summary?.resourceChanges ?? {}).some(([op, count]) => isChange(op) && count > 0);
  if (errors.length === 0 && isCounted && changes.length === 0) {
    errors.push({ message: "Pulumi counted changes that its events do not show. Run pulumi preview --refresh." });
  }

  // A program that crashes often gives its reason only on its standard error.
  if (errors.length > 0) messages.push(...said("info#err").map((each) => ({ ...each, severity: "stderr" })));

  const hasChanges = changes.some((change) => !allowRespellings || !isOnlySpelling(change));
  const result = errors.length > 0 ? "error" : isRefused ? "findings" : hasChanges ? "changes" : "clean";
  return { result, exitCode: EXIT_CODES[result], errors, findings, changes, messages };
}
