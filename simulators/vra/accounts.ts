import { randomUUID } from "node:crypto";

export const USER = { username: "builder", password: "builder-password", domain: "example.com" } as const;
export const ORGANIZATION = "acme";
export const FIRST_REFRESH_TOKEN = "simulated-refresh-token";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const REFRESH_LIFE = 90 * 24 * HOUR;
const IDLE_LIMIT = 25 * MINUTE;

/** The tokens of the one user who can log in. */
export class Accounts {
  private readonly refreshTokens = new Map<string, { expires: number; singleUse: boolean }>();
  private readonly accessTokens = new Map<string, { expires: number; lastUsed: number }>();

  constructor(
    private readonly now: () => number,
    private readonly isVcfa: () => boolean,
  ) {}

  issueRefreshToken(singleUse = false, token = `refresh-${randomUUID()}`): string {
    this.refreshTokens.set(token, { expires: this.now() + REFRESH_LIFE, singleUse });
    return token;
  }

  issueAccessToken(): string {
    const token = `access-${randomUUID()}`;
    this.accessTokens.set(token, { expires: this.now() + (this.isVcfa() ? HOUR : 8 * HOUR), lastUsed: this.now() });
    return token;
  }

  /** `successor` replaces a single-use token, which this call spends. */
  exchange(refreshToken: string): { accessToken: string; successor?: string } | undefined {
    const grant = this.refreshTokens.get(refreshToken);
    if (!grant || grant.expires <= this.now()) return undefined;
    if (!grant.singleUse) return { accessToken: this.issueAccessToken() };
    this.refreshTokens.delete(refreshToken);
    return { accessToken: this.issueAccessToken(), successor: this.issueRefreshToken(true) };
  }

  admits(accessToken: string): boolean {
    const session = this.accessTokens.get(accessToken);
    if (!session || session.expires <= this.now()) return false;
    if (!this.isVcfa() && this.now() - session.lastUsed >= IDLE_LIMIT) return false;
    session.lastUsed = this.now();
    return true;
  }

  expire(): void {
    this.accessTokens.clear();
  }
}
