import { randomUUID } from "node:crypto";
import { hasStatus, mapOf, toWire, type ValueMap } from "../../../kit";
import { pathOf } from "../client/client";
import { awaitWorkRequest } from "../client/work-requests";
import { fields, type InstanceArgs } from "./fields";
import { missingPart } from "./hidden-parts";
import { unmarkBootVolume } from "./kept-volumes";
import { LAUNCH_KEY, launchMarkOf, refusesMarks, unmarking } from "./marks";
import { addPublicIp, removePublicIp } from "./public-ip";
import { isSetAside } from "./read";
import { putBack, unmarkAsReplaced } from "./set-aside";
import { isFlexible } from "./shape-fields";
import { checkFixedSizes } from "./shapes";
import { setPower } from "./states";
import { withHolder } from "./taken";
import type { InstanceRaw, Updating } from "./types";
import { pick, unlessEmpty } from "./values";

type Attempt = Pick<Updating, "current" | "patch" | "changes">;

/** The settings of a block that change, each as it must be afterwards. */
function changedIn({ patch, changes }: Attempt, block: keyof InstanceArgs): ValueMap {
  const names = changes.filter(({ path }) => path[0] === block).map(({ path }) => path[1]);
  return pick(patch[block], names);
}

/** `merge` for a write to one part, which need read only that part again. Nothing is read if there is no body. */
async function writePart(
  context: Updating,
  part: "instance" | "vnic" | "volume",
  bodyFor: (attempt: Attempt) => ValueMap | undefined,
  send: (body: ValueMap, raw: InstanceRaw) => Promise<void>,
): Promise<void> {
  if (bodyFor(context) === undefined) return;
  const { scratch, merge } = context;
  const { [part]: _, ...others } = context.current.raw;
  scratch.known = others;
  await merge(async (fresh) => {
    scratch.known = others;
    const body = bodyFor(fresh);
    if (body !== undefined) await send(body, fresh.current.raw);
  }).finally(() => delete scratch.known);
}

function updateBootVolume(context: Updating): Promise<void> {
  const { client, wait } = context;
  const bodyFor = (attempt: Attempt): ValueMap | undefined => unlessEmpty(changedIn(attempt, "sourceDetails"));
  return writePart(context, "volume", bodyFor, async (changed, { volume, hidden }) => {
    if (!volume) throw missingPart(hidden, "sourceDetails");
    const { bootVolumeSizeInGbs: sizeInGBs, bootVolumeVpusPerGb: vpusPerGB, kmsKeyId } = changed;
    const json = pick({ sizeInGBs, vpusPerGB }, ["sizeInGBs", "vpusPerGB"]);
    if (unlessEmpty(json)) {
      await awaitWorkRequest(client, (await client.put("bootVolumes", volume, json)).workRequestId);
      await wait(`the boot volume ${volume.id}`, async (report) => {
        const { lifecycleState } = await client.get("bootVolumes", volume.id);
        return lifecycleState !== "PROVISIONING" || void report("it is being updated");
      });
    }
    if (kmsKeyId !== undefined)
      await client.call("PUT", `${pathOf("bootVolumes", volume.id)}/kmsKey`, { json: { kmsKeyId }, merged: false });
  });
}

function updateVnic(context: Updating): Promise<void> {
  const { client, id } = context;
  const bodyFor = (attempt: Attempt): ValueMap | undefined => {
    // Declaring the default of this one needs no write, and any other change replaces the instance.
    const { assignPrivateDnsRecord: _, ...changed } = changedIn(attempt, "createVnicDetails");
    return unlessEmpty(toWire(fields.createVnicDetails.inner, changed));
  };
  return writePart(context, "vnic", bodyFor, async ({ assignPublicIp, ...json }, { vnic, hidden }) => {
    if (!vnic) throw missingPart(hidden, "createVnicDetails");
    if (unlessEmpty(json)) {
      const reply = await client.put("vnics", vnic, json).catch(async (error: unknown) => {
        throw hasStatus(error, 400, 409) ? await withHolder(context, error, id) : error;
      });
      await awaitWorkRequest(client, reply.workRequestId);
    }
    if (assignPublicIp !== undefined) await (assignPublicIp ? addPublicIp : removePublicIp)(context, vnic);
  });
}

