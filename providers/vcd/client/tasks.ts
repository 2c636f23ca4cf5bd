import {
  Backoff,
  currentOperation,
  type Probe,
  RequestError,
  SteadyError,
  TransportError,
  waitFor,
} from "../../../kit";
import { codeOf, describeFault, meansBusy, TaskFailed } from "./replies";
import { childOf, childrenOf, textOf, type Xml } from "./xml";

const FINAL = ["success", "error", "canceled", "aborted"];
/** Shorter tasks end before anyone wonders. */
const QUIET_MS = 3000;

const titleOf = ({ attrs }: Xml): string => attrs.operation || attrs.operationName || "task";
const isFinal = ({ attrs }: Xml): boolean => FINAL.includes(attrs.status ?? "");

const WAITING: readonly unknown[] = ["queued", "preRunning", "running"];

export const isBusy = (object: Xml): boolean =>
  childrenOf(object, "Tasks", "Task").some(({ attrs }) => WAITING.includes(attrs.status));

/** Reads an object once no task is changing it, such as one whose reply was lost, or else when time is up. */
export async function atRest<T>(
  noun: string,
  read: () => Promise<T | undefined>,
  documentOf: (found: T) => Xml,
): Promise<T | undefined> {
  const { deadline } = currentOperation();
  const { found } = await waitFor(`another task on the ${noun}`, async (report) => {
    const found = await read();
    return found && isBusy(documentOf(found)) && !deadline.expired ? void report("running") : { found };
  });
  return found;
}

async function finished(accepted: Xml, reread: (href: string) => Promise<Xml>): Promise<Xml> {
  if (isFinal(accepted)) return accepted;
  const { deadline } = currentOperation();
  const subject = `"${titleOf(accepted)}" (${accepted.attrs.id ?? accepted.attrs.href})`;
  const probe: Probe<Xml> = async (report) => {
    const task = await reread(accepted.attrs.href ?? "").catch((error: unknown) => {
      const isCutShort = deadline.expired && error instanceof TransportError;
      if (isCutShort || !(error instanceof RequestError)) throw error;
      throw new RequestError(`The task ${subject} was started, but its outcome is not known: ${error.message}`, true);
    });
    if (isFinal(task)) return task;
    const percent = textOf(task, "Progress");
    return void report(percent ? `${percent}%` : (task.attrs.status ?? "running"));
  };
  return waitFor(`the task ${subject}`, probe, { quietMs: QUIET_MS }).catch((error: unknown) => {
    // The write was accepted, whatever became of the requests that asked after it.
    throw error instanceof SteadyError ? new RequestError(error.message, true) : error;
  });
}

function failure(task: Xml): TaskFailed {
  const { status } = task.attrs;
  const fault = childOf(task, "Error")?.attrs ?? {};
  const reason = describeFault(fault) || textOf(task, "Details")?.trim();
  const outcome = status === "error" ? "failed" : `was ${status}`;
  return new TaskFailed(`The task "${titleOf(task)}" ${outcome}${reason ? `: ${reason}` : "."}`, fault.minorErrorCode);
}

/** Carries a write through to its successful task. "Busy" can come in the task too, where the HTTP client cannot see it. */
export async function runTask(start: () => Promise<Xml>, reread: (href: string) => Promise<Xml>): Promise<Xml> {
  try {
    for (const backoff = new Backoff(); ; ) {
      const task = await finished(await start(), reread);
      if (task.attrs.status === "success") return task;
      const error = failure(task);
      if (!(meansBusy(error.code) && (await backoff.wait("busy", error.message)))) throw error;
    }
  } catch (error) {
    const { deadline } = currentOperation();
    if (error instanceof SteadyError && meansBusy(codeOf(error)))
      error.message += `\nThe server was still busy after ${deadline.describe()}. ${deadline.advice ?? ""}`.trimEnd();
    throw error;
  }
}
