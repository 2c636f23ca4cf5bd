import { randomBytes } from "node:crypto";
import { ADMINISTRATOR_VIEW, type Right, ROLES } from "./rights";

export interface User {
  name: string;
  password: string;
  /** A system administrator, who belongs to the org "System". */
  system: boolean;
}

export const TENANT: User = { name: "deployer", password: "simulated-password", system: false };
export const ADMINISTRATOR: User = { name: "administrator", password: "simulated-password", system: true };

/** Go clients take a token of up to 32 characters for a legacy one. */
const newToken = (): string => randomBytes(32).toString("hex");

export class Accounts {
  /** The tenant's role, and its rights. */
  role = "Organization Administrator";
  rights = new Set<Right>(ROLES["Organization Administrator"]);
  mayWriteMetadata = true;
  private readonly sessions = new Map<string, User>();
  private readonly apiTokens = new Map<string, User>();
  /** Every token that a service account has had. Only the grant's latest works. */
  private readonly grants = new Map<string, { latest: string | undefined }>();

  constructor(private readonly revokeOnReuse: boolean) {}

  setRights(rights: readonly Right[], role = "VM Operator"): void {
    const known: readonly string[] = ROLES["Organization Administrator"];
    const unknown = rights.find((right) => !known.includes(right));
    if (unknown !== undefined)
      throw new Error(`unknown right ${JSON.stringify(unknown)}: choose from ${known.join("; ")}`);
    Object.assign(this, { role, rights: new Set(rights) });
  }

  /** Changes which vApps the tenant sees, and no other right. */
  setRole(role: string): void {
    this.role = role;
    for (const right of ADMINISTRATOR_VIEW) {
      if (role === "Organization Administrator") this.rights.add(right);
      else this.rights.delete(right);
    }
  }

  openSession(user: User): string {
    const token = newToken();
    this.sessions.set(token, user);
    return token;
  }

  userOf(token: string): User | undefined {
    return this.sessions.get(token);
  }

  logOut(token: string): void {
    this.sessions.delete(token);
  }

  expire(): void {
    this.sessions.clear();
  }

  issueApiToken(user: User): string {
    const token = newToken();
    this.apiTokens.set(token, user);
    return token;
  }

  issueServiceAccountToken(grant: { latest: string | undefined } = { latest: undefined }): string {
    grant.latest = newToken();
    this.grants.set(grant.latest, grant);
    return grant.latest;
  }

  exchange(token: string, system: boolean): { access_token: string; refresh_token: string | null } | undefined {
    const user = this.apiTokens.get(token);
    if (user?.system === system) return { access_token: this.openSession(user), refresh_token: null };
    const grant = system ? undefined : this.grants.get(token);
    if (grant?.latest === token) {
      return { access_token: this.openSession(TENANT), refresh_token: this.issueServiceAccountToken(grant) };
    }
    if (grant && this.revokeOnReuse) grant.latest = undefined;
    return undefined;
  }
}
