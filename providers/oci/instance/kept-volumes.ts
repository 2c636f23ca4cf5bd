// A replacement that has to terminate the old instance first keeps its volumes. Those that were to go with it get a
// mark at the end of their name, where there is always room, and only a volume with that mark is ever deleted.
import { type Context, merging, type RemainsContext, shortHash, type ValueMap } from "../../../kit";
import { type OciClient, pathOf } from "../client/client";
import { type Attachment, type DataAttachment, isDetached, isGone, type Volume } from "../client/model";
import { getById } from "../client/reads";
import { isDenied, unlessHidden } from "../client/refusals";
import { rewrite } from "../client/rewrite";
import type { InstanceArgs, InstanceTypes } from "./definition";
import { startsFromVolume } from "./launch-details";

type Calling = Context<InstanceTypes>;

export const BOOT = {
  noun: "boot volume",
  collection: "bootVolumes",
  attachments: "/bootVolumeAttachments",
  key: "bootVolumeId",
  deletion: "oci bv boot-volume delete --boot-volume-id",
} as const;
export const DATA = {
  noun: "data volume",
  collection: "volumes",
  attachments: "/volumeAttachments",
  key: "volumeId",
  deletion: "oci bv volume delete --volume-id",
} as const;

export interface Disk {
  readonly kind: typeof BOOT | typeof DATA;
  readonly volume: Volume;
}

const LONGEST_NAME = 255;
const ANY_MARK = /-kept-[a-zA-Z\d]{10}$/;

const markFor = (instanceId: string): string => `-kept-${shortHash(instanceId).replace(/[_-]/g, "x")}`;

export const isKeptFor = (instanceId: string, volume: Volume | undefined): boolean =>
  volume?.displayName?.endsWith(markFor(instanceId)) === true;

export const keepsBootVolume = (args: InstanceArgs): boolean =>
  args.preserveBootVolume ?? (args.sourceDetails?.isPreserveBootVolumeEnabled || startsFromVolume(args));

export const keepsDataVolumes = (args: InstanceArgs): boolean => args.preserveDataVolumesCreatedAtLaunch ?? true;

/** The ids of the volumes that exist already, and that a launch with these arguments takes. */
export function volumesNamed(args: InstanceArgs): { kind: Disk["kind"]; id: string; isShareable?: boolean }[] {
  const { sourceDetails: { sourceId } = {}, launchVolumeAttachments = [] } = args;
  return [
    ...(sourceId !== undefined && startsFromVolume(args) ? [{ kind: BOOT, id: sourceId }] : []),
    ...launchVolumeAttachments.flatMap(({ volumeId: id, isShareable }) =>
      id === undefined ? [] : { kind: DATA, id, isShareable },
    ),
  ];
}

/** Nothing if this user may not list them. */
export const dataAttachments = (
  client: OciClient,
  instanceId: string,
  compartmentId: string,
): Promise<DataAttachment[] | undefined> =>
  unlessHidden(client.list<DataAttachment>(DATA.attachments, { compartmentId, instanceId }));

/** The data volumes that were made when the instance was launched. */
export function createdAtLaunch(client: OciClient, attachments: readonly DataAttachment[] = []): Promise<Disk[]> {
  const created = attachments.filter((one) => one.isVolumeCreatedDuringLaunch && !isDetached(one));
  return Promise.all(
    created.map(async ({ volumeId }) => ({ kind: DATA, volume: await getById<Volume>(client, "volumes", volumeId) })),
  );
}

/** Those of a volume's attachments that are in this compartment. */
export const attachmentsOf = (
  client: OciClient,
  { kind, volume }: Disk,
  compartmentId: string,
): Promise<Attachment[]> =>
  client.list<Attachment>(kind.attachments, {
    availabilityDomain: String(volume.availabilityDomain),
    compartmentId,
    [kind.key]: volume.id,
  });

function rename(context: Calling, { kind, volume }: Disk, nameFor: (name: string) => string): Promise<void> {
  return rewrite(context, { collection: kind.collection, object: volume }, ({ displayName: name }) =>
    nameFor(name ?? "") === (name ?? "") ? undefined : { displayName: nameFor(name ?? "") || volume.id },
  );
}

export function markKept(context: Calling, instanceId: string, disk: Disk): Promise<void> {
  const mark = markFor(instanceId);
  return rename(context, disk, (name) => name.replace(ANY_MARK, "").slice(0, LONGEST_NAME - mark.length) + mark);
}

