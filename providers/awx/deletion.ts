import { poll } from "../../core/http/deadline";
import { HttpError } from "../../core/http/errors";
import { ifReadable } from "../../core/http/response";
import type { ApiTypes, Context } from "../../core/lifecycle/api";
import type { AwxClient } from "./client";

export type AwxContext = Context<ApiTypes & { client: AwxClient }>;

/** What a refused deletion is waiting for, if waiting can help. */
function obstacleIn({ status, reason, response }: HttpError): string | undefined {
  const jobs = ifReadable(() => response.json<{ active_jobs?: { id: number; type: string }[] }>().active_jobs);
  if (status === 409 && jobs) {
    return `it is in use by ${jobs.map(({ type, id }) => `${type} ${id}`).join(", ") || "running jobs"}`;
  }
  if (status === 403 && reason.includes("still processing events")) return reason;
  return status === 400 && /already (pending deletion|being deleted)/.test(reason) ? PENDING : undefined;
}

export const PENDING =
  "its deletion is still pending. If it stays so the deletion is stuck: AWX never retries a lost deletion task, and an administrator must finish it";

/** Sends a DELETE. Returns what to wait for if it was refused for now. */
export const tryDelete = (client: AwxClient, path: string): Promise<string | undefined> =>
  obstacleTo(client.request("DELETE", path, { accept: [404] }));

/** What to wait for, if the deletion was refused for now. */
export async function obstacleTo(deletion: Promise<unknown>): Promise<string | undefined> {
  try {
    await deletion;
    return undefined;
  } catch (error) {
    const obstacle = error instanceof HttpError ? obstacleIn(error) : undefined;
    if (obstacle === undefined) throw error;
    return obstacle;
  }
}

/** Repeats `step` until it names nothing more to wait for. */
export async function waitUntilGone(
  { deadline, progress }: AwxContext,
  what: string,
  step: () => Promise<string | undefined>,
): Promise<void> {
  let obstacle: string | undefined;
  let shown: string | undefined;
  const probe = async (): Promise<true | undefined> => {
    obstacle = await step();
    if (obstacle === undefined) return true;
    if (obstacle !== shown && deadline.elapsedMs > 2000) {
      shown = obstacle;
      progress(`Waiting for ${what}: ${obstacle}`);
    }
    return undefined;
  };
  await poll(probe, {
    deadline,
    timedOut: () => `After ${deadline.describe()}, ${what} is not gone: ${obstacle ?? "the server did not answer"}.`,
  });
}
