import {
  type Context,
  child,
  type Field,
  fieldAt,
  isMap,
  mapOf,
  type ReadContext,
  type Snapshot,
  UNREPORTED,
  type ValueMap,
  valueAt,
} from "../../../kit";
import { type BootVolume, type Instance, isAtRest, isGone, type Vnic } from "../client/model";
import { bootVolume, findInstance, primaryVnic } from "../client/reads";
import { Instance as InstanceClass, type InstanceTypes } from "./definition";
import { type Hidden, hiddenValues, noteIfHidden, reportHidden } from "./hidden-parts";
import { isKeptFor, warnOfKeptVolumes } from "./kept-volumes";
import { launchMarkOf, replacementMarkOf, withoutMarks } from "./launch-tag";
import { frozenDigests } from "./metadata-fields";
import { assignsPublicIp } from "./public-ip";
import { demandPurged } from "./traces";
import { flatten, fromWire, pick } from "./wire";

export interface InstanceRaw {
  readonly instance: Instance;
  readonly vnic: Vnic | undefined;
  readonly volume: BootVolume | undefined;
  readonly hidden: Hidden;
}

const OUTPUTS = [
  "launchMode",
  "isCrossNumaNode",
  "region",
  "securityAttributesState",
  "timeCreated",
  "timeMaintenanceRebootDue",
];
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

/** On OCI a missing setting is unset. An appliance takes these, and may never show them. */
const UNTOLD_BY_APPLIANCES = [
  "agentConfig",
  "availabilityConfig",
  "instanceOptions",
  "platformConfig",
  "shapeConfig",
  "securityAttributes",
  "licensingConfigs",
  "isAiEnterpriseEnabled",
];

export const fieldOf = (...path: string[]): Field => fieldAt(InstanceClass.definition.root, path) as Field;

/** OCI always has `systemTags`, and none of an appliance's shapes. */
const isAppliance = ({ systemTags, shape }: Instance): boolean => !isMap(systemTags) || /^VM\.PCA/.test(String(shape));

/** The settings that live on the instance itself. */
export function instanceValues(instance: Instance): ValueMap {
  const wire = { ...instance, licensingConfigs: child(instance.licensingConfigs, 0) ?? null };
  const values = fromWire(InstanceClass.definition.root, wire) as ValueMap;
  if (isAppliance(instance))
    Object.assign(
      values,
      pick(fromWire(InstanceClass.definition.root, wire, UNREPORTED) as ValueMap, UNTOLD_BY_APPLIANCES),
    );
  return {
    ...values,
    freeformTags: withoutMarks(values.freeformTags),
    ...(values.metadata !== undefined && { metadata: withoutMarks(values.metadata) }),
    shapeConfig: { baselineOcpuUtilization: "BASELINE_1_1", ...(isMap(values.shapeConfig) && values.shapeConfig) },
    capacityReservationId: values.capacityReservationId ?? "",
    isPvEncryptionInTransitEnabled: valueAt(values, "launchOptions.isPvEncryptionInTransitEnabled") ?? false,
  };
}

export function vnicValues(vnic: Vnic, instance: Instance): ValueMap {
  const values = fromWire(fieldOf("createVnicDetails"), vnic) as ValueMap;
  const untold = isAppliance(instance) && { securityAttributes: UNREPORTED };
  return {
    ...untold,
    nsgIds: [],
    ...values,
    freeformTags: withoutMarks(values.freeformTags),
  };
}

/** The instance's own `sourceDetails` says nothing reliable about size, performance or key. */
function sourceValues({ sourceDetails, imageId }: Instance, volume: BootVolume | undefined): object {
  const sourceType = child(sourceDetails, "sourceType") ?? "image";
  return {
    sourceType,
    sourceId:
      (sourceType === "image" ? (child(sourceDetails, "imageId") ?? imageId) : child(sourceDetails, "bootVolumeId")) ??
      undefined,
    bootVolumeSizeInGbs: volume?.sizeInGBs,
    bootVolumeVpusPerGb: volume?.vpusPerGB,
    kmsKeyId: volume?.kmsKeyId,
  };
}

function passingState({ instance, vnic, volume, hidden }: InstanceRaw): string | undefined {
  if (!isAtRest(instance.lifecycleState)) return `it is ${instance.lifecycleState}`;
  if (instance.securityAttributesState === "UPDATING") return "its security attributes are being updated";
  if (volume?.lifecycleState === "PROVISIONING") return "its boot volume is being updated";
  return vnic || hidden.createVnicDetails ? undefined : "its VNIC is not attached yet";
}

interface JustRead {
  readonly instance: Instance;
  readonly parts?: Omit<InstanceRaw, "instance">;
}

/** By the memo, which is one object throughout an operation. */
const justRead = new WeakMap<object, JustRead>();

