import type { Ending, Step } from "./episode";

const omit = <T extends object>(value: T, key: string): T =>
  Object.fromEntries(Object.entries(value).filter(([name]) => name !== key)) as T;

const without = <T>(items: readonly T[], from: number, count = 1): T[] => items.toSpliced(from, count);

/** Each way to make one step simpler. */
function* simplerSteps(step: Step): Generator<Step> {
  const { changes = [], fault } = step;
  for (const key of Object.keys(step)) if (key !== "op") yield omit(step, key);
  for (const index of [...changes.keys()].reverse()) yield { ...step, changes: without(changes, index) };
  for (const [index, change] of changes.entries()) {
    for (const field of Object.keys(change.values ?? {}).filter((name) => name !== "name"))
      yield { ...step, changes: changes.with(index, { ...change, values: omit(change.values, field) }) };
  }
  for (const key of ["hasty", "moves"]) if (fault && key in fault) yield { ...step, fault: omit(fault, key) };
}

/** Each way to make a story simpler, the boldest first. */
function* simplerStories(story: readonly Step[]): Generator<Step[]> {
  for (let count = story.length >> 1; count >= 1; count >>= 1)
    for (let from = story.length - 1 - count; from >= 0; from -= count) yield without(story, from, count);
  for (const [index, step] of story.entries()) {
    const next = story[index + 1];
    const joined = next && { ...next, changes: [...(step.changes ?? []), ...(next.changes ?? [])] };
    if (joined) yield story.toSpliced(index, 2, joined);
    for (const simpler of simplerSteps(step)) yield story.with(index, simpler);
  }
}

/** A story that breaks the same rule, and from which nothing more can be taken. */
export async function shrink(failure: Ending, replay: (story: Step[]) => Promise<Ending>): Promise<Ending> {
  let best = failure;
  // After a success the search goes on from the same place, and starts over only at the end.
  for (let position = 0, sinceSuccess = 0; ; position++) {
    const candidates = [...simplerStories(best.story)];
    if (sinceSuccess++ >= candidates.length) return best;
    position %= candidates.length;
    const ending = await replay(candidates[position]);
    if (ending.violation?.rule !== failure.violation.rule) continue;
    best = ending;
    sinceSuccess = 0;
    position--;
  }
}
