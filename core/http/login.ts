import { HttpError } from "./errors";
import type { HttpResponse } from "./response";

export interface OutgoingRequest {
  /** In upper case. */
  method: string;
  /** `pathname + search` is exactly what is sent. */
  url: URL;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: Buffer;
}

export interface Authenticator {
  /** Headers to add. Called again for each attempt, so it can sign. */
  headers(request: OutgoingRequest): Promise<Record<string, string>>;
  /**
   * Called on 401 and 403. True means that it logged in again, and the request is repeated once.
   * `sentHeaders` holds the result of `headers` under the names that it used.
   */
  renew?(response: HttpResponse, sentHeaders: Record<string, string>): Promise<boolean>;
}

/** Sending a wrong password once per resource would lock the account, so a refusal stands for this long. */
const REFUSAL_STANDS_MS = 60_000;

/** Sends the token that `login` returns. Concurrent requests share one login, and one renewal when it expires. */
export function bearerLogin(login: () => Promise<string>): Authenticator {
  let session: { header: Promise<string>; settled?: string; retryAt?: number } | undefined;

  function authorization(): Promise<string> {
    if (session && (session.retryAt === undefined || Date.now() < session.retryAt)) return session.header;
    const started: NonNullable<typeof session> = {
      header: login().then(
        (token) => {
          started.settled = `Bearer ${token.trim()}`;
          return started.settled;
        },
        (error: unknown) => {
          const refused = error instanceof HttpError && [400, 401, 403].includes(error.status);
          started.retryAt = refused ? Date.now() + REFUSAL_STANDS_MS : 0;
          throw error;
        },
      ),
    };
    session = started;
    return started.header;
  }

  return {
    headers: async () => ({ authorization: await authorization() }),
    async renew(response, sentHeaders) {
      if (response.status !== 401) return false;
      // A late 401 for an older token must not discard the token that replaced it.
      if (session?.settled === sentHeaders.authorization) session = undefined;
      await authorization();
      return true;
    },
  };
}