/** A size that is left out could fall back to the shape's default, so the present ones are sent too. */
function shapeConfig(attempt: Attempt): ValueMap | undefined {
  const changed = changedIn(attempt, "shapeConfig");
  const { shape } = attempt.patch;
  if (shape === undefined ? !unlessEmpty(changed) : !isFlexible(shape)) return undefined;
  const present = mapOf(attempt.current.values.shapeConfig);
  const kept = ["memoryInGbs", changed.vcpus === undefined ? "ocpus" : ""];
  if (present.baselineOcpuUtilization !== "BASELINE_1_1") kept.push("baselineOcpuUtilization");
  return { ...pick(present, kept), ...changed };
}

/** It never holds `sourceDetails`, which would swap the disk. */
function updateDetails(attempt: Attempt): ValueMap | undefined {
  const { compartmentId, createVnicDetails, sourceDetails, isPvEncryptionInTransitEnabled, ...own } = attempt.patch;
  const values = {
    ...own,
    shapeConfig: shapeConfig(attempt),
    launchOptions: unlessEmpty({ isPvEncryptionInTransitEnabled, ...changedIn(attempt, "launchOptions") }),
    platformConfig: own.platformConfig && pick(own.platformConfig, ["type", "isSymmetricMultiThreadingEnabled"]),
  };
  return unlessEmpty(toWire(fields, values));
}

/** One request, so that all changes share one reboot. */
function updateInstance(context: Updating): Promise<void> {
  const { client, args } = context;
  return writePart(context, "instance", updateDetails, async (details, { instance }) => {
    const json = { ...details, ...pick(args, ["updateOperationConstraint"]) };
    await awaitWorkRequest(client, (await client.put("instances", instance, json)).workRequestId);
  });
}

/** Takes the launch's mark off. A user may be allowed to launch but not to update, and the launch must still end. */
async function endLaunch(context: Updating): Promise<void> {
  const { client, id, memo, scratch, current, warn } = context;
  const bodyFor = (attempt: Attempt): ValueMap | undefined => unmarking(attempt.current.raw.instance, LAUNCH_KEY);
  let readBack: InstanceRaw | undefined;
  let whyKept: string | undefined;
  await writePart(context, "instance", bodyFor, async (json, raw) => {
    const { body, workRequestId } = await client.put("instances", raw.instance, json);
    if (body?.id === id && launchMarkOf(body) === undefined) {
      // If nothing else was written, the reply serves as the read-back.
      if (raw === current.raw) readBack = { ...raw, instance: body };
      return;
    }
    await awaitWorkRequest(client, workRequestId);
    if (launchMarkOf(await client.get("instances", id)) !== undefined) whyKept = "";
  }).catch((error: unknown) => {
    if (!refusesMarks(error)) throw error;
    whyKept = ` ${error.message}`;
  });
  scratch.known = readBack;
  if (whyKept !== undefined && !memo.keepsMark)
    warn(`The key ${LAUNCH_KEY} stays in the instance's metadata, and can be removed.${whyKept}`);
  memo.keepsMark = whyKept === undefined ? undefined : true;
}

async function move({ client, id, memo }: Updating, compartmentId: string): Promise<void> {
  const options = { json: { compartmentId }, retryToken: randomUUID() };
  const { workRequestId } = await client.call("POST", `${pathOf("instances", id)}/actions/changeCompartment`, options);
  await awaitWorkRequest(client, workRequestId);
  memo.compartment = compartmentId;
}

/** A stop goes first and a start last, so that neither is followed or preceded by a needless reboot. */
export async function update(context: Updating): Promise<void> {
  const { patch, current } = context;
  const wasSetAside = current.unsettled && isSetAside(current.raw);
  if (patch.shape) await checkFixedSizes(context, changedIn(context, "shapeConfig"));
  if (wasSetAside) await putBack(context);
  if (current.unsettled) await unmarkBootVolume(context);
  if (patch.state === "STOPPED") await setPower(context, patch.state);
  await updateBootVolume(context);
  await updateVnic(context);
  // The parts are read again through the instance as it was, so it moves only after them.
  if (patch.compartmentId) await move(context, patch.compartmentId);
  await updateInstance(context);
  if (wasSetAside) await unmarkAsReplaced(context, context.id);
  if (patch.state === "RUNNING") await setPower(context, patch.state);
  await endLaunch(context);
}
