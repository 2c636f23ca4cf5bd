const lastInLine = new Map<string, Promise<unknown>>();

/**
 * Runs `work` once all earlier work of this process under the same key has ended.
 * @param queued called if it has to wait
 */
export async function inTurn<T>(key: string, work: () => Promise<T>, queued?: () => void): Promise<T> {
  const ahead = lastInLine.get(key);
  if (ahead) queued?.();
  const mine = ahead ? ahead.then(work, work) : work();
  lastInLine.set(key, mine);
  try {
    return await mine;
  } finally {
    if (lastInLine.get(key) === mine) lastInLine.delete(key);
  }
}