export const leftToUser = ({ kind, volume }: Disk): string =>
  `The old instance's ${kind.noun} ${volume.id} stays on the server. Once it is not needed, run \`${kind.deletion} ${volume.id}\`.`;

export const hasAnyMark = ({ displayName }: Volume): boolean => ANY_MARK.test(displayName ?? "");

export const unmarkKept = (context: Calling, disk: Disk): Promise<void> =>
  rename(context, disk, (name) => name.replace(ANY_MARK, ""));

/** The volumes that a replacement kept of a terminated instance. */
async function keptVolumes({ client, args, warn }: Calling, id: string, outputs: ValueMap): Promise<Disk[]> {
  const { bootVolumeId, compartmentId = args.compartmentId } = outputs as Record<string, string | undefined>;
  if (keepsBootVolume(args) && keepsDataVolumes(args)) return [];
  const boot = bootVolumeId ? await unlessHidden(getById<Volume>(client, BOOT.collection, bootVolumeId)) : undefined;
  // Volumes stay behind when an instance moves.
  const homes = [
    compartmentId,
    boot?.compartmentId,
    ...(args.launchVolumeAttachments ?? []).map((one) => one.launchCreateVolumeDetails?.compartmentId),
  ];
  async function listed(kind: Disk["kind"]): Promise<Disk[]> {
    const found: Disk[] = [];
    for (const home of new Set(homes.flatMap((one) => one ?? []))) {
      const volumes = await unlessHidden(client.list<Volume>(`/${kind.collection}`, { compartmentId: home }));
      if (!volumes)
        warn(
          `A ${kind.noun} whose name ends in ${markFor(id)} may be left in ${home}, which cannot be listed without VOLUME_INSPECT.`,
        );
      found.push(...(volumes ?? []).map((volume) => ({ kind, volume })));
    }
    return found;
  }
  const disks = [
    ...(keepsBootVolume(args) ? [] : boot ? [{ kind: BOOT, volume: boot }] : await listed(BOOT)),
    ...(keepsDataVolumes(args) ? [] : await listed(DATA)),
  ];
  return disks.filter(({ volume }) => !isGone(volume) && isKeptFor(id, volume));
}

export async function warnOfKeptVolumes(context: Calling, id: string, outputs: ValueMap): Promise<void> {
  for (const { kind, volume } of await keptVolumes(context, id, outputs)) {
    context.warn(
      `The instance ${id} is terminated, and its ${kind.noun} ${volume.id} was kept until its replacement is complete. ` +
        `Once a refresh has dropped the instance, nothing will delete the volume: use it, or run \`${kind.deletion} ${volume.id}\`.`,
    );
  }
}

/** A volume that another instance has had since is no longer the old one's alone. */
async function isReused({ client, id, outputs }: RemainsContext<InstanceTypes>, disk: Disk): Promise<boolean> {
  const homes = new Set([String(outputs.compartmentId), disk.volume.compartmentId]);
  const attachments = await Promise.all([...homes].map((home) => attachmentsOf(client, disk, home)));
  const launchedAt = Date.parse(String(outputs.timeCreated));
  return attachments
    .flat()
    .some((one) => one.instanceId !== id && (!isDetached(one) || Date.parse(one.timeCreated) >= launchedAt));
}

async function deleteKept(context: RemainsContext<InstanceTypes>, disk: Disk): Promise<void> {
  const { client, id, successor = {} } = context;
  const { kind, volume } = disk;
  const isWanted = kind === BOOT ? successor.preserveBootVolume : successor.preserveDataVolumesCreatedAtLaunch;
  if (isWanted || (await isReused(context, disk))) return unmarkKept(context, disk);
  const path = pathOf(kind.collection, volume.id);
  await merging(async () => {
    const { body: live, etag } = await client.call<Volume>("GET", path);
    if (!isGone(live) && isKeptFor(id, live)) await client.call("DELETE", path, { etag, merged: true });
  });
}

/** Terminating an instance takes no permission to delete volumes, so a user may well lack it. */
export async function deleteKeptVolumes(context: RemainsContext<InstanceTypes>): Promise<void> {
  for (const disk of await keptVolumes(context, context.id, context.outputs)) {
    await deleteKept(context, disk).catch((error: unknown) => {
      if (!isDenied(error)) throw error;
      context.warn(`${leftToUser(disk)} ${error.message}`);
    });
  }
}
