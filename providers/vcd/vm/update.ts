import { SteadyError } from "../../../kit";
import { theRights } from "../client/rights";
import { addressProblem, explainedBy } from "./addresses";
import { prepare } from "./job";
import { isUp, PREVENTED } from "./restarts";
import { writeCustomization } from "./sections/customization";
import { withAttachments } from "./sections/disks";
import { writeHardware } from "./sections/hardware";
import { writeMetadata, writeTags } from "./sections/labels";
import { awaitDhcp } from "./sections/nics";
import { writeExtraConfig, writeProperties } from "./sections/properties";
import { SOURCES } from "./source-fields";
import type { VmUpdate } from "./types";

/** What any VM takes as it is. One that its guest has shut down is still deployed, and takes little else. */
const ALWAYS_TAKEN = [...SOURCES, "name", "description", "metadata", "metadataEntries", "securityTags", "powerOn"];

/** All that needs the VM off shares one stop and one start. */
export async function update(context: VmUpdate): Promise<void> {
  const { args, memo, changes, current } = context;
  if (current.failedToBuild)
    throw new SteadyError("The server failed to build this VM. `pulumi up --replace URN` makes it anew.");
  const job = await prepare(context);
  const { machine, changed, live } = job;

  const wasUp = isUp(current.values, args);
  const customizes = changed.customization?.force === true;
  const restarts =
    wasUp &&
    changed.powerOn !== false &&
    (job.isCold || changes.some(({ effect, path }) => effect === "restart" && path[0] !== "sizingPolicyId"));
  if (restarts && args.preventUpdatePowerOff) {
    const unless = ` To tell whether the sizing policy needs that takes ${theRights("viewPolicies")}.`;
    throw new SteadyError(PREVENTED + (job.references.sizing?.isUnread ? unless : ""));
  }
  const needsUndeploy =
    !wasUp && Object.entries(changed).some(([key, value]) => value !== undefined && !ALWAYS_TAKEN.includes(key));
  const stops = restarts || needsUndeploy || changed.powerOn === false;
  // While a replacement sets the VM aside, only the values that it asks for are written.
  const finishes = current.unsettled !== undefined;
  const isOwedStart = finishes && (memo.fresh || memo.stopped) && args.powerOn !== false;
  const starts = restarts || (live.powerOn !== true && (changed.powerOn ?? isOwedStart));
  if (customizes && !starts && !memo.fresh)
    context.warn("`force` customizes a VM as it starts, and this one stays off. Turn `force` on again when it runs.");

  try {
    if (restarts) {
      memo.stopped = true;
      await machine.mark();
    }
    if (stops) await machine.stop(args.forcePowerOff === true);
    if (memo.fresh && args.consolidateDisksOnCreate) await machine.write("POST", "/action/consolidate");
    await withAttachments(job, () => writeHardware(job));
    for (const write of [writeCustomization, writeProperties, writeExtraConfig]) await write(job);
    await writeMetadata(machine, changed, live);
    await writeTags(job);
    if (starts) await machine.start(customizes);
  } catch (error) {
    // One that a killed replacement has left without its disks must not boot that way.
    if (memo.stopped && starts && (restarts || (finishes && !changed.disks))) await machine.startAfterFailure();
    const isAboutNics = error instanceof SteadyError && changed.networks !== undefined;
    throw isAboutNics ? explainedBy(addressProblem(job.raw.vapp, changed.networks, context.id), error) : error;
  }
  if (restarts || finishes) {
    Object.assign(memo, { fresh: undefined, stopped: undefined });
    await machine.unmark();
  }
  const mayGetAddress = starts || (live.powerOn && !stops && changed.networks);
  if (mayGetAddress && args.networkDhcpWaitSeconds) await awaitDhcp(job, args.networkDhcpWaitSeconds);
}
