import { SteadyError } from "../errors";

export interface Page<T, C> {
  items: T[];
  /** Absent on the last page. An empty page may still have a next one. */
  next?: C;
}

const MOST_PAGES = 100_000;

/** Reads a list to its end. `fetch` is given undefined for the first page. */
export async function collectPages<T, C>(fetch: (cursor: C | undefined) => Promise<Page<T, C>>): Promise<T[]> {
  const pages: T[][] = [];
  const seen = new Set<string>();
  let cursor: C | undefined;
  while (pages.length < MOST_PAGES) {
    const { items, next } = await fetch(cursor);
    pages.push(items);
    if (isLastPage(next)) return pages.flat();
    const key = JSON.stringify(next);
    if (seen.has(key)) {
      throw new SteadyError(`The server's list never ends: page ${pages.length} points to a page already read.`);
    }
    seen.add(key);
    cursor = next;
  }
  throw new SteadyError(`The server's list did not end within ${MOST_PAGES} pages.`);
}

/** Servers say "no more" with null or empty text too, while 0 is a real page number. */
export function isLastPage(next: unknown): boolean {
  return next === undefined || next === null || next === "";
}
