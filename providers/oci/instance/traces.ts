import { valueAt } from "../../../kit";
import { isGone, type PrivateIp } from "../client/model";
import { outOfSight } from "../client/reads";
import { unlessHidden } from "../client/refusals";
import type { Reading } from "./types";

/**
 * An instance that answers 404 and has left its compartment is purged, or has moved to one that this user cannot read.
 * A move leaves the VNIC and the boot volume behind, so they tell which. Throws unless they show that it is gone.
 */
export async function demandPurged({ client, id, args, memo, previous }: Reading): Promise<void> {
  const stored = (path: string): string | undefined => valueAt(previous?.outputs, path)?.toString();
  const moved = "as after a move to a compartment that this user cannot read";

  // A VNIC ends with its instance, but answers 404 to a user without the right too.
  const vnic = memo.vnic === undefined ? undefined : await unlessHidden(client.get("vnics", memo.vnic));
  if (vnic && isGone(vnic)) return;
  if (vnic) throw outOfSight(id, `Its VNIC ${vnic.id} still exists, ${moved}`);
  const [subnetId, vlanId] = [stored("createVnicDetails.subnetId"), stored("createVnicDetails.vlanId")];
  if (memo.vnic !== undefined && (subnetId ?? vlanId) !== undefined) {
    const query = { subnetId, vlanId, ipAddress: stored("privateIp") };
    const addresses = await unlessHidden(client.list<PrivateIp>("/privateIps", query));
    if (addresses?.some(({ vnicId }) => vnicId === memo.vnic))
      throw outOfSight(id, `Its address is still in use, ${moved}`);
    if (addresses) return;
  }

  // A boot volume may have been preserved, so only its end proves anything.
  const volumeId = stored("bootVolumeId");
  const volume = volumeId === undefined ? undefined : await unlessHidden(client.get("bootVolumes", volumeId));
  if (volume && isGone(volume)) return;
  if (volume) throw outOfSight(id, `Its VNIC cannot be read, and its boot volume ${volume.id} still exists`);
  // The list shows that this user would see the volume. One that was never seen may have had a hidden attachment.
  const path = volumeId === undefined ? "/bootVolumeAttachments" : "/bootVolumes";
  const availabilityDomain = stored("availabilityDomain") ?? args.availabilityDomain;
  const query = { compartmentId: memo.compartment, availabilityDomain, limit: 1 };
  if (!(await unlessHidden(client.page(path, query)))) {
    throw outOfSight(
      id,
      "Neither its VNIC nor its boot volume can be read (VNIC_READ with PRIVATE_IP_READ would tell, as would VOLUME_INSPECT)",
    );
  }
}
