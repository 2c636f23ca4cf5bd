import { randomUUID } from "node:crypto";
import { SteadyError } from "../../../core/errors";
import { poll } from "../../../core/http/deadline";
import { hasStatus } from "../../../core/http/status";
import type { Api, Context, DeleteContext } from "../../../core/lifecycle/api";
import { pathOf } from "../client/client";
import { type Instance, isGone } from "../client/model";
import { getInstance } from "../client/reads";
import { awaitWorkRequest } from "../client/work-requests";
import type { InstanceTypes } from "./definition";
import { launch } from "./launch";
import { launchDetails, startsFromVolume } from "./launch-details";
import type { Update } from "./merge";
import { setPower } from "./power";
import { read } from "./read";
import { updateInstance } from "./update-instance";
import { updateBootVolume, updateVnic } from "./update-parts";

async function move(context: Update, compartmentId: string): Promise<void> {
  const { client, id, deadline, memo } = context;
  const options = { json: { compartmentId }, retryToken: randomUUID(), repeatable: true, deadline };
  const { workRequestId } = await client.call("POST", `${pathOf("instances", id)}/actions/changeCompartment`, options);
  if (workRequestId) await awaitWorkRequest(client, workRequestId, context);
  memo.compartment = compartmentId;
}

/** A stop goes first and a start last, so that neither is followed or preceded by a needless reboot. */
async function update(context: Update): Promise<void> {
  const { id, patch } = context;
  if (patch.state === "STOPPED") await setPower(context, id, patch.state);
  if (patch.compartmentId) await move(context, patch.compartmentId);
  await updateBootVolume(context);
  await updateVnic(context);
  await updateInstance(context);
  if (patch.state === "RUNNING") await setPower(context, id, patch.state);
}

/** It waits for TERMINATED, since the address, the host name and the volumes are held until then. */
async function terminate(context: DeleteContext<InstanceTypes>): Promise<void> {
  const { client, id, args, memo, deadline, progress } = context;
  const path = pathOf("instances", id);
  const unlessGone = async (error: unknown): Promise<undefined> => {
    const mayBeGone = hasStatus(error, 404, 409);
    if (mayBeGone && !(await getInstance(client, id, { compartmentId: memo.compartment, shared: false })))
      return undefined;
    throw error;
  };
  const stateNow = async (): Promise<string> =>
    (await client.call<Instance>("GET", path, { deadline }).catch(unlessGone))?.body.lifecycleState ?? "TERMINATED";
  const query = {
    preserveBootVolume:
      args.preserveBootVolume ?? (args.sourceDetails?.isPreserveBootVolumeEnabled || startsFromVolume(args)),
    preserveDataVolumesCreatedAtLaunch: args.preserveDataVolumesCreatedAtLaunch ?? true,
  };
  if (!isGone({ lifecycleState: await stateNow() }))
    await client.call("DELETE", path, { query, deadline }).catch(unlessGone);
  const hasEnded = async (): Promise<true | undefined> => {
    if ((await stateNow()) === "TERMINATED") return true;
    progress(`The instance ${id} is terminating`);
    return undefined;
  };
  await poll(hasEnded, { deadline, timedOut: () => `The instance ${id} has not terminated yet.` });
}

/** Before a replacement gives up the old instance: everything that the new one names must be there. */
async function validate({ client, args }: Context<InstanceTypes>): Promise<void> {
  launchDetails(args);
  const { sourceDetails, createVnicDetails: vnic, compartmentId, availabilityDomain, shape } = args;
  const source = startsFromVolume(args) ? "bootVolumes" : "images";
  const named = [
    ["sourceDetails.sourceId", source, sourceDetails?.sourceId],
    ["createVnicDetails.subnetId", "subnets", vnic?.subnetId],
    ...(vnic?.nsgIds ?? []).map((id) => ["createVnicDetails.nsgIds", "networkSecurityGroups", id]),
  ];
  for (const [field, collection = "", id] of named) {
    if (id === undefined) continue;
    await client.call("GET", pathOf(collection, id)).catch((error: unknown) => {
      throw hasStatus(error, 404)
        ? new SteadyError(`${field}: ${id} does not exist, or this user may not read it.`)
        : error;
    });
  }
  const imageId = source === "images" ? sourceDetails?.sourceId : undefined;
  const shapes = await client.list<{ shape: string }>("/shapes", { compartmentId, availabilityDomain, imageId });
  if (shape !== undefined && !shapes.some((offered) => offered.shape === shape))
    throw new SteadyError(`shape: ${shape} is not offered for this image in ${availabilityDomain}.`);
}

export const instanceApi: Api<InstanceTypes> = { read, create: launch, update, delete: terminate, validate };
