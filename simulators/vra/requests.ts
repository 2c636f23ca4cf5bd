import { randomUUID } from "node:crypto";
import type { Scheduler } from "../harness";
import type { VraDialect } from "./dialects";
import { ApiError, invalid } from "./errors";
import type { Deployment, Request, Source, Values } from "./model";

/** What requests need of the server. */
interface Server {
  readonly user: string;
  readonly dialects: ReadonlySet<VraDialect>;
  stamp(): string;
}

const STAGES = ["PENDING", "INITIALIZATION", "CHECKING_APPROVAL", "INPROGRESS", "COMPLETION"] as const;
const SLOW_MS = 300;

/** The work behind a request. */
export interface Job {
  name: string;
  actionId?: string;
  inputs: Values;
  source?: Source;
  succeed(): void;
  /** What a failure leaves behind. */
  fail?(): void;
}

/** A fate staged for the next request, or for the next with this name or action id. */
export interface Fate {
  only?: string;
  failure?: string;
  hold?: "APPROVAL_PENDING" | "USER_INTERACTION_PENDING";
  afterwards?(deployment: Deployment): void;
}

interface Run {
  deployment: Deployment;
  request: Request;
  job: Job;
  fate: Fate;
  started: number;
  duration: number;
}

/** Takes requests from PENDING to their end, one at a time for each deployment. */
export class Requests {
  readonly all = new Map<string, Request>();
  readonly fates: Fate[] = [];
  runTime: number | undefined;
  /** By deployment id. */
  private readonly runs = new Map<string, Run>();

  constructor(
    private readonly server: Server,
    private readonly scheduler: Scheduler,
  ) {}

  running(deploymentId: string): Request | undefined {
    return this.runs.get(deploymentId)?.request;
  }

  demandIdle(deployment: Deployment): void {
    if (this.runs.has(deployment.id)) throw new ApiError(409);
  }

  submit(deployment: Deployment, job: Job): Request {
    const run = this.open(deployment, job, this.server.user);
    const index = this.fates.findIndex(({ only }) => only === undefined || only === job.name || only === job.actionId);
    if (index >= 0) run.fate = this.fates.splice(index, 1)[0] ?? {};
    this.start(run);
    return run.request;
  }

  /** Runs a job to its end at once, leaving staged fates for the clients' requests. */
  perform(deployment: Deployment, job: Job, by: string, failure?: string): void {
    const run = this.open(deployment, job, by);
    run.fate = { failure };
    this.advance(run);
  }

  /** A client looks at a deployment, or at one of its requests. */
  poll(deploymentId: string): void {
    const run = this.runs.get(deploymentId);
    if (!run || isHeld(run.request)) return;
    if (run.duration === 0) {
      this.scheduler.hurry(run.request.id);
      return;
    }
    const stage = Math.min(Math.floor(((Date.now() - run.started) / run.duration) * STAGES.length), STAGES.length - 1);
    Object.assign(run.request, { status: STAGES[stage], completedTasks: Math.min(stage, run.request.totalTasks - 1) });
  }

  /** Answers a request that waits for a person: the one given, else the oldest. A reason rejects it. */
  decide(id: string | undefined, rejection?: string): void {
    const run = [...this.runs.values()].find(({ request, fate }) => fate.hold && (id ?? request.id) === request.id);
    if (!run) throw new Error("no such request waits for approval");
    run.fate.hold = undefined;
    if (rejection !== undefined) {
      this.end(run, "APPROVAL_REJECTED", rejection);
      return;
    }
    Object.assign(run.request, { status: "INPROGRESS", approvedAt: this.server.stamp() });
    this.start(run);
  }

  cancel(request: Request): void {
    const run = this.runs.get(request.deploymentId);
    if (run?.request !== request) throw invalid("Only a request in progress can be canceled");
    this.end(run, "ABORTED", `Request canceled by ${this.server.user}`);
  }

  private open(deployment: Deployment, job: Job, requestedBy: string): Run {
    this.demandIdle(deployment);
    const { catalogItemId, catalogItemVersion, blueprintId, blueprintVersion } = job.source ?? {};
    const createdAt = this.server.stamp();
    const request: Request = {
      id: randomUUID(),
      name: job.name,
      actionId: job.name === "Update" && this.server.dialects.has("bare-updates") ? undefined : job.actionId,
      deploymentId: deployment.id,
      status: "PENDING",
      details: "",
      requestedBy,
      inputs: structuredClone(job.inputs),
      catalogItemId: versioned(catalogItemId, catalogItemVersion),
      blueprintId: versioned(blueprintId, blueprintVersion),
      totalTasks: 4,
      completedTasks: 0,
      createdAt,
      updatedAt: createdAt,
      cancelable: true,
      dismissed: false,
    };
    const duration = this.runTime ?? (this.server.dialects.has("slow-requests") ? SLOW_MS : 0);
    const run = { deployment, request, job, fate: {}, started: Date.now(), duration };
    this.all.set(request.id, request);
    this.runs.set(deployment.id, run);
    deployment.requests.push(request);
    deployment.status = `${phaseOf(request)}_INPROGRESS`;
    return run;
  }

  private start(run: Run): void {
    run.started = Date.now();
    this.scheduler.later(() => this.advance(run), { key: run.request.id, delay: run.duration || undefined });
  }

  private advance(run: Run): void {
    const { deployment, request, job, fate } = run;
    if (this.runs.get(deployment.id) !== run) return;
    if (fate.hold) {
      request.status = fate.hold;
    } else if (fate.failure !== undefined) {
      job.fail?.();
      this.end(run, "FAILED", fate.failure);
    } else {
      job.succeed();
      request.completedTasks = request.totalTasks;
      this.end(run, "SUCCESSFUL", "");
      fate.afterwards?.(deployment);
    }
  }

  private end({ deployment, request }: Run, status: string, details: string): void {
    const now = this.server.stamp();
    this.runs.delete(deployment.id);
    Object.assign(request, { status, details, updatedAt: now, completedAt: now, cancelable: false });
    deployment.status = `${phaseOf(request)}_${status === "SUCCESSFUL" ? status : "FAILED"}`;
    deployment.lastUpdatedAt = now;
    deployment.lastUpdatedBy = request.requestedBy;
  }
}

const isHeld = ({ status }: Request): boolean => status.endsWith("_PENDING");

const phaseOf = ({ name }: Request): string => (name === "Create" || name === "Delete" ? name.toUpperCase() : "UPDATE");

const versioned = (id?: string, version?: string): string | undefined => (id && version ? `${id}:${version}` : id);
