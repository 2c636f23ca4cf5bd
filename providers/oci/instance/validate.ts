// What can be known of a launch beforehand, so that an old instance gives up nothing for one that must fail.
import type { CheckNewContext, SetAsideContext, ValidateContext } from "../../../kit";
import { hasUnknown, networkAddress, parseBlock, SteadyError, Taken } from "../../../kit";
import { pathOf } from "../client/client";
import { isDetached, isGone, type OciObject } from "../client/model";
import { permissionsFor } from "../client/permissions";
import { unlessHidden } from "../client/refusals";
import { domainOf } from "./domains";
import { imageFilterOf, NoImage, newestImage } from "./images";
import { attachmentsOf, BOOT, createdAtLaunch, dataAttachments, isKeptFor, volumesNamed } from "./kept-volumes";
import { launchDetails, startsFromVolume } from "./launch-details";
import { launchArgs } from "./resolve";
import { checkFixedSizes, checkShape, demandWithin } from "./shapes";
import { takenOnNetwork } from "./taken";
import type { InstanceTypes } from "./types";

type Checking = ValidateContext<InstanceTypes>;

/**
 * A launch may name what its user cannot read. So a 404 counts only if the user can list such objects, or if the old
 * instance is about to be deleted on the strength of an id that it did not have. Otherwise there is no answer.
 */
async function lookUp(context: Checking, collection: string, id: string): Promise<OciObject | "missing" | undefined> {
  const { client, args, deletedFirst } = context;
  const found = await unlessHidden(client.get(collection, id));
  if (found) return isGone(found) || found.lifecycleState === "DELETED" ? "missing" : found;
  const isRisked = deletedFirst && !JSON.stringify(deletedFirst.args).includes(JSON.stringify(id));
  const query = { compartmentId: args.compartmentId, limit: 1 };
  return isRisked || (await unlessHidden(client.page(`/${collection}`, query))) ? "missing" : undefined;
}

const absence = (field: string, collection: string, id: string): string =>
  `${field}: ${id} does not exist, or this user lacks ${permissionsFor("GET", pathOf(collection, id))} on it.`;

async function existing(
  context: Checking,
  field: string,
  collection: string,
  id: string,
): Promise<OciObject | undefined> {
  const found = await lookUp(context, collection, id);
  if (found === "missing") throw new SteadyError(absence(field, collection, id));
  return found;
}

/** What a launch would look up. */
async function previewLookUps(context: CheckNewContext<InstanceTypes>): Promise<void> {
  const { availabilityDomain, shape, sourceDetails } = context.args;
  if (hasUnknown(shape)) return;
  if (!hasUnknown(availabilityDomain)) await domainOf(context);
  const filter = hasUnknown(sourceDetails) ? undefined : imageFilterOf(context.args);
  if (!filter) return;
  await newestImage(context, filter).catch((error: unknown) =>
    error instanceof NoImage ? context.warn(error.message) : Promise.reject(error),
  );
}

/** A preview only warns of a missing image or subnet, since another provider may be about to make it. */
export async function checkNew(context: CheckNewContext<InstanceTypes>): Promise<void> {
  const { args, preview, isChanged, once, warn } = context;
  const { compartmentId, availabilityDomain, shape, shapeConfig, sourceDetails, createVnicDetails } = args;
  if (hasUnknown(compartmentId)) return;
  // A size that has not changed may be one that `ignoreChanges` holds.
  const sizes = Object.entries(shapeConfig ?? {}).filter(([key]) => isChanged(`shapeConfig.${key}`));
  if (![availabilityDomain, shape, shapeConfig].some(hasUnknown))
    await checkFixedSizes(context, Object.fromEntries(sizes));
  if (preview && !context.stored) await previewLookUps(context);
  const isImage = !hasUnknown(sourceDetails?.sourceType) && !startsFromVolume(args);
  for (const [field, collection, id] of [
    ["sourceDetails.sourceId", "images", isImage ? sourceDetails?.sourceId : undefined],
    ["createVnicDetails.subnetId", "subnets", createVnicDetails?.subnetId],
  ] as const) {
    if (!preview || id === undefined || hasUnknown(id) || !isChanged(field)) continue;
    const found = await once([collection, id, compartmentId], () => lookUp(context, collection, id));
    if (found === "missing") warn(absence(field, collection, id));
  }
}

