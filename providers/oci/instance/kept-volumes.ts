// A replacement that has to terminate the old instance first keeps its volumes. Those that were to go with it get a
// mark at the end of their name, where there is always room, and only a volume with that mark is ever deleted.

import { merging, type RemainsContext, shortHash, type ValueMap } from "../../../kit";
import { pathOf } from "../client/client";
import { type Attachment, type DataAttachment, isDetached, isGone, type Volume } from "../client/model";
import { unlessHidden } from "../client/refusals";
import { amend } from "../client/work-requests";
import type { InstanceArgs } from "./fields";
import { startsFromVolume } from "./launch-details";
import type { Calling, InstanceTypes, Updating } from "./types";

export const BOOT = {
  noun: "boot volume",
  collection: "bootVolumes",
  attachments: "/bootVolumeAttachments",
  key: "bootVolumeId",
  deletion: "oci bv boot-volume delete --boot-volume-id",
  field: "sourceDetails.sourceId",
  setting: "preserveBootVolume",
  isPreserved: (args: InstanceArgs): boolean =>
    args.preserveBootVolume ?? (args.sourceDetails?.isPreserveBootVolumeEnabled || startsFromVolume(args)),
} as const;
export const DATA = {
  noun: "data volume",
  collection: "volumes",
  attachments: "/volumeAttachments",
  key: "volumeId",
  deletion: "oci bv volume delete --volume-id",
  field: "launchVolumeAttachments",
  setting: "preserveDataVolumesCreatedAtLaunch",
  isPreserved: (args: InstanceArgs): boolean => args.preserveDataVolumesCreatedAtLaunch ?? true,
} as const;

export interface Disk {
  readonly kind: typeof BOOT | typeof DATA;
  readonly volume: Volume;
}

export type Attached = readonly DataAttachment[] | undefined;

const LONGEST_NAME = 255;
const ANY_MARK = /-kept-[a-zA-Z\d]{10}$/;

const markFor = (instanceId: string): string => `-kept-${shortHash(instanceId).replace(/[_-]/g, "x")}`;

export const isKeptFor = (instanceId: string, volume: Volume | undefined): boolean =>
  volume?.displayName?.endsWith(markFor(instanceId)) === true;

/** The ids of the volumes that exist already, and that a launch with these arguments takes. */
export function volumesNamed(args: InstanceArgs): { kind: Disk["kind"]; id: string; isShareable?: boolean }[] {
  const boot = { kind: BOOT, id: startsFromVolume(args) ? args.sourceDetails?.sourceId : undefined };
  const data = (args.launchVolumeAttachments ?? []).map((one) => ({ ...one, kind: DATA, id: one.volumeId }));
  return [boot, ...data].flatMap(({ id, ...named }) => (id === undefined ? [] : { ...named, id }));
}

/** The instance's data volumes, or nothing if this user may not list them. */
export async function dataAttachments(
  { client }: Calling,
  instanceId: string,
  compartmentId: string,
): Promise<Attached> {
  const listed = await unlessHidden(client.list<DataAttachment>(DATA.attachments, { compartmentId, instanceId }));
  return listed?.filter((one) => !isDetached(one));
}

/** The data volumes that were made when the instance was launched. */
export function createdAtLaunch({ client }: Calling, attached: Attached = []): Promise<Disk[]> {
  const ids = attached.filter((one) => one.isVolumeCreatedDuringLaunch).map(({ volumeId }) => volumeId);
  return Promise.all(ids.map(async (id) => ({ kind: DATA, volume: await client.get<Volume>(DATA.collection, id) })));
}

/** Those of a volume's attachments that are in this compartment. */
export function attachmentsOf(
  { client }: Calling,
  { kind, volume }: Disk,
  compartmentId: string,
): Promise<Attachment[]> {
  const { id, availabilityDomain } = volume;
  return client.list(kind.attachments, { availabilityDomain, compartmentId, [kind.key]: id });
}

/** Marks a volume as kept of the instance `keptOf`. Without that it takes any mark off. */
export function setKeptMark({ client }: Calling, { kind, volume }: Disk, keptOf?: string): Promise<void> {
  const mark = keptOf === undefined ? "" : markFor(keptOf);
  return amend(client, kind.collection, volume.id, ({ displayName }) => {
    const name = (displayName ?? "").replace(ANY_MARK, "").slice(0, LONGEST_NAME - mark.length) + mark;
    return name === (displayName ?? "") ? undefined : { displayName: name || volume.id };
  });
}

