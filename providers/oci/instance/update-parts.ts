import { hasStatus, type ValueMap } from "../../../kit";
import { pathOf } from "../client/client";
import type { BootVolume, Vnic } from "../client/model";
import { rewrite } from "../client/rewrite";
import { missingPart, VNIC_FIELDS, VOLUME_FIELDS } from "./hidden-parts";
import { changesAt, merged, type Update } from "./merge";
import { setPublicIp } from "./public-ip";
import { fieldOf, type InstanceRaw, vnicValues } from "./read";
import { withHolder } from "./taken";
import { toWire } from "./wire";

const VNIC = "createVnicDetails";

export async function updateVnic(context: Update): Promise<void> {
  const { instance, vnic, hidden } = context.current.raw as InstanceRaw;
  const isWritten = VNIC_FIELDS.some((name) => changesAt(context, VNIC, name).length > 0);
  const [toggle] = changesAt(context, VNIC, "assignPublicIp");
  if (!isWritten && !toggle) return;
  if (!vnic) throw missingPart(hidden, VNIC);
  const bodyFor = (fresh: Vnic): ValueMap =>
    toWire(fieldOf(VNIC), merged(context, [VNIC], VNIC_FIELDS, vnicValues(fresh, instance))) as ValueMap;
  if (isWritten) {
    await rewrite(context, { collection: "vnics", object: vnic }, bodyFor).catch(async (error: unknown) => {
      throw hasStatus(error, 400, 409) ? await withHolder(context, error, instance.id, vnic) : error;
    });
  }
  if (toggle) await setPublicIp(context, vnic, toggle.to === true);
}

export async function updateBootVolume(context: Update): Promise<void> {
  const { client, wait } = context;
  const [sizeInGBs, vpusPerGB, kmsKeyId] = VOLUME_FIELDS.map(
    (name) => changesAt(context, "sourceDetails", name)[0]?.to,
  );
  if ((sizeInGBs ?? vpusPerGB ?? kmsKeyId) === undefined) return;
  const { volume, hidden } = context.current.raw as InstanceRaw;
  if (!volume) throw missingPart(hidden, "sourceDetails");
  const path = pathOf("bootVolumes", volume.id);
  const isReady = async (report: (state: string) => void): Promise<true | undefined> => {
    if ((await client.call<BootVolume>("GET", path)).body.lifecycleState !== "PROVISIONING") return true;
    report("it is being updated");
    return undefined;
  };
  if ((sizeInGBs ?? vpusPerGB) !== undefined) {
    // The server refuses the size that the volume already has, as it would after a lost reply.
    await rewrite(context, { collection: "bootVolumes", object: volume }, (live) => ({
      ...(sizeInGBs !== undefined && sizeInGBs !== live.sizeInGBs && { sizeInGBs }),
      ...(vpusPerGB !== undefined && { vpusPerGB }),
    }));
    await wait(`the boot volume ${volume.id}`, isReady);
  }
  if (kmsKeyId !== undefined) await client.call("PUT", `${path}/kmsKey`, { json: { kmsKeyId }, merged: false });
}
