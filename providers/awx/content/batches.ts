// Many requests, a few at a time.
import { type Context, hasStatus } from "../../../kit";
import type { ContentTypes } from "./types";

/** For requests about one object each. */
const AT_ONCE = 16;
/** A bulk call or a page keeps one of the server's workers busy for up to two seconds. */
export const BULK_AT_ONCE = 4;

const PROGRESS_MS = 2000;

export const chunks = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

/** After a failure nothing more is started, and what is under way ends before the failure is thrown. */
export async function inParallel<T>(
  items: readonly T[],
  atOnce: number,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  const failures: unknown[] = [];
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < items.length && failures.length === 0)
      await work(items[next++] as T).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  if (failures.length > 0) throw failures[0];
}

type Progress = Pick<Context<ContentTypes>, "progress">;

/** Returns a function that counts what is done, and now and then shows it on the resource's row. */
export function counter({ progress }: Progress, what: string, total: number): (more: number) => void {
  let [done, due] = [0, total > AT_ONCE ? 0 : performance.now() + PROGRESS_MS];
  return (more) => {
    done += more;
    if (performance.now() < due) return;
    progress(`${what}: ${done} of ${total}`);
    due = performance.now() + PROGRESS_MS;
  };
}

export function oneByOne<T>(
  context: Progress,
  what: string,
  items: readonly T[],
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  const count = counter(context, what, items.length);
  return inParallel(items, AT_ONCE, (item) => work(item).then(() => count(1)));
}

/** An administrator can lower the limit of a bulk call, and few users may read it. A refused batch is halved. */
export function withinLimit<T>(send: (batch: readonly T[]) => Promise<void>): (batch: readonly T[]) => Promise<void> {
  let limit = Number.POSITIVE_INFINITY;
  return async (batch) => {
    for (let rest = batch; rest.length > 0; ) {
      const part = rest.slice(0, limit);
      try {
        await send(part);
        rest = rest.slice(part.length);
      } catch (error) {
        if (!(part.length > 1 && hasStatus(error, 400) && error.reason.includes("BULK_HOST_MAX"))) throw error;
        limit = Math.min(limit, Math.ceil(part.length / 2));
      }
    }
  };
}
