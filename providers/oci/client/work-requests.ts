import { SteadyError } from "../../../core/errors";
import { poll } from "../../../core/http/deadline";
import { hasStatus } from "../../../core/http/status";
import { type OciClient, pathOf } from "./client";
import type { Wait } from "./model";

interface WorkRequest {
  readonly status: string;
  readonly operationType?: string | null;
  readonly percentComplete?: number | null;
}

/** Why a work request failed, if it says so and this user may read it. */
export async function workRequestReasons(client: OciClient, id: string | undefined): Promise<string | undefined> {
  if (id === undefined) return undefined;
  try {
    const errors = await client.list<{ code?: string; message?: string }>(`${pathOf("workRequests", id)}/errors`);
    return errors.map(({ code, message }) => [code, message].filter(Boolean).join(": ")).join("; ") || undefined;
  } catch {
    return undefined;
  }
}

/** Reading work requests is a permission of its own. Without it this returns, and the caller watches the object. */
export async function awaitWorkRequest(client: OciClient, id: string, wait: Wait): Promise<void> {
  const { deadline } = wait;
  let seen = "not answering";
  async function probe(): Promise<true | undefined> {
    let request: WorkRequest;
    try {
      request = (await client.call<WorkRequest>("GET", pathOf("workRequests", id))).body;
    } catch (error) {
      if (hasStatus(error, 403, 404)) return true;
      throw error;
    }
    const { status, operationType, percentComplete } = request;
    if (status === "SUCCEEDED") return true;
    if (status === "FAILED" || status === "CANCELED") {
      const reasons = (await workRequestReasons(client, id)) ?? "it gives no reason.";
      throw new SteadyError(`Work request ${id} ended as ${status}: ${reasons}`);
    }
    const state = `${status} (${Math.round(percentComplete ?? 0)}%)`;
    if (state !== seen) wait.progress(`${operationType ?? "Work request"}: ${state}`);
    seen = state;
    return undefined;
  }
  await poll(probe, { deadline, timedOut: () => `Work request ${id} is still ${seen} after ${deadline.describe()}.` });
}
