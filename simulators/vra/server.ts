import type { Scheduler } from "../harness";
import { Accounts, USER } from "./accounts";
import type { VraDialect } from "./dialects";
import { ApiError } from "./errors";
import { Inputs } from "./inputs";
import type { Blueprint, BlueprintRequest, Deployment, Item, Project } from "./model";
import { Requests } from "./requests";
import { Rights } from "./roles";

const DAY = 86_400_000;

/** Everything that one simulated server holds. */
export class Server {
  readonly projects: Project[] = [];
  readonly items: Item[] = [];
  readonly blueprints: Blueprint[] = [];
  readonly deployments = new Map<string, Deployment>();
  readonly blueprintRequests = new Map<string, BlueprintRequest>();
  /** Names that read as free until a second request has asked for them. */
  readonly racedNames = new Set<string>();
  /** Actions that no deployment offers. */
  readonly withheld = new Set<string>();
  readonly accounts = new Accounts(
    () => this.now(),
    () => this.isVcfa,
  );
  readonly rights = new Rights(this);
  readonly inputs: Inputs;
  readonly requests: Requests;
  leaseLimitDays: number | undefined;
  sharesDeployments = true;
  clockOffset = 0;
  private lastStamp = 0;

  constructor(
    scheduler: Scheduler,
    readonly dialects: Set<VraDialect>,
  ) {
    this.inputs = new Inputs(dialects);
    this.requests = new Requests(this, scheduler);
  }

  get isVcfa(): boolean {
    return this.dialects.has("vcfa") || this.dialects.has("single-use-tokens");
  }

  /** The caller, as replies spell it. */
  get user(): string {
    return this.spell(USER.username);
  }

  spell(login: string): string {
    return this.dialects.has("owner-domain") && !login.includes("@") ? `${login}@${USER.domain}` : login;
  }

  now(): number {
    return Date.now() + this.clockOffset;
  }

  /** The time with six fraction digits. No two are equal, so that sorting by time is stable. */
  stamp(): string {
    this.lastStamp = Math.max(this.lastStamp + 1, this.now() * 1000);
    const micros = String(this.lastStamp % 1000).padStart(3, "0");
    return new Date(Math.floor(this.lastStamp / 1000)).toISOString().replace("Z", `${micros}Z`);
  }

  /** The latest end that the lease policy allows today. */
  latestLease(): number | undefined {
    if (this.leaseLimitDays === undefined) return undefined;
    return wholeMinute(this.now() + this.leaseLimitDays * DAY);
  }

  /** The lease that is granted for a wish to keep a deployment until `time`. */
  lease(time: number): string {
    const granted = Math.min(time, this.latestLease() ?? Infinity);
    const end = this.dialects.has("lease-truncated") ? wholeMinute(granted) : granted;
    return new Date(end).toISOString().replace(".000Z", "Z");
  }

  /** Whether the server has acted on the end of a lease that nobody has extended since. */
  hasExpired({ leaseExpireAt, requests }: Deployment): boolean {
    return Date.parse(leaseExpireAt ?? "") <= this.now() && requests.some(({ name }) => name === "Expire");
  }

  holderOf(name: string): Deployment | undefined {
    for (const deployment of this.deployments.values()) {
      if (deployment.name === name && !deployment.deleted) return deployment;
    }
    return undefined;
  }

  isHidden({ hidden, ownedBy, projectId }: Deployment): boolean {
    return hidden || !this.rights.maySee(projectId) || !(this.sharesDeployments || ownedBy === this.user);
  }

  /** A deployment as a client may see it. */
  visible(id: string, withDeleted = false): Deployment {
    const deployment = this.deployments.get(id);
    const seen = deployment && !this.isHidden(deployment) && (withDeleted || !deployment.deleted);
    if (!seen) throw new ApiError(404, "No value present");
    return deployment;
  }

  project(id: unknown): Project | undefined {
    return this.projects.find((project) => project.id === id);
  }
}

const wholeMinute = (time: number): number => time - (time % 60_000);
