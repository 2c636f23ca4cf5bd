import { child, fromWire, isMap, mapOf, type Snapshot, UNREPORTED } from "../../../kit";
import { AT_REST, type Instance, isGone, type PrivateIp, type Vnic, type Volume } from "../client/model";
import { bootVolume, findInstance, primaryVnic } from "../client/reads";
import { unlessHidden } from "../client/refusals";
import { addressOutputs, fields, plainOutputs, unreportedByAppliances } from "./fields";
import { hiddenValues } from "./hidden-parts";
import { isKeptFor } from "./kept-volumes";
import { launchMarkOf, replacementMarkOf } from "./marks";
import { frozenDigests } from "./metadata-fields";
import { privateIpIdOf, visibleAddresses } from "./private-ip";
import { assignsPublicIp } from "./public-ip";
import { flatten } from "./tags";
import { demandPurged } from "./traces";
import type { Calling, InstanceRaw, InstanceTypes, Reading } from "./types";
import { pick } from "./values";

const SHAPE_DETAILS = [
  "processorDescription",
  "networkingBandwidthInGbps",
  "maxVnicAttachments",
  "gpus",
  "gpuDescription",
  "localDisks",
  "localDisksTotalSizeInGBs",
  "localDiskDescription",
];

/** OCI always has `systemTags`, and none of an appliance's shapes. */
const isAppliance = ({ systemTags, shape }: Instance): boolean => !isMap(systemTags) || /^VM\.PCA/.test(String(shape));

/** The values that live on the instance itself. */
function instanceValues({ previous }: Reading, instance: Instance): object {
  const { lifecycleState, launchOptions } = instance;
  const unreported = isAppliance(instance) && fromWire(unreportedByAppliances, instance, { missing: UNREPORTED });
  const values = { ...fromWire(fields, instance), ...unreported };
  return {
    ...values,
    ...pick(instance, Object.keys(plainOutputs)),
    // Neither a backup nor a move says that the power has changed.
    state: (["CREATING_IMAGE", "MOVING"].includes(lifecycleState) && previous?.outputs.state) || lifecycleState,
    shapeConfig: { baselineOcpuUtilization: "BASELINE_1_1", ...mapOf(values.shapeConfig) },
    isPvEncryptionInTransitEnabled: child(launchOptions, "isPvEncryptionInTransitEnabled") ?? false,
    shapeDetails: pick(instance.shapeConfig, SHAPE_DETAILS),
    systemTags: flatten(instance.systemTags),
  };
}

function vnicValues(context: Reading, { instance, vnic, hidden }: InstanceRaw): object {
  if (hidden.createVnicDetails) {
    const createVnicDetails = hiddenValues(context, "createVnicDetails", hidden.createVnicDetails);
    return { createVnicDetails, ...pick(context.previous?.outputs, Object.keys(addressOutputs)) };
  }
  if (!vnic) return {};
  const unreported = isAppliance(instance) && { securityAttributes: UNREPORTED };
  return {
    createVnicDetails: { ...unreported, ...fromWire(fields.createVnicDetails.inner, vnic) },
    vnicId: vnic.id,
    privateIp: vnic.privateIp ?? undefined,
    privateIpId: vnic.addressId,
    publicIp: vnic.publicIp || undefined,
    ipv6Addresses: vnic.ipv6Addresses?.length ? vnic.ipv6Addresses : undefined,
  };
}

/** The instance's own `sourceDetails` says nothing reliable about size, performance or key. */
function volumeValues(context: Reading, { instance, volume, hidden }: InstanceRaw): object {
  const { sourceType, imageId, bootVolumeId } = mapOf(instance.sourceDetails);
  const isImage = (sourceType ?? "image") === "image";
  const sourceDetails = {
    sourceType: sourceType ?? "image",
    sourceId: (isImage ? (imageId ?? instance.imageId) : bootVolumeId) ?? undefined,
    bootVolumeSizeInGbs: volume?.sizeInGBs,
    bootVolumeVpusPerGb: volume?.vpusPerGB,
    kmsKeyId: volume?.kmsKeyId,
    ...(hidden.sourceDetails && hiddenValues(context, "sourceDetails", hidden.sourceDetails)),
  };
  return { sourceDetails, bootVolumeId: hidden.sourceDetails ? context.previous?.outputs.bootVolumeId : volume?.id };
}

