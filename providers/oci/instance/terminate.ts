import { type DeleteContext, hasStatus } from "../../../kit";
import { pathOf } from "../client/client";
import type { Instance } from "../client/model";
import { findInstance, getInstance } from "../client/reads";
import { successorOf } from "./earlier-launches";
import { BOOT, DATA } from "./kept-volumes";
import type { Calling, InstanceTypes } from "./types";

export async function requestTermination(
  { client }: Calling,
  { id, compartmentId }: Instance,
  query: { preserveBootVolume: boolean; preserveDataVolumesCreatedAtLaunch: boolean },
): Promise<void> {
  await client.call("DELETE", pathOf("instances", id), { query }).catch(async (error: unknown) => {
    if (!hasStatus(error, 404, 409) || (await getInstance(client, id, { compartmentId }))) throw error;
  });
}

/** The address, the host name and the volumes are held until the instance is TERMINATED. */
export const awaitTermination = ({ client, wait }: Calling, { id, compartmentId }: Instance): Promise<true> =>
  wait(`the instance ${id} to terminate`, async (report) => {
    const found = await findInstance(client, id, { compartmentId });
    return !found || found.lifecycleState === "TERMINATED" || void report(`it is ${found.lifecycleState}`);
  });

export async function terminate(context: DeleteContext<InstanceTypes>): Promise<void> {
  const { args, current, successor } = context;
  const { instance } = current.raw;
  const launched = successor ? undefined : await successorOf(context, instance);
  if (launched)
    context.warn(
      `A replacement launched the instance ${launched.id}. Unless the stack tracks it, it stays on the server.`,
    );
  await requestTermination(context, instance, {
    preserveBootVolume: BOOT.isPreserved(args) || successor?.[BOOT.setting] === true,
    preserveDataVolumesCreatedAtLaunch: DATA.isPreserved(args) || successor?.[DATA.setting] === true,
  });
  await awaitTermination(context, instance);
}
