import type { Measurement } from "./measure";
import type { Contender } from "./system";

export interface Row extends Measurement {
  system: string;
  operation: string;
  size: number;
  contender: Contender;
}

const whole = (value: number): string => Math.round(value).toLocaleString("en-US");
const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;

const COLUMNS: Record<string, (row: Row, ratio: (key: keyof Measurement, to: Contender) => string) => string> = {
  System: (row) => row.system,
  Operation: (row) => row.operation,
  Resources: (row) => whole(row.size),
  Provider: (row) => row.contender,
  Time: (row) => `${row.seconds.toFixed(1)} s`,
  Requests: (row) => whole(row.requests),
  "Peak memory": (row) => `${whole(row.memory / 1e6)} MB`,
  "State each": (row) => `${whole(row.stateBytes)} B`,
  "Time / floor": (_, ratio) => ratio("seconds", "floor"),
  "Time / plain": (_, ratio) => ratio("seconds", "plain"),
  "State / plain": (_, ratio) => ratio("stateBytes", "plain"),
};

/** A Markdown table with the contenders of one scenario side by side. Ratios come from these rows alone. */
export function report(rows: Row[]): string {
  const scenarios = new Map<string, Row[]>();
  for (const row of rows) {
    const key = JSON.stringify([row.system, row.operation, row.size]);
    scenarios.set(key, [...(scenarios.get(key) ?? []), row]);
  }
  const body = [...scenarios.values()].flatMap((rivals) => rivals.map((row) => line(cellsOf(row, rivals))));
  const titles = Object.keys(COLUMNS);
  return [line(titles), line(titles.map(() => "---")), ...body].join("\n");
}

function cellsOf(row: Row, rivals: Row[]): string[] {
  const ratio = (key: keyof Measurement, to: Contender): string => {
    const rival = rivals.find(({ contender }) => contender === to);
    return rival ? (row[key] / rival[key]).toFixed(2) : "";
  };
  return Object.values(COLUMNS).map((cell) => cell(row, ratio));
}
