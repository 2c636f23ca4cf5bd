import { merging, SteadyError, type ValueMap, waitFor } from "../../../kit";
import { type OciClient, pathOf } from "./client";
import type { OciObject } from "./model";
import { unlessStatus } from "./refusals";

interface WorkRequest {
  readonly status: string;
  readonly operationType?: string | null;
  readonly percentComplete?: number | null;
}

/** Why a work request failed, if it says so and this user may read it. */
export async function workRequestReasons(client: OciClient, id: string | undefined): Promise<string | undefined> {
  if (id === undefined) return undefined;
  const path = `${pathOf("workRequests", id)}/errors`;
  const errors = await client.list<{ code?: string; message?: string }>(path).catch(() => []);
  return errors.map(({ code, message }) => [code, message].filter(Boolean).join(": ")).join("; ") || undefined;
}

/** Reading work requests is a permission of its own. Without it this returns, and the caller watches the object. */
export async function awaitWorkRequest(client: OciClient, id: string | undefined): Promise<void> {
  if (id === undefined) return;
  await waitFor(`the work request ${id}`, async (report) => {
    const request = await unlessStatus(client.call<WorkRequest>("GET", pathOf("workRequests", id)), 403, 404);
    if (!request || request.body.status === "SUCCEEDED") return true;
    const { status, operationType, percentComplete } = request.body;
    if (status === "FAILED" || status === "CANCELED") {
      const reasons = (await workRequestReasons(client, id)) ?? "it gives no reason.";
      throw new SteadyError(`Work request ${id} ended as ${status}: ${reasons}`);
    }
    return void report(`${operationType ?? "it"} is ${status} (${Math.round(percentComplete ?? 0)}%)`);
  });
}

/** A conditional write that is no part of an update, with the work that it starts. No body means no write. */
export function amend<T extends OciObject>(
  client: OciClient,
  collection: string,
  target: T | string,
  bodyFor: (live: T) => ValueMap | undefined,
): Promise<void> {
  const [id, justRead] = typeof target === "string" ? [target] : [target.id, target];
  return merging(async (isFirst) => {
    const live = (isFirst && justRead) || (await client.get<T>(collection, id));
    const body = bodyFor(live);
    if (body) await awaitWorkRequest(client, (await client.put(collection, live, body)).workRequestId);
  });
}
