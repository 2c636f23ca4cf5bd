import { poll } from "../../../core/http/deadline";
import { hasStatus } from "../../../core/http/status";
import type { Context, DeleteContext } from "../../../core/lifecycle/api";
import { pathOf } from "../client/client";
import type { Instance } from "../client/model";
import { findInstance, getInstance } from "../client/reads";
import type { InstanceTypes } from "./definition";
import { keepsBootVolume, keepsDataVolumes } from "./kept-volumes";
import type { InstanceRaw } from "./read";
import { successorOf } from "./replacement-mark";

type Calling = Context<InstanceTypes>;

export async function requestTermination(
  { client }: Calling,
  { id, compartmentId }: Instance,
  query: { preserveBootVolume: boolean; preserveDataVolumesCreatedAtLaunch: boolean },
): Promise<void> {
  await client.call("DELETE", pathOf("instances", id), { query }).catch(async (error: unknown) => {
    if (!hasStatus(error, 404, 409) || (await getInstance(client, id, { compartmentId, shared: false }))) throw error;
  });
}

/** The address, the host name and the volumes are held until the instance is TERMINATED. */
export async function awaitTermination(
  { client, deadline, progress }: Calling,
  { id, compartmentId }: Instance,
): Promise<void> {
  const hasEnded = async (): Promise<true | undefined> => {
    const found = await findInstance(client, id, { compartmentId, shared: false });
    if (!found || found.lifecycleState === "TERMINATED") return true;
    progress(`The instance ${id} is terminating`);
    return undefined;
  };
  await poll(hasEnded, { deadline, timedOut: () => `The instance ${id} has not terminated yet.` });
}

export async function terminate(context: DeleteContext<InstanceTypes>): Promise<void> {
  const { args, current, successor } = context;
  const { instance } = current.raw as InstanceRaw;
  const launched = successor ? undefined : await successorOf(context, instance);
  if (launched)
    context.warn(
      `A replacement launched the instance ${launched.id}. Unless the stack tracks it, it stays on the server.`,
    );
  await requestTermination(context, instance, {
    preserveBootVolume: keepsBootVolume(args) || successor?.preserveBootVolume === true,
    preserveDataVolumesCreatedAtLaunch:
      keepsDataVolumes(args) || successor?.preserveDataVolumesCreatedAtLaunch === true,
  });
  await awaitTermination(context, instance);
}
