import { lock as acquire } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { Lock } from "../../core/lock/entry";
import { readLock } from "../../core/lock/file";
import { formatLock } from "../../core/lock/format";
import type { Lesson } from "./learn";

/** Sets one stack's entries, and tells whether the file changed. It is read afresh, as another stack's `up` may have ended since. */
export async function save(path: string, { stack, entries }: Pick<Lesson, "stack" | "entries">): Promise<boolean> {
  const textAfter = (): string | undefined => {
    const lock = readLock(path);
    const text = formatLock(new Lock(new Map([...lock.stacks, [stack, entries]])));
    return text === formatLock(lock) ? undefined : text;
  };
  if (textAfter() === undefined) return false;
  const release = await acquire(path, { realpath: false, retries: { retries: 30, minTimeout: 20, maxTimeout: 1000 } });
  try {
    const text = textAfter();
    if (text !== undefined) await writeFileAtomic(path, text);
    return true;
  } finally {
    await release();
  }
}
