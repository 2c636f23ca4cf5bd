import type { Scheduler } from "../harness";
import type { VcdDialect } from "./dialects";
import { ApiError, found, HalfApplied, internalError } from "./errors";
import { kindOf, newId, uuidOf } from "./ids";
import { type Named, STATUS, type Vm } from "./model";

/** What tasks need of the server. */
interface Server {
  readonly scheduler: Scheduler;
  readonly vms: Vm[];
  has(dialect: VcdDialect): boolean;
  vm(reference: string): Vm;
  holdIndex(): void;
}

/** Each operation's `operationName`, and its name in a BUSY_ENTITY message. */
const UPDATE = ["vappUpdateVm", "VAPP_UPDATE_VM"] as const;
const RECOMPOSE = ["vdcRecomposeVapp", "VDC_RECOMPOSE_VAPP"] as const;
export const OPERATIONS = {
  createVm: RECOMPOSE,
  deleteVm: RECOMPOSE,
  composeVapp: ["vdcComposeVapp", "VDC_COMPOSE_VAPP"],
  deleteVapp: ["vdcDeleteVapp", "VDC_DELETE_VAPP"],
  vappNetworks: ["vdcUpdateVappNetworkSection", "VDC_UPDATE_VAPP_NETWORK_SECTION"],
  vappLease: ["vdcUpdateVapp", "VDC_UPDATE_VAPP"],
  createDisk: ["vdcCreateDisk", "VDC_CREATE_DISK"],
  updateDisk: ["vdcUpdateDisk", "VDC_UPDATE_DISK"],
  deleteDisk: ["vdcDeleteDisk", "VDC_DELETE_DISK"],
  reconfigureVm: UPDATE,
  nics: UPDATE,
  customization: UPDATE,
  capabilities: UPDATE,
  nestedHypervisor: UPDATE,
  guestProperties: UPDATE,
  virtualHardware: UPDATE,
  securityTags: UPDATE,
  metadata: ["metadataUpdate", "METADATA_UPDATE"],
  attachDisk: ["vappAttachDisk", "VAPP_ATTACH_DISK"],
  detachDisk: ["vappDetachDisk", "VAPP_DETACH_DISK"],
  media: ["vappChangeMedia", "VAPP_CHANGE_MEDIA"],
  consolidate: ["vappConsolidateVm", "VAPP_CONSOLIDATE_VM"],
  powerOn: ["vappDeploy", "VAPP_DEPLOY"],
  powerOff: ["vappPowerOff", "VAPP_POWER_OFF"],
  reboot: ["vappRebootGuest", "VAPP_REBOOT_GUEST"],
  undeploy: ["vappUndeployPowerOff", "VAPP_UNDEPLOY_POWER_OFF"],
} as const;

export type Operation = keyof typeof OPERATIONS;

export interface TaskFailure {
  message?: string;
  /** The task makes its change and still reports an error. */
  halfApplied?: boolean;
  /** For `createVm`: the VM stays behind with status -1. */
  leaveFailedVm?: boolean;
  /** How the task ends: "error" by default. */
  status?: "error" | "aborted" | "canceled";
  /** How many tasks of the operation to let through first. */
  skip?: number;
}

export interface Task {
  id: string;
  operation: Operation;
  owner: Named;
  status: string;
  startTime: string;
  endTime?: string;
  error?: ApiError;
  locks: string[];
}

export interface Job {
  operation: Operation;
  owner: Named;
  /** The ids that are busy while it runs. */
  locks: string[];
  /** Further ids that must be idle for it to start. */
  needs?: string[];
  /** It runs until it is cancelled. */
  endless?: boolean;
  /** Checks the request against the server as it is, changing nothing, and returns the step that makes the change. */
  plan(): () => void;
}

const QUICK_MS = 5;
const SLOW_MS = 300;

export class Tasks {
  /** How many tasks may run at once. */
  limit = Number.POSITIVE_INFINITY;
  private readonly all = new Map<string, Task>();
  private readonly running = new Set<Task>();
  private readonly failed: Task[] = [];
  private readonly failures: (TaskFailure & { operation: Operation; skip: number })[] = [];

  constructor(private readonly server: Server) {}

