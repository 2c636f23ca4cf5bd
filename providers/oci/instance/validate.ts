// What can be known of a launch beforehand, so that an old instance gives up nothing for one that must fail.
import { SteadyError, Taken } from "../../../core/errors";
import { hasStatus } from "../../../core/http/status";
import type { Context, ValidateContext } from "../../../core/lifecycle/api";
import { networkAddress, parseBlock } from "../../../core/values/address";
import { isDetached, isGone, type OciObject, type Vnic } from "../client/model";
import { getById } from "../client/reads";
import type { InstanceTypes } from "./definition";
import {
  attachmentsOf,
  BOOT,
  createdAtLaunch,
  type Disk,
  dataAttachments,
  isKeptFor,
  keepsBootVolume,
  keepsDataVolumes,
  volumesNamed,
} from "./kept-volumes";
import { launchDetails, startsFromVolume } from "./launch-details";
import { takenOnNetwork } from "./taken";

type Calling = Context<InstanceTypes>;

interface Shape {
  readonly shape: string;
  readonly ocpuOptions?: { readonly min?: number; readonly max?: number } | null;
  readonly memoryOptions?: Readonly<Record<`${"min" | "max"}${"" | "PerOcpu"}InGBs`, number | undefined>> | null;
}

const fieldFor = (kind: Disk["kind"]): string => (kind === BOOT ? "sourceDetails.sourceId" : "launchVolumeAttachments");

async function existing({ client }: Calling, field: string, collection: string, id: string): Promise<OciObject> {
  const found = await getById(client, collection, id).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
  });
  if (!found || isGone(found) || found.lifecycleState === "DELETED")
    throw new SteadyError(`${field}: ${id} does not exist, or this user may not read it.`);
  return found;
}

function demandWithin(field: string, value: number | undefined, least: number, most: number, of: string): void {
  if (value !== undefined && value < least) throw new SteadyError(`${field}: must be at least ${least} for ${of}.`);
  if (value !== undefined && value > most) throw new SteadyError(`${field}: must be at most ${most} for ${of}.`);
}

async function checkImageAndShape(context: Calling): Promise<void> {
  const { client, args } = context;
  const { compartmentId, availabilityDomain, shape, shapeConfig = {}, sourceDetails = {} } = args;
  const imageId = startsFromVolume(args) ? undefined : sourceDetails.sourceId;
  if (imageId !== undefined) {
    const { sizeInMBs } = await existing(context, "sourceDetails.sourceId", "images", imageId);
    const least = Math.ceil(Number(sizeInMBs) / 1024);
    demandWithin("sourceDetails.bootVolumeSizeInGbs", sourceDetails.bootVolumeSizeInGbs, least, Infinity, "this image");
  }
  const shapes = await client.list<Shape>("/shapes", { compartmentId, availabilityDomain, imageId });
  if (shape === undefined) return;
  const offered = shapes.find((one) => one.shape === shape);
  if (!offered) throw new SteadyError(`shape: ${shape} is not offered for this image in ${availabilityDomain}.`);
  const { ocpuOptions: cores, memoryOptions: memory } = offered;
  const { ocpus, memoryInGbs } = shapeConfig;
  demandWithin("shapeConfig.ocpus", ocpus, cores?.min ?? 0, cores?.max ?? Infinity, shape);
  const least = Math.max(memory?.minInGBs ?? 0, (memory?.minPerOcpuInGBs ?? 0) * (ocpus ?? 0));
  const most = Math.min(memory?.maxInGBs ?? Infinity, (memory?.maxPerOcpuInGBs ?? Infinity) * (ocpus ?? Infinity));
  demandWithin("shapeConfig.memoryInGbs", memoryInGbs, least, most, `this size of ${shape}`);
}

async function checkNetwork(context: Calling): Promise<void> {
  const { subnetId, nsgIds = [], privateIp, assignPublicIp } = context.args.createVnicDetails ?? {};
  for (const id of nsgIds) await existing(context, "createVnicDetails.nsgIds", "networkSecurityGroups", id);
  if (subnetId === undefined) return;
  const subnet = await existing(context, "createVnicDetails.subnetId", "subnets", subnetId);
  if (assignPublicIp && subnet.prohibitPublicIpOnVnic === true)
    throw new SteadyError("createVnicDetails.assignPublicIp: the subnet allows no public address.");
  const blocks = [subnet.cidrBlock, subnet.ipv4CidrBlocks].flat().flatMap((text) => parseBlock(String(text)) ?? []);
  const address = parseBlock(privateIp ?? "");
  const isInside = blocks.some(
    (block) => address && networkAddress({ ...address, prefix: block.prefix }) === networkAddress(block),
  );
  if (address && blocks.length > 0 && !isInside)
    throw new SteadyError(`createVnicDetails.privateIp: is not in the subnet's block ${subnet.cidrBlock}.`);
}

/** With `deleteBeforeReplace`, the old instance takes some volumes with it. */
async function checkVolumes(context: ValidateContext<InstanceTypes>): Promise<void> {
  const { client, args, deletedFirst: old } = context;
  for (const { kind, id } of volumesNamed(args)) {
    const volume = await existing(context, fieldFor(kind), kind.collection, id);
    if (String(volume.availabilityDomain).toLowerCase() !== args.availabilityDomain.toLowerCase())
      throw new SteadyError(
        `${fieldFor(kind)}: ${id} is in another availability domain, ${volume.availabilityDomain}.`,
      );
    if (!old || (kind === BOOT ? keepsBootVolume : keepsDataVolumes)(old.args)) continue;
    const attached = kind === BOOT ? [] : await dataAttachments(client, old.id, String(old.outputs.compartmentId));
    const doomed = [old.outputs.bootVolumeId, ...(await createdAtLaunch(client, attached)).map((one) => one.volume.id)];
    if (doomed.includes(id) || isKeptFor(old.id, volume)) {
      throw new SteadyError(
        `${fieldFor(kind)}: \`deleteBeforeReplace\` would delete ${id} with the old instance. Remove that option.`,
      );
    }
  }
}

export async function validate(context: ValidateContext<InstanceTypes>): Promise<void> {
  launchDetails(context.args);
  await checkImageAndShape(context);
  await checkNetwork(context);
  await checkVolumes(context);
}

/** Before the old instance is terminated: nothing that the new one needs may be held by a third. */
export async function refuseTakenByOthers(context: Calling, oldId: string, oldVnic: Vnic | undefined): Promise<void> {
  const { client, args } = context;
  const taken = await takenOnNetwork(context, oldVnic);
  if (taken) throw taken;
  for (const { kind, id, isShareable } of volumesNamed(args)) {
    if (isShareable) continue;
    const volume = await existing(context, fieldFor(kind), kind.collection, id);
    const attachments = await attachmentsOf(client, { kind, volume }, args.compartmentId);
    const held = attachments.find((one) => one.instanceId !== oldId && !isDetached(one));
    if (held) throw new Taken(`${fieldFor(kind)}: another instance has it.`, held.instanceId);
  }
}