function passingState({ instance, vnic, volume, hidden }: InstanceRaw): string | undefined {
  if (!AT_REST.includes(instance.lifecycleState)) return `it is ${instance.lifecycleState}`;
  if (instance.securityAttributesState === "UPDATING") return "its security attributes are being updated";
  if (volume?.lifecycleState === "PROVISIONING") return "its boot volume is being updated";
  return vnic || hidden.createVnicDetails ? undefined : "its VNIC is not attached yet";
}

async function withParts(context: Reading, instance: Instance, known: Partial<InstanceRaw>): Promise<InstanceRaw> {
  const { client, memo, shared, previous } = context;
  const readVnic = async (): Promise<Vnic | undefined> => {
    let addresses: Promise<PrivateIp[] | undefined> | undefined;
    const onSole = (vnicId: string): void => {
      addresses = visibleAddresses(context, vnicId, instance.compartmentId).catch(() => undefined);
    };
    const vnic = await primaryVnic(client, instance, { knownId: memo.vnic, onSole });
    if (!vnic) return undefined;
    const [assignPublicIp, addressId] = await Promise.all([
      assignsPublicIp(context, vnic),
      privateIpIdOf(context, vnic, addresses),
    ]);
    return { ...vnic, assignPublicIp, ...(addressId && { addressId }) };
  };
  const readVolume = (): Promise<Volume | undefined> =>
    bootVolume(client, instance, { knownId: previous?.outputs.bootVolumeId?.toString(), shared });
  const hidden = { ...known.hidden };
  const [vnic, volume] = await Promise.all([
    "vnic" in known ? known.vnic : unlessHidden(readVnic(), (error) => (hidden.createVnicDetails = error)),
    "volume" in known ? known.volume : unlessHidden(readVolume(), (error) => (hidden.sourceDetails = error)),
  ]);
  memo.compartment = instance.compartmentId;
  if (vnic) memo.vnic = vnic.id;
  return { instance, vnic, volume, hidden };
}

/** Around a write, what counts is where a passing state ends. */
function readRaw(context: Reading): Promise<InstanceRaw | "gone"> {
  const { client, id, memo, scratch, shared, brief, deadline, wait } = context;
  return wait<InstanceRaw | "gone">(`the instance ${id}`, async (report) => {
    const { known = {} } = scratch;
    scratch.known = undefined;
    const instance = known.instance ?? (await findInstance(client, id, { compartmentId: memo.compartment, shared }));
    if (!instance) await demandPurged(context);
    // Its address, its host name and its volumes are held until it is TERMINATED.
    if (instance?.lifecycleState === "TERMINATING" && !shared) return void report("it is TERMINATING");
    if (!instance || isGone(instance)) return "gone";
    if (brief) return { instance, vnic: undefined, volume: undefined, hidden: {} };
    const raw = await withParts(context, instance, known);
    const waiting = passingState(raw);
    return shared || waiting === undefined || deadline.expired ? raw : void report(waiting);
  });
}

export const isSetAside = ({ instance, volume }: InstanceRaw): boolean =>
  replacementMarkOf(instance) !== undefined || isKeptFor(instance.id, volume);

function whyUnsettled({ memo }: Calling, raw: InstanceRaw): string | undefined {
  if (isSetAside(raw)) return "A replacement of it was not seen to end.";
  return launchMarkOf(raw.instance) === undefined || memo.keepsMark ? undefined : "Its launch was not seen to end.";
}

export async function read(context: Reading): Promise<Snapshot<InstanceTypes> | undefined> {
  const { args, memo, brief } = context;
  const raw = await readRaw(context);
  if (raw === "gone") return undefined;
  if (brief) return { values: {}, raw };
  const values = {
    ...instanceValues(context, raw.instance),
    ...vnicValues(context, raw),
    ...volumeValues(context, raw),
  };
  memo.frozen = frozenDigests(raw.instance, args);
  return { values, unsettled: whyUnsettled(context, raw), raw };
}
