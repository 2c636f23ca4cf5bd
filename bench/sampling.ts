import type { Timing } from "./server";

/** Shorter commands are noisy, and cheap to repeat. */
export const REPEATED_UNDER_SECONDS = 5;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export function isEnough(seconds: number[], runs: number, repeatUnder = REPEATED_UNDER_SECONDS): boolean {
  return seconds.length >= runs || median(seconds) >= repeatUnder;
}

export type Timer = () => Promise<Timing>;
export type Sample = Timing & { runs: number };

/** The median of each timer. They take turns, so that a slow spell of the machine meets them all. */
export async function inTurns<const T extends readonly Timer[]>(
  timers: T,
  { runs, repeatUnder }: { runs: number; repeatUnder?: number },
): Promise<{ [K in keyof T]: Sample }> {
  const series = timers.map((timer) => ({ timer, seconds: [] as number[], requests: [] as number[] }));
  for (let due = series; due.length > 0; due = due.filter(({ seconds }) => !isEnough(seconds, runs, repeatUnder))) {
    for (const { timer, seconds, requests } of due) {
      const timing = await timer();
      seconds.push(timing.seconds);
      requests.push(timing.requests);
    }
  }
  return series.map(({ seconds, requests }) => ({
    seconds: median(seconds),
    requests: median(requests),
    runs: seconds.length,
  })) as { [K in keyof T]: Sample };
}
