import { isDeepStrictEqual } from "node:util";
import { readUpdate } from "./bodies";
import { isWindows } from "./catalog";
import { ApiError, demand } from "./errors";
import { begin, demandIdle, openRequest } from "./lifecycle";
import type { Instance, Machine, WorkRequest } from "./model";
import type { Server } from "./server";
import { withSettings } from "./settings";
import { sizing } from "./shapes";
import { writtenTags } from "./tags";
import { imageOf, reportedSource, type Source, volumeFor } from "./volumes";

const FROZEN_KEYS = ["ssh_authorized_keys", "user_data"];
const REBOOTING = ["shape", "shapeConfig", "faultDomain", "launchOptions", "platformConfig"] as const;

/** A change that needs a reboot shows only when its work request has finished. */
export function update(server: Server, machine: Machine, body: unknown): WorkRequest | undefined {
  const given = readUpdate(body, "");
  const { instance } = machine;
  demandIdle(machine);
  const next: Instance = {
    ...withSettings(server, instance, given),
    ...sizing(server, given, instance),
    ...writtenTags(server, instance, given),
  };
  checkChange(instance, next);
  const source = given.sourceDetails;
  if (source) Object.assign(next, swappedSource(server, instance, source));
  const isHeavy = source !== undefined || REBOOTING.some((name) => !isDeepStrictEqual(instance[name], next[name]));
  const reboots = isHeavy && instance.lifecycleState === "RUNNING";
  demand(
    !reboots || given.updateOperationConstraint !== "AVOID_DOWNTIME",
    "The update needs a reboot, and updateOperationConstraint is AVOID_DOWNTIME",
  );

  server.lag(machine, instance);
  server.touch(instance.id);
  const securityChanges = !isDeepStrictEqual(instance.securityAttributes, next.securityAttributes);
  const isRename = Object.keys(given).every((name) => name === "displayName");
  const request = isRename ? undefined : openRequest(server, machine, "UpdateInstance");
  if (!isHeavy) Object.assign(instance, next, { securityAttributes: instance.securityAttributes });
  if (securityChanges) instance.securityAttributesState = "UPDATING";
  const finish = (): void => {
    Object.assign(instance, next);
    if (reboots) machine.power.push("reboot");
    if (!source) return;
    if (!source.isPreserveBootVolumeEnabled) machine.bootVolume.lifecycleState = "TERMINATED";
    machine.formerVolumes.push(machine.bootVolume);
    machine.bootVolume = volumeFor(server, instance, source);
  };
  if (isHeavy || securityChanges) begin(server, machine, finish, request);
  else if (request) Object.assign(request, { status: "SUCCEEDED", timeFinished: server.now() });
  return request;
}

function checkChange(instance: Instance, next: Instance): void {
  for (const map of ["metadata", "extendedMetadata"] as const) {
    for (const key of FROZEN_KEYS) {
      demand(
        isDeepStrictEqual(instance[map][key], next[map][key]),
        `The ${map} field ${key} cannot be added, updated or removed after launch`,
      );
    }
  }
  demand(instance.dedicatedVmHostId || !next.dedicatedVmHostId, "An instance cannot move to a dedicated host");
  const isBareMetal = [instance, next].some(({ shape }) => shape.startsWith("BM."));
  const keepsPlatform =
    instance.shape === next.shape && isDeepStrictEqual(instance.platformConfig, next.platformConfig);
  demand(!isBareMetal || keepsPlatform, "The shape and platformConfig of a bare metal instance cannot be changed");
}

function swappedSource(server: Server, instance: Instance, source: Source): Partial<Instance> {
  demand(!server.isAppliance, "sourceDetails cannot be updated");
  const imageId = imageOf(server, source);
  if (source.imageId === instance.imageId) throw new ApiError(500, "InternalError", "Internal error occurred");
  demand(
    [imageId, instance.imageId].every((id) => !isWindows(server.images.get(id))),
    "A boot volume can only be replaced within one Linux distribution",
  );
  return { imageId, sourceDetails: reportedSource(server, source) };
}
