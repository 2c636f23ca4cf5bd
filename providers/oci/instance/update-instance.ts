import { mapOf, type ValueMap } from "../../../kit";
import type { Instance } from "../client/model";
import { rewrite } from "../client/rewrite";
import { Instance as InstanceClass } from "./definition";
import { replacementMarkOf } from "./launch-tag";
import { changesAt, merged, type Update } from "./merge";
import { type InstanceRaw, instanceValues } from "./read";
import { isFlexible } from "./shape-fields";
import { pick, toWire } from "./wire";

const SENT_WHOLE = [
  "displayName",
  "freeformTags",
  "definedTags",
  "securityAttributes",
  "metadata",
  "extendedMetadata",
  "agentConfig",
  "instanceOptions",
  "availabilityConfig",
  "licensingConfigs",
  "isAiEnterpriseEnabled",
  "shape",
  "faultDomain",
  "capacityReservationId",
  "dedicatedVmHostId",
];
const SENT_IN_PART = ["shapeConfig", "launchOptions", "platformConfig", "isPvEncryptionInTransitEnabled"];

const removesMark = ({ current }: Update, instance: Instance): boolean =>
  current.unsettled !== undefined && replacementMarkOf(instance) !== undefined;

export const changedIn = (context: Update, block: string): ValueMap =>
  Object.fromEntries(changesAt(context, block).map(({ path, to }) => [path[1], to]));

/** A size that is left out could fall back to the shape's default, so the present ones are sent too. */
function shapeConfig(context: Update, live: ValueMap): ValueMap | undefined {
  const changed = changedIn(context, "shapeConfig");
  const { shape } = context.patch;
  if (shape === undefined ? Object.keys(changed).length === 0 : !isFlexible(shape)) return undefined;
  const present = mapOf(live.shapeConfig);
  const kept = ["memoryInGbs", changed.vcpus === undefined ? "ocpus" : ""];
  if (present.baselineOcpuUtilization !== "BASELINE_1_1") kept.push("baselineOcpuUtilization");
  return { ...pick(present, kept), ...changed };
}

function updateDetails(context: Update, instance: Instance): ValueMap {
  const { patch, args } = context;
  const live = instanceValues(instance);
  const launchOptions = { ...pick(patch, ["isPvEncryptionInTransitEnabled"]), ...changedIn(context, "launchOptions") };
  const platform = changesAt(context, "platformConfig").length > 0 && patch.platformConfig;
  const values = {
    // Written back without our own.
    metadata: removesMark(context, instance) ? live.metadata : undefined,
    ...merged(context, [], SENT_WHOLE, live),
    shapeConfig: shapeConfig(context, live),
    launchOptions: Object.keys(launchOptions).length > 0 ? launchOptions : undefined,
    platformConfig: platform ? pick(platform, ["type", "isSymmetricMultiThreadingEnabled"]) : undefined,
  };
  const { licensingConfigs, ...details } = toWire(InstanceClass.definition.root, values as ValueMap) as ValueMap;
  return {
    ...details,
    ...(licensingConfigs ? { licensingConfigs: [licensingConfigs] } : {}),
    ...pick(args, ["updateOperationConstraint"]),
  };
}

/** One request, so that all changes share one reboot. It never holds `sourceDetails`, which would swap the disk. */
export async function updateInstance(context: Update): Promise<void> {
  const { current, changes } = context;
  const { instance } = current.raw as InstanceRaw;
  const isDue =
    removesMark(context, instance) ||
    [...SENT_WHOLE, ...SENT_IN_PART].some((name) => changesAt(context, name).length > 0);
  const target = { collection: "instances", object: instance, isFresh: changes.length === 0 };
  if (isDue) await rewrite(context, target, (live) => updateDetails(context, live));
}
