import { type Probe, SteadyError, waitFor } from "../../../kit";
import type { VraClient } from "./client";
import type { DeploymentRequest } from "./model";

/** A request that ended without success. */
export class RequestFailed extends SteadyError {}

const FAILURES: ReadonlyMap<string | undefined, string> = new Map([
  ["FAILED", "failed"],
  ["ABORTED", "was cancelled"],
  ["APPROVAL_REJECTED", "was rejected"],
]);

const MOST_EVENTS = 3;
/** Leaves room for the request itself within the promised second, or fifth of the run time. */
const PAUSE_SCALE = 0.7;

export const requestPath = (id: string): string => `/deployment/api/requests/${encodeURIComponent(id)}`;

export const hasFailed = ({ status }: DeploymentRequest): boolean => FAILURES.has(status);

/** A status that is not known to be final counts as running. */
export const isRunning = (request: DeploymentRequest | undefined): boolean =>
  request !== undefined && request.status !== "SUCCESSFUL" && !hasFailed(request);

export function stateOf({ name, status, details, completedTasks, totalTasks }: DeploymentRequest): string {
  const why = details?.trim() ? ` (${details.trim()})` : "";
  if (status === "APPROVAL_PENDING") return `the ${name} request is waiting for approval${why}`;
  if (status === "USER_INTERACTION_PENDING") return `the ${name} request is waiting for a person's input${why}`;
  return `the ${name} request is running${totalTasks > 0 ? ` (${completedTasks} of ${totalTasks} tasks done)` : ""}`;
}

export const behind = (request: DeploymentRequest): string => `it is busy with an earlier request: ${stateOf(request)}`;

export const watch = <T>(probe: Probe<T>): Promise<T> => waitFor("the deployment", probe, { pauseScale: PAUSE_SCALE });

type RequestEvent = Partial<Record<"name" | "details" | "resourceName" | "timestamp", string>>;

async function reasonInEvents(client: VraClient, id: string): Promise<string> {
  // The failure is the news, even if its events cannot be read.
  const events = await client.list<RequestEvent>(`${requestPath(id)}/events`).catch(() => []);
  const telling = events
    .filter(({ details }) => details?.trim())
    .sort((a, b) => Date.parse(a.timestamp ?? "") - Date.parse(b.timestamp ?? "") || 0);
  const faults = telling.filter(({ name }) => /fail|error|reject|abort|cancel/i.test(name ?? ""));
  const lines = (faults.length > 0 ? faults : telling).map(({ resourceName, details }) =>
    [resourceName, details?.trim()].filter(Boolean).join(": "),
  );
  return [...new Set(lines)].slice(-MOST_EVENTS).join("; ");
}

export async function failureOf(client: VraClient, request: DeploymentRequest): Promise<RequestFailed> {
  const { id, name, status, details } = request;
  const reason = details?.trim() || (await reasonInEvents(client, id)) || "the server gave no reason";
  return new RequestFailed(`The ${name} request ${id} ${FAILURES.get(status) ?? "failed"}: ${reason}`);
}
