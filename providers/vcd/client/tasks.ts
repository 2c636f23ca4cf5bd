import { SteadyError } from "../../../core/errors";
import { now } from "../../../core/http/clock";
import { type Deadline, describeDuration, poll } from "../../../core/http/deadline";
import { mayHaveActed, RequestError } from "../../../core/http/errors";
import { BUSY, describeFault, isBusy, TaskFailed } from "./replies";
import { childOf, textOf, type Xml } from "./xml";

export interface Wait {
  readonly deadline: Deadline;
  progress(message: string): void;
}

export interface TaskRequests {
  /** Sends the write, and gives its task. */
  start(): Promise<Xml>;
  reread(href: string): Promise<Xml>;
}

const FINAL = ["success", "error", "canceled", "aborted"];
/** Shorter tasks end before anyone wonders. */
const QUIET_MS = 3000;
/** Each of these has had the HTTP client's own retries. */
const MOST_FAILED_POLLS = 3;

const titleOf = ({ attrs }: Xml): string => attrs.operation || attrs.operationName || "task";
const isFinal = ({ attrs }: Xml): boolean => FINAL.includes(attrs.status ?? "");

async function finished(accepted: Xml, { reread }: TaskRequests, { deadline, progress }: Wait): Promise<Xml> {
  if (isFinal(accepted)) return accepted;
  const startedAt = now();
  const subject = `"${titleOf(accepted)}" (${accepted.attrs.id ?? accepted.attrs.href})`;
  let failures = 0;
  const probe = async (): Promise<Xml | undefined> => {
    try {
      const task = await reread(accepted.attrs.href ?? "");
      failures = 0;
      if (isFinal(task)) return task;
      const percent = textOf(task, "Progress");
      const waitedMs = now() - startedAt;
      const state = `${percent ? `${percent}%` : task.attrs.status} after ${describeDuration(waitedMs)}`;
      if (waitedMs >= QUIET_MS) progress(`${titleOf(task)}: ${state}`);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.mayHaveActed && ++failures < MOST_FAILED_POLLS) return undefined;
      throw new RequestError(`The task ${subject} was started, but its outcome is not known: ${error.message}`, true);
    }
    return undefined;
  };
  const timedOut = (): string =>
    `The task ${subject} did not end within ${deadline.describe()}. It goes on at the server.`;
  return poll(probe, { deadline, timedOut });
}

function failure(task: Xml): SteadyError {
  const { status } = task.attrs;
  const fault = childOf(task, "Error")?.attrs ?? {};
  const reason = describeFault(fault) || textOf(task, "Details")?.trim();
  const outcome = status === "error" ? "failed" : `was ${status}`;
  return new TaskFailed(`The task "${titleOf(task)}" ${outcome}${reason ? `: ${reason}` : "."}`, fault.minorErrorCode);
}

/** Carries a write through to its successful task. A busy object has started nothing, so the write is repeated. */
export async function runTask(requests: TaskRequests, wait: Wait): Promise<Xml> {
  const { deadline, progress } = wait;
  let obstacle = "";
  let acted = false;
  const busy = (reason: string): undefined => {
    obstacle = reason;
    progress("Waiting for another operation on the server to end");
  };
  const attempt = async (): Promise<Xml | undefined> => {
    const actedBefore = acted;
    acted = true;
    const accepted = await requests.start().catch((error: unknown) => {
      acted = actedBefore || mayHaveActed(error);
      if (isBusy(error)) return busy(error.reason);
      throw error;
    });
    if (!accepted) return undefined;
    const task = await finished(accepted, requests, wait);
    if (task.attrs.status === "success") return task;
    const fault = childOf(task, "Error")?.attrs;
    if (fault?.minorErrorCode !== BUSY) throw failure(task);
    acted = actedBefore;
    return busy(describeFault(fault));
  };
  const timedOut = (): string =>
    obstacle
      ? `The server was still busy after ${deadline.describe()}: ${obstacle}`
      : `The server did not answer within ${deadline.describe()}.`;
  return poll(attempt, { deadline, timedOut }).catch((error: unknown) => {
    // The last error speaks only of the last attempt.
    throw error instanceof SteadyError && mayHaveActed(error) !== acted
      ? new RequestError(error.message, acted)
      : error;
  });
}