/** Spares the operation's next read its requests for these. Nothing may be written in between. */
export function readNextAs({ memo }: Context<InstanceTypes>, known: JustRead): void {
  justRead.set(memo, known);
}

async function partsOf(
  context: ReadContext<InstanceTypes>,
  instance: Instance,
): Promise<Omit<InstanceRaw, "instance">> {
  const { client, memo, shared, previous } = context;
  const knownId = previous?.outputs.bootVolumeId as string | undefined;
  const hidden: Hidden = {};
  const [vnic, volume] = await Promise.all([
    noteIfHidden(hidden, "createVnicDetails", primaryVnic(client, instance, memo.vnic)),
    noteIfHidden(hidden, "sourceDetails", bootVolume(client, instance, { knownId, shared })),
  ]);
  return { vnic, volume, hidden };
}

/** Around a write, what counts is where a passing state ends. */
async function readParts(context: ReadContext<InstanceTypes>): Promise<InstanceRaw | undefined> {
  const { client, id, memo, shared, brief, deadline, wait } = context;
  const { raw } = await wait<{ raw?: InstanceRaw }>(`the instance ${id}`, async (report) => {
    const known = justRead.get(memo);
    justRead.delete(memo);
    const instance = known?.instance ?? (await findInstance(client, id, { compartmentId: memo.compartment, shared }));
    if (!instance) await demandPurged(context);
    // Its address, its host name and its volumes are held until it is TERMINATED.
    if (instance?.lifecycleState === "TERMINATING" && !shared) return void report("it is TERMINATING");
    if (!instance || isGone(instance)) return {};
    if (brief) return { raw: { instance, vnic: undefined, volume: undefined, hidden: {} } };
    const raw = { ...(known?.parts ?? (await partsOf(context, instance))), instance };
    memo.compartment = instance.compartmentId;
    if (raw.vnic) memo.vnic = raw.vnic.id;
    const waiting = passingState(raw);
    return shared || waiting === undefined || deadline.expired ? { raw } : void report(waiting);
  });
  return raw;
}

export const isSetAside = ({ instance, volume }: InstanceRaw): boolean =>
  replacementMarkOf(instance) !== undefined || isKeptFor(instance.id, volume);

function whyUnsettled({ memo }: Context<InstanceTypes>, raw: InstanceRaw): string | undefined {
  if (isSetAside(raw)) return "A replacement of it was not seen to end.";
  return launchMarkOf(raw.instance) === undefined || memo.keepsMark ? undefined : "Its launch was not seen to end.";
}

async function networkValues(
  context: ReadContext<InstanceTypes>,
  { instance, vnic, hidden }: InstanceRaw,
): Promise<object> {
  if (hidden.createVnicDetails) {
    const addresses = pick(context.previous?.outputs ?? {}, ["privateIp", "publicIp", "ipv6Addresses"]);
    return { createVnicDetails: hiddenValues(context, "createVnicDetails"), ...addresses };
  }
  if (!vnic) return {};
  const { privateIp, publicIp, ipv6Addresses } = vnic;
  return {
    createVnicDetails: { ...vnicValues(vnic, instance), assignPublicIp: await assignsPublicIp(context, vnic) },
    privateIp: privateIp ?? undefined,
    publicIp: publicIp || undefined,
    ipv6Addresses: Array.isArray(ipv6Addresses) && ipv6Addresses.length > 0 ? ipv6Addresses : undefined,
  };
}

export async function read(context: ReadContext<InstanceTypes>): Promise<Snapshot<InstanceTypes> | undefined> {
  const raw = await readParts(context);
  if (!raw && context.shared && context.previous)
    await warnOfKeptVolumes(context, context.id, context.previous.outputs);
  if (!raw) return undefined;
  if (context.brief) return { values: {}, raw };
  const { instance, volume, hidden } = raw;
  reportHidden(context, hidden);
  const { lifecycleState, shapeConfig } = instance;
  context.memo.frozen = frozenDigests(instance, context.args as ValueMap);
  const values = {
    ...instanceValues(instance),
    ...pick(instance, OUTPUTS),
    // Neither a backup nor a move says that the power has changed.
    state: ["CREATING_IMAGE", "MOVING"].includes(lifecycleState)
      ? (context.previous?.outputs.state ?? lifecycleState)
      : lifecycleState,
    sourceDetails: {
      ...sourceValues(instance, volume),
      ...(hidden.sourceDetails && hiddenValues(context, "sourceDetails")),
    },
    ...(await networkValues(context, raw)),
    bootVolumeId: hidden.sourceDetails ? context.previous?.outputs.bootVolumeId : volume?.id,
    shapeDetails: pick(mapOf(shapeConfig), SHAPE_DETAILS),
    systemTags: flatten(instance.systemTags),
  };
  return {
    values: values as Snapshot<InstanceTypes>["values"],
    unsettled: whyUnsettled(context, raw),
    raw,
  };
}
