import type { Scheduler } from "../harness";
import { ApiError, forbidden } from "./errors";

const EVENT_PROCESSING_MS = 300;

/** The objects that a job keeps from being deleted. */
type Uses = Partial<Record<"inventory" | "source" | "project" | "job_template" | "organization", unknown>>;

interface Job extends Uses {
  id: number;
  type: "job" | "inventory_update" | "project_update";
  finished: boolean;
}

/** Jobs and syncs, as far as they stand in the way of deletion. */
export class Jobs {
  private readonly jobs = new Map<number, Job>();
  private lastId = 0;

  constructor(private readonly scheduler: Scheduler) {}

  start(type: Job["type"], uses: Uses): number {
    const id = ++this.lastId;
    this.jobs.set(id, { id, type, ...uses, finished: false });
    return id;
  }

  finish(id: number): void {
    const job = this.jobs.get(id);
    if (!job) throw new Error(`no running job has the id ${id}`);
    job.finished = true;
    this.scheduler.later(() => this.jobs.delete(id), { delay: EVENT_PROCESSING_MS });
  }

  refuseWhileBusy(on: keyof Uses, id: unknown): void {
    const related = [...this.jobs.values()].filter((job) => job[on] === id);
    const active = related.filter((job) => !job.finished).map((job) => ({ id: job.id, type: job.type }));
    if (active.length > 0) {
      throw new ApiError(409, { error: "Resource is being used by running jobs.", active_jobs: active });
    }
    const [last] = related;
    if (last) throw forbidden(`Related job ${last.type} ${last.id} (successful) is still processing events.`);
  }
}