  start(job: Job): Task {
    for (const id of [...job.locks, ...(job.needs ?? [])]) this.demandIdle(id);
    if (this.running.size >= this.limit)
      throw new ApiError(400, "OPERATION_LIMITS_EXCEEDED", "This user may start no more simultaneous operations.");
    if (!this.server.has("late-errors")) job.plan();
    const { operation, owner, locks } = job;
    const task: Task = {
      id: newId("task"),
      operation,
      owner,
      locks,
      status: "queued",
      startTime: new Date().toISOString(),
    };
    this.all.set(uuidOf(task.id), task);
    this.running.add(task);
    const delay = this.server.has("slow-tasks") ? SLOW_MS : QUICK_MS;
    if (!job.endless) this.server.scheduler.later(() => this.run(task, job), { key: task.id, delay });
    return task;
  }

  poll(reference: string): Task {
    const task = found(this.all.get(uuidOf(reference)), reference);
    if (task.status === "queued") task.status = "running";
    if (!this.server.has("slow-tasks")) this.server.scheduler.hurry(task.id);
    return task;
  }

  cancel(reference: string): void {
    const task = found(this.all.get(uuidOf(reference)), reference);
    if (this.running.has(task)) this.end(task, "aborted");
  }

  failNext(operation: Operation, failure: TaskFailure): void {
    if (!Object.hasOwn(OPERATIONS, operation)) {
      throw new Error(
        `unknown operation ${JSON.stringify(operation)}: choose from ${Object.keys(OPERATIONS).join(", ")}`,
      );
    }
    this.failures.push({ ...failure, operation, skip: failure.skip ?? 0 });
  }

  clearFailures(): void {
    this.failures.length = 0;
  }

  /** An entity lists its running tasks, and its failed ones for ever. */
  listedOn(id: string): Task[] {
    return [...this.failed, ...this.running].filter(({ owner }) => owner.id === id);
  }

  history(): Task[] {
    return [...this.all.values()];
  }

  blocking(id: string): Task | undefined {
    return [...this.running].find(({ locks }) => locks.includes(id));
  }

  private demandIdle(id: string): void {
    const task = this.blocking(id);
    if (!task) return;
    const [, name] = OPERATIONS[task.operation];
    const entity = `com.vmware.vcloud.entity.${kindOf(id)}:${uuidOf(id)}`;
    const cause = `${name}(com.vmware.vcloud.entity.task:${uuidOf(task.id)})`;
    throw new ApiError(
      400,
      "BUSY_ENTITY",
      `The entity Ref: ${entity} is busy completing an operation ${name}. ${cause}`,
    );
  }

  private run(task: Task, job: Job): void {
    if (!this.running.has(task)) return;
    const failure = this.takeFailure(task.operation);
    const before = new Set<Vm>(this.server.vms);
    this.server.holdIndex();
    try {
      if (!failure || failure.halfApplied || failure.leaveFailedVm) job.plan()();
    } catch (error) {
      this.end(task, "error", error instanceof ApiError ? error : internalError(String(error)));
      return;
    }
    if (failure?.leaveFailedVm) {
      for (const vm of this.server.vms)
        if (!before.has(vm)) Object.assign(vm, { status: STATUS.failed, deployed: false });
    }
    if (failure)
      this.end(task, failure.status ?? "error", internalError(failure.message ?? "The operation failed in vCenter."));
    else this.end(task, "success");
  }

  private takeFailure(operation: Operation): TaskFailure | undefined {
    const at = this.failures.findIndex((failure) => failure.operation === operation);
    const failure = this.failures[at];
    return !failure || failure.skip-- > 0 ? undefined : this.failures.splice(at, 1)[0];
  }

  private end(task: Task, status: string, error?: ApiError): void {
    Object.assign(task, { status, error: status === "error" ? error : undefined, endTime: new Date().toISOString() });
    this.running.delete(task);
    if (status === "error") this.failed.push(task);
  }
}

/** A job that works on a copy of a VM, so that a refused change leaves nothing behind. */
export function vmJob(
  server: Server,
  { id, name, parentId }: Vm,
  operation: Operation,
  change: (draft: Vm) => void,
): Job {
  return {
    operation,
    owner: { id, name },
    locks: server.has("vapp-wide-lock") ? [id, parentId] : [id],
    needs: [parentId],
    plan() {
      const vm = server.vm(id);
      const draft = structuredClone(vm);
      let failure: HalfApplied | undefined;
      try {
        change(draft);
      } catch (error) {
        if (!(error instanceof HalfApplied)) throw error;
        failure = error;
      }
      return () => {
        Object.assign(vm, draft);
        if (failure) throw failure;
      };
    },
  };
}
