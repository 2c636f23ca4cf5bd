/** Shorter commands are noisy, and cheap to repeat. */
export const REPEATED_UNDER_SECONDS = 5;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export function isEnough(seconds: number[], runs: number, repeatUnder = REPEATED_UNDER_SECONDS): boolean {
  return seconds.length >= runs || median(seconds) >= repeatUnder;
}
