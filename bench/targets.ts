import type { OperationName } from "./operations";
import { FORMATS, jobCells, printHead, printLine, type Results } from "./report";
import type { Contender, Job, Measurement } from "./stack";
import { SYSTEM_NAMES, type SystemName } from "./systems";

interface Goal {
  text: string;
  figure: keyof Measurement;
  judge(ours: number, theirs: number): [ratio: string, isMet: boolean];
}

/** `contender` is the one to be held against. */
export type Target = Job & { goal: Goal };

const times = (figure: keyof Measurement, factor: number, text: string): Goal => ({
  text,
  figure,
  judge: (ours, theirs) => [`${(theirs / ours).toFixed(2)}x`, ours * factor <= theirs],
});
const faster = (factor: number): Goal => times("seconds", factor, `${factor}x faster`);
const NEAR_IN_TIME: Goal = {
  text: "within 15%",
  figure: "seconds",
  judge: (ours, theirs) => [`${(ours / theirs).toFixed(2)} of it`, ours <= theirs * 1.15],
};
const NEAR_IN_MEMORY: Goal = {
  text: "memory within 100 MB",
  figure: "memory",
  judge: (ours, theirs) => [`${ours < theirs ? "" : "+"}${FORMATS.memory(ours - theirs)}`, ours - theirs <= 100e6],
};

function target(contender: Contender, system: SystemName, operation: OperationName, size: number, goal: Goal): Target {
  return { contender, system, operation, size, goal, once: goal.figure !== "seconds" };
}

/** Reads come first, as they give the most rows for their time. */
export const TARGETS: Target[] = [
  target("plain", "awx", "refresh", 1000, faster(3)),
  target("plain", "awx", "refresh", 1000, times("requests", 25, "1/25 of the requests")),
  target("plain", "awx", "preview-refresh", 1000, faster(2)),
  target("plain", "awx", "refresh", 1000, times("stateBytes", 3, "a third of the state")),
  ...SYSTEM_NAMES.flatMap((system) => [
    target("floor", system, "preview", 1, NEAR_IN_TIME),
    target("floor", system, "preview", 1000, NEAR_IN_TIME),
    target("floor", system, "preview", 1000, NEAR_IN_MEMORY),
    target("floor", system, "refresh", 1000, NEAR_IN_MEMORY),
  ]),
  ...(["up", "update", "destroy"] as const).map((operation) => target("plain", "awx", operation, 500, faster(2))),
  ...[100, 500].flatMap((size) => [
    target("terraform", "oci", "up", size, faster(2)),
    target("terraform", "oci", "preview-refresh", size, faster(2)),
  ]),
];

/** This library's measurement, the rival's and the floor's. */
export const jobsOf = (target: Target): Job[] =>
  (["steady", target.contender, "floor"] as const).map((contender) => ({ ...target, contender }));

export function printTargets(targets: Target[], results: Results): void {
  printHead(["Against", "System", "Operation", "Resources", "Target", "Ours", "Theirs", "Ratio", "Floor", "Result"]);
  for (const target of targets) {
    const { text, figure, judge } = target.goal;
    const [ours = Number.NaN, theirs = Number.NaN, floor = Number.NaN] = jobsOf(target).map(
      (job) => results.find(job)?.[figure],
    );
    const show = (value: number): string => (Number.isNaN(value) ? "" : FORMATS[figure](value));
    const [ratio, isMet] = judge(ours, theirs);
    const verdict = Number.isNaN(ours + theirs)
      ? ["", show(floor), "not measured"]
      : [ratio, show(floor), isMet ? "met" : "missed"];
    printLine([target.contender, ...jobCells(target), text, show(ours), show(theirs), ...verdict]);
  }
}
