import { randomUUID } from "node:crypto";
import { merging, SteadyError } from "../../../kit";
import { pathOf } from "../client/client";
import { isAtRest } from "../client/model";
import { getInstance } from "../client/reads";
import type { Updating } from "./types";

/** An action that has had to wait, or whose reply was lost, may no longer be due. So the state is read again. */
export async function setPower(
  { client, id, args, memo, wait }: Updating,
  desired: "RUNNING" | "STOPPED",
): Promise<void> {
  const until = (what: string, isDone: (state: string) => boolean): Promise<string> =>
    wait(`the instance to be ${what}`, async (report) => {
      const state = (await getInstance(client, id, { compartmentId: memo.compartment }))?.lifecycleState;
      if (state === undefined) throw new SteadyError(`The instance ${id} has been terminated.`);
      return isDone(state) ? state : void report(`it is still ${state}`);
    });
  const action = desired === "RUNNING" ? "START" : args.forcePowerOff ? "STOP" : "SOFTSTOP";
  const options = { query: { action }, retryToken: randomUUID(), merged: true };
  const isSent = await merging(
    async () => (await until("at rest", isAtRest)) !== desired && client.call("POST", pathOf("instances", id), options),
  );
  if (isSent) await until(desired, (state) => state === desired);
}
