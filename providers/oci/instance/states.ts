import { randomUUID } from "node:crypto";
import { type DeleteContext, hasStatus, merging, SteadyError } from "../../../kit";
import { pathOf } from "../client/client";
import { AT_REST, type Instance } from "../client/model";
import { findInstance, getInstance, type LastSeen } from "../client/reads";
import { successorOf } from "./earlier-launches";
import { BOOT, DATA } from "./kept-volumes";
import type { Calling, InstanceTypes, Updating } from "./types";

type Located = LastSeen & { readonly id: string };

/** Waits for one of the states. An instance holds its address, its host name and its volumes until it is TERMINATED. */
export const awaitState = ({ client, wait }: Calling, where: Located, ...states: string[]): Promise<string> =>
  wait(`the instance ${where.id} to be ${states.join(" or ")}`, async (report) => {
    const state = (await findInstance(client, where.id, where))?.lifecycleState ?? "TERMINATED";
    if (state === "TERMINATED" && !states.includes(state))
      throw new SteadyError(`The instance ${where.id} has been terminated.`);
    return states.includes(state) ? state : void report(`it is still ${state}`);
  });

/** An action that has had to wait, or whose reply was lost, may no longer be due. So the state is read again. */
export async function setPower(context: Updating, desired: "RUNNING" | "STOPPED"): Promise<void> {
  const { client, id, args, memo } = context;
  const where = { id, compartmentId: memo.compartment };
  const action = desired === "RUNNING" ? "START" : args.forcePowerOff ? "STOP" : "SOFTSTOP";
  const options = { query: { action }, retryToken: randomUUID(), merged: true };
  const isSent = await merging(async () => {
    const state = await awaitState(context, where, ...AT_REST);
    return state !== desired && client.call("POST", pathOf("instances", id), options);
  });
  if (isSent) await awaitState(context, where, desired);
}

export async function requestTermination(
  { client }: Calling,
  { id, compartmentId }: Instance,
  query: { preserveBootVolume: boolean; preserveDataVolumesCreatedAtLaunch: boolean },
): Promise<void> {
  await client.call("DELETE", pathOf("instances", id), { query }).catch(async (error: unknown) => {
    if (!hasStatus(error, 404, 409) || (await getInstance(client, id, { compartmentId }))) throw error;
  });
}

export async function terminate(context: DeleteContext<InstanceTypes>): Promise<void> {
  const { args, current, successor, warn } = context;
  const { instance } = current.raw;
  const launched = successor ? undefined : await successorOf(context, instance);
  if (launched)
    warn(`A replacement launched the instance ${launched.id}. Unless the stack tracks it, it stays on the server.`);
  await requestTermination(context, instance, {
    preserveBootVolume: BOOT.isPreserved(args) || successor?.[BOOT.setting] === true,
    preserveDataVolumesCreatedAtLaunch: DATA.isPreserved(args) || successor?.[DATA.setting] === true,
  });
  await awaitState(context, instance, "TERMINATED");
}
