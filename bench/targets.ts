import type { OperationName } from "./operations";
import { FORMATS, jobCells, printHead, printLine, type Results } from "./report";
import { applies, type Contender, type Job, type Measurement, type Row } from "./stack";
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
const NO_SLOWER = times("seconds", 1, "no slower");
const within = (percent: number): Goal => ({
  text: `within ${percent}%`,
  figure: "seconds",
  judge: (ours, theirs) => [`${(ours / theirs).toFixed(2)} of it`, ours <= theirs * (1 + percent / 100)],
});
const NEAR_IN_MEMORY: Goal = {
  text: "memory within 100 MB",
  figure: "memory",
  judge: (ours, theirs) => [`${ours < theirs ? "" : "+"}${FORMATS.memory(ours - theirs)}`, ours - theirs <= 100e6],
};

function target(contender: Contender, system: SystemName, operation: OperationName, size: number, goal: Goal): Target {
  return { contender, system, operation, size, goal, once: goal.figure !== "seconds" };
}

/** The vendors' providers come first, as they are what a Pulumi user would otherwise take. */
export const TARGETS: Target[] = [
  target("bridged", "oci", "up", 100, faster(2.2)),
  target("bridged", "oci", "preview-refresh", 100, faster(2.5)),
  target("bridged", "vcd-standalone", "up", 100, faster(5)),
  target("bridged", "vcd-standalone", "preview-refresh", 100, faster(3)),
  target("plain", "awx", "refresh", 1000, faster(3)),
  target("plain", "awx", "refresh", 1000, times("requests", 25, "1/25 of the requests")),
  target("plain", "awx", "preview-refresh", 1000, faster(2)),
  target("plain", "awx", "refresh", 1000, times("stateBytes", 3, "a third of the state")),
  target("plain", "awx", "up", 500, faster(2.5)),
  target("plain", "awx", "update", 500, faster(2)),
  target("plain", "awx", "destroy", 500, faster(2)),
  target("bridged", "oci", "up-slow", 8, NO_SLOWER),
  target("bridged", "vcd-standalone", "up-slow", 8, NO_SLOWER),
  ...SYSTEM_NAMES.flatMap((system) => [
    target("floor", system, "preview", 1, within(15)),
    target("floor", system, "preview", 1000, within(15)),
    target("floor", system, "up", 100, within(30)),
    target("floor", system, "preview", 1000, NEAR_IN_MEMORY),
    target("floor", system, "refresh", 1000, NEAR_IN_MEMORY),
  ]),
  ...[100, 500].flatMap((size) => [
    target("terraform", "oci", "up", size, faster(2)),
    target("terraform", "oci", "preview-refresh", size, faster(2)),
  ]),
].filter(applies);

/** This library's measurement, the rival's and, where it has one, the floor's. */
export const jobsOf = (target: Target): Job[] =>
  (["steady", target.contender, "floor"] as const).map((contender) => ({ ...target, contender })).filter(applies);

export function printTargets(targets: Target[], results: Results): void {
  const figures = ["Ours", "Theirs", "Ratio", "Floor", "Result", "Requests, ours and theirs", "Runs"];
  printHead(["Against", "System", "Operation", "Resources", "Target", ...figures]);
  for (const target of targets) {
    const { text, figure, judge } = target.goal;
    const [ours, theirs, floor] = jobsOf(target).map((job) => results.find(job));
    const show = (row: Row | undefined, key = figure): string => (row ? FORMATS[key](row[key]) : "");
    const [ratio, isMet] = judge(ours?.[figure] ?? Number.NaN, theirs?.[figure] ?? Number.NaN);
    const verdict =
      ours && theirs && !Number.isNaN(ours[figure] + theirs[figure])
        ? [
            ratio,
            show(floor),
            isMet ? "met" : "**missed**",
            `${show(ours, "requests")} and ${show(theirs, "requests")}`,
            String(Math.min(ours.runs, theirs.runs)),
          ]
        : ["", show(floor), "not measured", "", ""];
    printLine([target.contender, ...jobCells(target), text, show(ours), show(theirs), ...verdict]);
  }
}
