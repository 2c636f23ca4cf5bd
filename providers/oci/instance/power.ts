import { randomUUID } from "node:crypto";
import { type Context, merging, SteadyError } from "../../../kit";
import { pathOf } from "../client/client";
import { isAtRest } from "../client/model";
import { getInstance } from "../client/reads";
import type { InstanceTypes } from "./definition";

/** An action that has had to wait, or whose reply was lost, may no longer be due. So the state is read again. */
export async function setPower(
  context: Context<InstanceTypes>,
  id: string,
  desired: "RUNNING" | "STOPPED",
): Promise<void> {
  const { client, args, memo, wait } = context;
  const until = (what: string, isDone: (state: string) => boolean): Promise<string> =>
    wait(`the instance to be ${what}`, async (report) => {
      const instance = await getInstance(client, id, { compartmentId: memo.compartment, shared: false });
      if (!instance) throw new SteadyError(`The instance ${id} has been terminated.`);
      const state = instance.lifecycleState;
      return isDone(state) ? state : void report(`it is still ${state}`);
    });
  const action = desired === "RUNNING" ? "START" : args.forcePowerOff ? "STOP" : "SOFTSTOP";
  const options = { query: { action }, retryToken: randomUUID(), merged: true };
  const isSent = await merging(
    async () => (await until("at rest", isAtRest)) !== desired && client.call("POST", pathOf("instances", id), options),
  );
  if (isSent) await until(desired, (state) => state === desired);
}
