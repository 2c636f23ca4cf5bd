import { SteadyError } from "../../../core/errors";
import { poll } from "../../../core/http/deadline";
import { hasStatus } from "../../../core/http/status";
import { mapOf } from "../../../core/values/map-of";
import type { ValueMap } from "../../../core/values/value";
import { pathOf } from "../client/client";
import type { BootVolume, PrivateIp, Vnic } from "../client/model";
import { rewrite } from "../client/rewrite";
import { hasRoom, lastingTags, launchTagOf, withLaunchTag } from "./launch-tag";
import { changesAt, merged, type Update } from "./merge";
import { fieldOf, type InstanceRaw, vnicValues } from "./read";
import { withHolder } from "./taken";
import { toWire } from "./wire";

const VNIC = "createVnicDetails";
const VNIC_FIELDS = [
  "displayName",
  "hostnameLabel",
  "nsgIds",
  "skipSourceDestCheck",
  "freeformTags",
  "definedTags",
  "securityAttributes",
];

async function addPublicIp({ client, deadline }: Update, vnic: Vnic): Promise<void> {
  const addresses = await client.list<PrivateIp>("/privateIps", { vnicId: vnic.id });
  const address = addresses.find(({ ipAddress }) => ipAddress === vnic.privateIp);
  if (!address) throw new SteadyError(`${VNIC}.assignPublicIp: the server does not list the VNIC's private address.`);
  const json = {
    compartmentId: address.compartmentId ?? vnic.compartmentId,
    lifetime: "EPHEMERAL",
    privateIpId: address.id,
  };
  await client.call("POST", "/publicIps", { json, deadline });
}

async function removePublicIp({ client, deadline }: Update, { publicIp: ipAddress }: Vnic): Promise<void> {
  const options = { json: { ipAddress }, repeatable: true, deadline };
  const { body } = await client.call<{ id: string; lifetime: string }>(
    "POST",
    "/publicIps/actions/getByIpAddress",
    options,
  );
  if (body.lifetime !== "EPHEMERAL") {
    throw new SteadyError(
      `${VNIC}.assignPublicIp: the VNIC has the reserved address ${ipAddress}, which is not this resource's to remove. Unassign it, or remove this setting.`,
    );
  }
  await client.call("DELETE", pathOf("publicIps", body.id), { deadline });
}

export async function updateVnic(context: Update): Promise<void> {
  const { instance, vnic } = context.current.raw as InstanceRaw;
  if (!vnic) {
    if (changesAt(context, VNIC).length > 0)
      throw new SteadyError(`${VNIC}: the instance has no primary VNIC attached.`);
    return;
  }
  const mark = launchTagOf(instance);
  const bodyFor = (fresh: Vnic): ValueMap => {
    const live = vnicValues(fresh, instance);
    const values = merged(context, [VNIC], VNIC_FIELDS, live);
    const tags = mapOf(values.freeformTags ?? live.freeformTags);
    if (mark !== undefined && hasRoom(tags)) values.freeformTags = withLaunchTag(tags, mark);
    return toWire(fieldOf(VNIC), values) as ValueMap;
  };
  const target = { collection: "vnics", object: vnic, isFresh: context.changes.length === 0 };
  if (VNIC_FIELDS.some((name) => changesAt(context, VNIC, name).length > 0)) {
    await rewrite(context, target, bodyFor).catch(async (error: unknown) => {
      throw hasStatus(error, 400, 409) ? await withHolder(context, error, instance.id, vnic) : error;
    });
  } else if (mark !== undefined && launchTagOf(vnic) !== mark && hasRoom(lastingTags(vnic))) {
    // A user may be allowed to launch but not to update a VNIC, and the launch must still end.
    await rewrite(context, target, bodyFor).catch((error: unknown) => {
      if (!hasStatus(error, 403, 404)) throw error;
    });
  }
  const [toggle] = changesAt(context, VNIC, "assignPublicIp");
  if (toggle) await (toggle.to ? addPublicIp : removePublicIp)(context, vnic);
}

export async function updateBootVolume(context: Update): Promise<void> {
  const { client, deadline, progress } = context;
  const [sizeInGBs, vpusPerGB, kmsKeyId] = ["bootVolumeSizeInGbs", "bootVolumeVpusPerGb", "kmsKeyId"].map(
    (name) => changesAt(context, "sourceDetails", name)[0]?.to,
  );
  if ((sizeInGBs ?? vpusPerGB ?? kmsKeyId) === undefined) return;
  const { volume } = context.current.raw as InstanceRaw;
  if (!volume) throw new SteadyError("sourceDetails: the instance has no boot volume attached.");
  const path = pathOf("bootVolumes", volume.id);
  const isReady = async (): Promise<true | undefined> => {
    if ((await client.call<BootVolume>("GET", path, { deadline })).body.lifecycleState !== "PROVISIONING") return true;
    progress("The boot volume is being updated");
    return undefined;
  };
  if ((sizeInGBs ?? vpusPerGB) !== undefined) {
    // The server refuses the size that the volume already has, as it would after a lost reply.
    await rewrite(context, { collection: "bootVolumes", object: volume }, (live) => ({
      ...(sizeInGBs !== undefined && sizeInGBs !== live.sizeInGBs && { sizeInGBs }),
      ...(vpusPerGB !== undefined && { vpusPerGB }),
    }));
    await poll(isReady, { deadline, timedOut: () => `The boot volume ${volume.id} is still being updated.` });
  }
  if (kmsKeyId !== undefined)
    await client.call("PUT", `${path}/kmsKey`, { json: { kmsKeyId }, merged: false, deadline });
}
