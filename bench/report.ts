import { OPERATIONS } from "./operations";
import { type Job, keyOf, type Measurement, type Row } from "./stack";

const whole = (value: number): string => Math.round(value).toLocaleString("en-US");

export const FORMATS: Record<keyof Measurement, (value: number) => string> = {
  seconds: (value) => `${value.toFixed(2)} s`,
  requests: whole,
  memory: (value) => (Number.isNaN(value) ? "" : `${whole(value / 1e6)} MB`),
  stateBytes: (value) => `${whole(value)} B`,
};

export const printLine = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

export function printHead(titles: string[]): void {
  console.log();
  printLine(titles);
  printLine(titles.map(() => "---"));
}

export const jobCells = ({ system, operation, size }: Job): string[] => [
  system,
  OPERATIONS[operation].title,
  whole(size),
];

/** A Markdown table of measurements, printed a row at a time. */
export class Results {
  private readonly rows = new Map<string, Row>();

  find(job: Job): Row | undefined {
    return this.rows.get(keyOf(job));
  }

  add(row: Row): void {
    if (this.rows.size === 0) {
      printHead([
        "System",
        "Operation",
        "Resources",
        "Provider",
        "Time",
        "Requests",
        "Peak memory",
        "State each",
        "Runs",
        "Time / floor",
      ]);
    }
    this.rows.set(keyOf(row), row);
    const floor = this.find({ ...row, contender: "floor" });
    const figures = Object.entries(FORMATS).map(([key, format]) => format(row[key as keyof Measurement]));
    printLine([
      ...jobCells(row),
      row.contender,
      ...figures,
      String(row.runs),
      floor ? (row.seconds / floor.seconds).toFixed(2) : "",
    ]);
  }
}

const MOST_GROWTH = 12;

/** A Markdown table of times, each beside the time of a tenth of the input. */
export class Growth {
  private readonly times = new Map<string, number>();

  add(what: string, size: number, unit: string, seconds: number, runs: number): void {
    if (this.times.size === 0)
      printHead(["What", "Input", "Time", "Runs", "Cost of ten times the input", `At most ${MOST_GROWTH}x`]);
    this.times.set(`${what} ${size}`, seconds);
    const tenth = this.times.get(`${what} ${size / 10}`);
    const growth = tenth
      ? [`${(seconds / tenth).toFixed(1)}x`, seconds / tenth <= MOST_GROWTH ? "met" : "missed"]
      : ["", ""];
    printLine([what, `${whole(size)} ${unit}`, `${whole(seconds * 1000)} ms`, String(runs), ...growth]);
  }
}
