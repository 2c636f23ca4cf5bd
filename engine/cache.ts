import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** The folder that holds the user's caches, by the XDG convention. */
export function cacheHome(): string {
  return process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
}

/** Where the program called `name` is kept: outside the checkout, so that a fresh clone reuses it. */
export function cacheEntry(name: string): string {
  return join(cacheHome(), "pulumi-steady", `${name}-${process.platform}-${process.arch}`);
}

/**
 * Makes the folder `entry` appear whole or not at all: `fill` works in a sibling, which is then renamed.
 * When two processes race, the first rename wins and the other uses its result, so there is no lock to go stale.
 */
export async function publish(entry: string, fill: (staging: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(entry), { recursive: true });
  const staging = await mkdtemp(`${entry}.partial-`);
  try {
    await fill(staging);
    await rename(staging, entry);
  } catch (error) {
    if (!existsSync(entry)) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** A few characters that change with any of these texts, so that an edit never meets an old entry. */
export const digest = (...texts: string[]): string =>
  createHash("sha256").update(JSON.stringify(texts)).digest("hex").slice(0, 8);
