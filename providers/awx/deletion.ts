import { type ApiTypes, Backoff, type Context, hasStatus, SteadyError, waitFor } from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import { ADMIN, mayNot, needs, type WithCapabilities } from "./rights";

type AwxContext = Context<ApiTypes & { client: AwxClient }>;

const PENDING =
  "its deletion is still pending. If it stays so the deletion is stuck: AWX never retries a lost deletion task, and an administrator must finish it";

export function refuseWithoutRight(row: WithCapabilities, what: string): void {
  if (mayNot("delete", row)) throw new SteadyError(`This user may not delete ${what}. ${needs(ADMIN)}`);
}

/**
 * Succeeds if the object is gone, or on its way out already.
 * @param merged whether the surrounding `merging` starts again after a wait
 */
export async function sendDelete(client: AwxClient, collection: string, id: string, merged = false): Promise<void> {
  try {
    await client.request("DELETE", `${collection}/${id}/`, { accept: [404], merged });
  } catch (error) {
    if (!(hasStatus(error, 400) && /already (pending deletion|being deleted)/.test(error.reason))) throw error;
  }
}

/** For an object that is known to be on its way out, a refusal is worth a few seconds of asking again. */
export async function getDuringDeletion<T extends AwxObject>(
  client: AwxClient,
  collection: string,
  id: string,
): Promise<T | undefined> {
  for (const backoff = new Backoff(); ; ) {
    try {
      return await client.get<T>(collection, id);
    } catch (error) {
      if (!(hasStatus(error, 403) && (await backoff.wait("fault", error.message)))) throw error;
    }
  }
}

/** Waits for a deletion that the server has accepted. */
export async function waitUntilGone(
  { client }: AwxContext,
  collection: string,
  id: string,
  what: string,
): Promise<void> {
  const probe = async (report: (state: string) => void): Promise<true | undefined> =>
    (await getDuringDeletion(client, collection, id)) ? void report(PENDING) : true;
  await waitFor(what, probe, { quietMs: 2000 });
}
