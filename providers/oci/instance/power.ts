import { randomUUID } from "node:crypto";
import { SteadyError } from "../../../core/errors";
import { poll } from "../../../core/http/deadline";
import { merging } from "../../../core/http/merging";
import type { Context } from "../../../core/lifecycle/api";
import { pathOf } from "../client/client";
import { isAtRest } from "../client/model";
import { getInstance } from "../client/reads";
import type { InstanceTypes } from "./definition";

/** Waits until `isDone` accepts the state, which is `undefined` once the instance is gone. */
export function awaitState(
  { client, memo, deadline, progress }: Context<InstanceTypes>,
  id: string,
  isDone: (state: string | undefined) => boolean,
): Promise<{ state: string | undefined }> {
  let state: string | undefined;
  const probe = async (): Promise<{ state: string | undefined } | undefined> => {
    state = (await getInstance(client, id, { compartmentId: memo.compartment, shared: false }))?.lifecycleState;
    if (isDone(state)) return { state };
    progress(`The instance is ${state}`);
    return undefined;
  };
  return poll(probe, { deadline, timedOut: () => `The instance is still ${state}.` });
}

/** An action that has had to wait, or whose reply was lost, may no longer be due. So the state is read again. */
export async function setPower(
  context: Context<InstanceTypes>,
  id: string,
  wanted: "RUNNING" | "STOPPED",
): Promise<void> {
  const { client, args } = context;
  const action = wanted === "RUNNING" ? "START" : args.forcePowerOff ? "STOP" : "SOFTSTOP";
  const options = { query: { action }, retryToken: randomUUID(), merged: true };
  const isSent = await merging(async () => {
    const { state } = await awaitState(context, id, (now) => now === undefined || isAtRest(now));
    if (state === undefined) throw new SteadyError(`The instance ${id} has been terminated.`);
    return state !== wanted && client.call("POST", pathOf("instances", id), options);
  });
  if (isSent) await awaitState(context, id, (now) => now === wanted || now === undefined);
}
