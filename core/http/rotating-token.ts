import { realpath } from "node:fs/promises";
import { SteadyError } from "../errors";
import { Deadline, poll } from "./deadline";
import { readSettingFile } from "./endpoint";
import { ifReadable } from "./response";
import { inTurn } from "./turns";

/** A file that holds a refresh token: JSON with the key `refresh_token`, or the token alone. */
export interface TokenFile {
  /** The setting that names the file, for messages. */
  readonly setting: string;
  readonly path: string;
}

export interface Grant {
  readonly accessToken: string;
  /** Replaces the token that was spent. */
  readonly refreshToken?: string;
}

/** A killed process's lock is taken over after this long. */
const STALE_MS = 30_000;
const LOCK_WAIT_MS = 180_000;

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function load({ setting, path }: TokenFile): { token: string; textWith(token: string): string } {
  const text = readSettingFile(setting, path);
  const bare = text.trim();
  if (/^[\w.~+/=-]+$/.test(bare)) return { token: bare, textWith: (token) => `${token}\n` };
  const content = ifReadable(() => JSON.parse(text) as { refresh_token?: unknown } | null);
  const token = content?.refresh_token;
  if (typeof token !== "string" || token.trim() === "") {
    throw new SteadyError(`${setting}: ${path} must hold JSON with a "refresh_token", or the token alone.`);
  }
  return {
    token: token.trim(),
    textWith: (next) => `${JSON.stringify({ ...content, refresh_token: next }, undefined, 2)}\n`,
  };
}

export const readToken = (file: TokenFile): string => load(file).token;

function acquire({ setting, path }: TokenFile): Promise<() => Promise<void>> {
  // By default a lost lock ends the process, and with it the only copy of the new token.
  const attempt = (): Promise<(() => Promise<void>) | undefined> =>
    (require("proper-lockfile") as typeof import("proper-lockfile"))
      .lock(path, { stale: STALE_MS, onCompromised: () => undefined })
      .catch((error: unknown) => {
        if (codeOf(error) === "ELOCKED") return undefined;
        throw new SteadyError(`${setting}: cannot lock ${path} (${codeOf(error)}). Its directory must be writable.`);
      });
  const timedOut = (): string => `${setting}: another process is still holding the lock on ${path}.`;
  return poll(attempt, { deadline: new Deadline(LOCK_WAIT_MS), timedOut });
}

/**
 * Trades a single-use refresh token for an access token, and stores its successor. Processes that share the file
 * take turns, so none sends a spent token. `exchange` must not repeat a request that may have been carried out.
 */
export async function rotateToken(file: TokenFile, exchange: (token: string) => Promise<Grant>): Promise<string> {
  const { setting, path } = file;
  const save = (text: string, consequence: string): Promise<void> =>
    (require("write-file-atomic") as typeof import("write-file-atomic"))(path, text).catch((error: unknown) => {
      throw new SteadyError(`${setting}: cannot write ${path} (${codeOf(error)}). ${consequence}`);
    });
  const target = await realpath(path).catch((error: unknown) => {
    throw new SteadyError(`${setting}: cannot read ${path} (${codeOf(error)}).`);
  });
  return inTurn(target, async () => {
    const release = await acquire(file);
    try {
      const { token, textWith } = load(file);
      // A file that cannot be replaced must show that before the token is spent.
      await save(textWith(token), "The token changes with each login, so it has not been used.");
      const { accessToken, refreshToken } = await exchange(token);
      if (refreshToken) await save(textWith(refreshToken), "Its token is spent: issue a new one.");
      return accessToken;
    } finally {
      await release().catch(() => undefined);
    }
  });
}