export const leftToUser = ({ kind, volume }: Disk, { message }: Error): string =>
  `The old instance's ${kind.noun} ${volume.id} stays on the server. Once it is not needed, run \`${kind.deletion} ${volume.id}\`. ${message}`;

/** A new instance may boot from a volume that was kept of an earlier one. */
export async function unmarkBootVolume(context: Updating): Promise<void> {
  const { volume } = context.current.raw;
  if (volume && ANY_MARK.test(volume.displayName ?? ""))
    await unlessHidden(setKeptMark(context, { kind: BOOT, volume }));
}

/** The volumes that a replacement kept of a terminated instance. */
async function keptVolumes({ client, args, warn }: Calling, id: string, outputs: ValueMap): Promise<Disk[]> {
  if (BOOT.isPreserved(args) && DATA.isPreserved(args)) return [];
  const bootId = outputs.bootVolumeId?.toString();
  const boot = bootId ? await unlessHidden(client.get<Volume>(BOOT.collection, bootId)) : undefined;
  // Volumes stay behind when an instance moves.
  const declared = args.launchVolumeAttachments?.map((one) => one.launchCreateVolumeDetails?.compartmentId) ?? [];
  const homes = [String(outputs.compartmentId ?? args.compartmentId), boot?.compartmentId, ...declared];
  const disks: Disk[] = boot && !BOOT.isPreserved(args) ? [{ kind: BOOT, volume: boot }] : [];
  for (const kind of (boot ? [DATA] : [BOOT, DATA]).filter((one) => !one.isPreserved(args))) {
    for (const home of new Set(homes.flatMap((one) => one ?? []))) {
      const volumes = await unlessHidden(client.list<Volume>(`/${kind.collection}`, { compartmentId: home }));
      if (!volumes)
        warn(
          `A ${kind.noun} whose name ends in ${markFor(id)} may be left in ${home}, which cannot be listed without VOLUME_INSPECT.`,
        );
      disks.push(...(volumes ?? []).map((volume) => ({ kind, volume })));
    }
  }
  return disks.filter(({ volume }) => !isGone(volume) && isKeptFor(id, volume));
}

/** A volume that another instance has had since is no longer the old one's alone. */
async function isReused(context: RemainsContext<InstanceTypes>, disk: Disk): Promise<boolean> {
  const { id, outputs } = context;
  const homes = new Set([String(outputs.compartmentId), disk.volume.compartmentId]);
  const attachments = (await Promise.all([...homes].map((home) => attachmentsOf(context, disk, home)))).flat();
  const since = Date.parse(String(outputs.timeCreated));
  return attachments.some((one) => one.instanceId !== id && (!isDetached(one) || Date.parse(one.timeCreated) >= since));
}

export async function describeKeptVolumes(context: RemainsContext<InstanceTypes>): Promise<string | undefined> {
  const kept = await keptVolumes(context, context.id, context.outputs);
  if (kept.length === 0) return undefined;
  const named = kept.map(({ kind, volume }) => `${kind.noun} ${volume.id}`).join(", ");
  return (
    `The instance ${context.id} was terminated for a replacement that did not end, and these are kept: ${named}. ` +
    "To boot from the old disk, give its id as sourceDetails.sourceId."
  );
}

async function deleteKept(context: RemainsContext<InstanceTypes>, disk: Disk): Promise<void> {
  const { client, id, successor } = context;
  const { kind, volume } = disk;
  if (successor?.[kind.setting] || (await isReused(context, disk))) return setKeptMark(context, disk);
  await merging(async () => {
    const live = await client.get<Volume>(kind.collection, volume.id);
    if (!isGone(live) && isKeptFor(id, live))
      await client.call("DELETE", pathOf(kind.collection, live.id), { etag: live.etag, merged: true });
  });
}

/** Terminating an instance takes no permission to delete volumes, so a user may well lack it. */
export async function deleteKeptVolumes(context: RemainsContext<InstanceTypes>): Promise<void> {
  for (const disk of await keptVolumes(context, context.id, context.outputs))
    await unlessHidden(deleteKept(context, disk), (error) => context.warn(leftToUser(disk, error)));
}
