import { randomUUID } from "node:crypto";
import type { Api } from "../../../kit";
import { pathOf } from "../client/client";
import { awaitWorkRequest } from "../client/work-requests";
import type { InstanceTypes } from "./definition";
import { endLaunch } from "./end-launch";
import { deleteKeptVolumes } from "./kept-volumes";
import { launch } from "./launch";
import type { Update } from "./merge";
import { setPower } from "./power";
import { type InstanceRaw, isSetAside, read } from "./read";
import { putBack, setAside, unmarkBootVolume } from "./set-aside";
import { checkFixedSizes } from "./shapes";
import { terminate } from "./terminate";
import { changedIn, updateInstance } from "./update-instance";
import { updateBootVolume, updateVnic } from "./update-parts";
import { validate } from "./validate";

async function move(context: Update, compartmentId: string): Promise<void> {
  const { client, id, memo } = context;
  const options = { json: { compartmentId }, retryToken: randomUUID() };
  const { workRequestId } = await client.call("POST", `${pathOf("instances", id)}/actions/changeCompartment`, options);
  await awaitWorkRequest(client, workRequestId);
  memo.compartment = compartmentId;
}

/** A stop goes first and a start last, so that neither is followed or preceded by a needless reboot. */
async function update(context: Update): Promise<void> {
  const { id, patch, current, changes } = context;
  const raw = current.raw as InstanceRaw;
  if (patch.shape) await checkFixedSizes(context, changedIn(context, "shapeConfig"));
  if (current.unsettled && isSetAside(raw)) await putBack(context);
  if (current.unsettled) await unmarkBootVolume(context, raw);
  if (patch.state === "STOPPED") await setPower(context, id, patch.state);
  if (patch.compartmentId) await move(context, patch.compartmentId);
  await updateBootVolume(context);
  await updateVnic(context);
  await updateInstance(context);
  if (patch.state === "RUNNING") await setPower(context, id, patch.state);
  await endLaunch(context, changes.length === 0 && !isSetAside(raw));
}

export const instanceApi: Api<InstanceTypes> = {
  read,
  create: launch,
  update,
  delete: terminate,
  deleteRemains: deleteKeptVolumes,
  setAside,
  validate,
  checkNew: checkFixedSizes,
};
