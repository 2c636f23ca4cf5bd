import { LOCK_FILE } from "../../core/lock/file";
import { mappings } from "../adopt/mappings";
import { count, type Document, messageLines, sides } from "../check/render";
import { EXIT_CODES, type Report } from "../check/report";
import type { Obstacle, Reason } from "./explain";
import type { Lesson, Unsettled } from "./learn";

export interface UpReport extends Pick<Report, "result" | "exitCode" | "errors" | "findings"> {
  /** Whether the update ran to its end. */
  applied: boolean;
  unsettled: Unsettled[];
  /** The entries that this run removed from the lock file. */
  dropped: Lesson["dropped"];
  lockFileChanged: boolean;
}

const isRespelled = ({ op, paths }: Unsettled): boolean =>
  op === "update" && paths.length > 0 && paths.every(({ kind }) => kind !== undefined);

export function upReportOf(facts: Partial<UpReport>, { allowRespellings = false } = {}): UpReport {
  const { applied = false, errors = [], findings = [], unsettled = [], dropped = [], lockFileChanged = false } = facts;
  const isRefused = findings.some(({ level }) => level === "mandatory");
  const hasChanges = unsettled.some((each) => !allowRespellings || !isRespelled(each));
  const result = errors.length > 0 ? "error" : isRefused ? "findings" : hasChanges ? "changes" : "clean";
  return { result, exitCode: EXIT_CODES[result], applied, errors, findings, unsettled, dropped, lockFileChanged };
}

const OBSTACLES: Record<Obstacle, string> = {
  "volatile-input": "the program gives another value on each run. Use a fixed one, or list the path in ignoreChanges",
  "follow-on": "it is taken from another resource that did not settle. Settle that one first",
  unknown: "a preview does not know its value",
  secret:
    "it is a secret, or looks like a credential. Declare it as the server holds it, or list the path in ignoreChanges",
  file: "it is an asset, an archive or a reference to a resource",
  "not-written": "this run did not write it, so another resource or someone else has just changed it",
  drift: "it changed after it was written. Run up again",
};

function reasonLine({ path, cause, recorded, declared, live, kind }: Reason): string {
  if (!recorded) return `${path}: not recorded (${cause}): ${OBSTACLES[cause as Obstacle]}.`;
  if (kind) return `${path}: the server respells ${sides(declared, live)} (${cause}, as ${kind})`;
  if (declared !== undefined) return `${path}: ${sides(declared)} was applied, and does not come back (${cause})`;
  return cause === "unreturned-field"
    ? `${path}: the server's replies lack it, so the provider plans to compute it on every run (${cause})`
    : `${path}: the server holds a value that the program leaves out (${cause})`;
}

const WITHOUT_PATHS: Record<string, string> = {
  create: "It would be created again: the refresh did not find it, or its name differs on each run.",
  delete: "It would be deleted: the program does not declare it on each run.",
};

function unsettledLines({ op, name, type, paths }: Unsettled): string[] {
  const fallback =
    WITHOUT_PATHS[op] ?? "No input differs. The provider asks for this itself, or it follows another change.";
  return [`${op} ${name} (${type})`, ...(paths.length > 0 ? paths.map(reasonLine) : [fallback])];
}

function waysOut({ unsettled, findings }: UpReport): string[][] {
  const recorded = unsettled.flatMap(({ paths }) => paths.filter((each) => each.recorded));
  const isRefused = findings.some(({ level, policy }) => level === "mandatory" && policy === "observed-diff");
  if (recorded.length === 0 && !isRefused) return [];
  const settle = [
    'For respellings, call settle() from "pulumi-steady" at the top of the program.',
    'In another language, pass --policy-pack-config a file with { "observed-diff": "remediate" }.',
  ];
  const waiver = '{ "waivers": { "list": [{ "rule": "observed-diff", "resource": "NAME", "reason": "WHY" }] } }';
  const portable = new Set(
    unsettled.flatMap(({ type, paths }) => (mappings.has(type) && paths.some((each) => each.recorded) ? type : [])),
  );
  return [
    ["Correct the value: declare what the server holds. pulumi preview --refresh --diff shows it."],
    ...(isRefused || recorded.some(({ kind }) => kind) ? [settle] : []),
    ...[...portable].map((type) => [
      `Use this package's resource for ${type}. pulumi-steady adopt writes the program.`,
    ]),
    ["Waive the rule and keep the diff.", `Pass --policy-pack-config a file with ${waiver}.`],
  ];
}

function summary({ result, applied, unsettled, dropped, lockFileChanged }: UpReport): string {
  const recorded = unsettled.flatMap(({ paths }) => paths).filter((each) => each.recorded).length;
  const outcomes = {
    error: applied ? "Applied, but the steps after the update failed." : "The update did not complete.",
    findings: "The policy pack refused the program.",
    changes: `Applied, but ${count(unsettled.length, "resource")} did not settle.`,
    clean: unsettled.length > 0 ? "Applied, and settled but for respellings." : "Applied, and settled.",
  };
  const edits = [
    recorded > 0 && `records ${count(recorded, "value")}`,
    dropped.length > 0 && `drops ${count(dropped.length, "value")}`,
  ];
  const news = edits.filter(Boolean).join(" and ");
  return [outcomes[result], news && `${LOCK_FILE} ${news}.`, lockFileChanged && "Commit it."].filter(Boolean).join(" ");
}

/** @param isAlone whether it is read apart from Pulumi's own display, which has the findings */
export function documentOf(report: UpReport, isAlone: boolean): Document {
  const { errors, findings, unsettled } = report;
  return {
    title: "pulumi-steady up",
    summary: summary(report),
    sections: [
      ["Errors", errors.map((each) => messageLines("error", each))],
      ["Policy findings", isAlone ? findings.map((each) => messageLines(`${each.level} ${each.policy}`, each)) : []],
      ["Did not settle", unsettled.map(unsettledLines)],
      ["Ways out", waysOut(report)],
    ],
  };
}