async function checkImageAndShape(context: Checking): Promise<void> {
  const { sourceId, bootVolumeSizeInGbs } = context.args.sourceDetails ?? {};
  const isImage = sourceId !== undefined && !startsFromVolume(context.args);
  const image = isImage ? await existing(context, "sourceDetails.sourceId", "images", sourceId) : undefined;
  const least = Math.ceil(Number(image?.sizeInMBs ?? 0) / 1024);
  demandWithin("sourceDetails.bootVolumeSizeInGbs", bootVolumeSizeInGbs, least, Infinity, "this image");
  await checkShape(context, image?.id);
}

async function checkNetwork(context: Checking): Promise<void> {
  const { subnetId, nsgIds = [], privateIp, assignPublicIp } = context.args.createVnicDetails ?? {};
  for (const id of nsgIds) await existing(context, "createVnicDetails.nsgIds", "networkSecurityGroups", id);
  if (subnetId === undefined) return;
  const subnet = await existing(context, "createVnicDetails.subnetId", "subnets", subnetId);
  if (!subnet) return;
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
async function checkVolumes(context: Checking): Promise<void> {
  const { args, deletedFirst: old } = context;
  for (const { kind, id } of volumesNamed(args)) {
    const volume = await existing(context, kind.field, kind.collection, id);
    if (volume && volume.availabilityDomain.toLowerCase() !== args.availabilityDomain.toLowerCase())
      throw new SteadyError(`${kind.field}: ${id} is in another availability domain, ${volume.availabilityDomain}.`);
    if (!old || kind.isPreserved(old.args)) continue;
    const attached = kind === BOOT ? [] : await dataAttachments(context, old.id, String(old.outputs.compartmentId));
    const toDelete = [
      old.outputs.bootVolumeId,
      ...(await createdAtLaunch(context, attached)).map((one) => one.volume.id),
    ];
    // Where the old volumes cannot be seen, only one that the old instance was given is known to outlive it.
    const mayBeDeleted =
      (kind === BOOT ? !old.outputs.bootVolumeId : !attached) && !volumesNamed(old.args).some((one) => one.id === id);
    if (mayBeDeleted || toDelete.includes(id) || isKeptFor(old.id, volume)) {
      throw new SteadyError(
        `${kind.field}: \`deleteBeforeReplace\` would delete ${id} with the old instance. Remove that option.`,
      );
    }
  }
}

export async function validate(given: Checking): Promise<void> {
  const context = { ...given, args: await launchArgs(given) };
  launchDetails(context.args);
  await checkImageAndShape(context);
  await checkNetwork(context);
  await checkVolumes(context);
}

/** Before the old instance is terminated: nothing that the new one needs may be held by a third. */
export async function refuseTakenByOthers(context: SetAsideContext<InstanceTypes>): Promise<void> {
  const { args, old } = context;
  // Without its id, the old VNIC cannot be told from another.
  const taken = old.memo.vnic && (await takenOnNetwork(context, old.memo.vnic));
  if (taken) throw taken;
  for (const { kind, id, isShareable } of volumesNamed(args)) {
    if (isShareable) continue;
    const volume = await existing(context, kind.field, kind.collection, id);
    const attachments = volume && (await unlessHidden(attachmentsOf(context, { kind, volume }, args.compartmentId)));
    const held = attachments?.find((one) => one.instanceId !== old.id && !isDetached(one));
    if (held) throw new Taken(`${kind.field}: another instance has it.`, held.instanceId);
  }
}
