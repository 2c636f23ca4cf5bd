import { SteadyError } from "../../../core/errors";
import type { UpdateContext } from "../../../core/lifecycle/api";
import { asideName } from "../../../core/lifecycle/set-aside";
import { findPolicy, type Policy, unlessMissing } from "../client/lookups";
import { theRights } from "../client/rights";
import { getVapp } from "../client/vms";
import { addressProblem, explainedBy } from "./addresses";
import { changedFields } from "./changes";
import { namesake } from "./create";
import type { VmArgs, VmTypes } from "./definition";
import { Machine } from "./machine";
import type { VmRaw } from "./read";
import { assertDisks, type References, resolve } from "./references";
import { isUp, PREVENTED } from "./restarts";
import { assertFits, growsLive, type Size, sizeGap } from "./sizing";
import { SOURCES } from "./source-fields";
import { readPolicies } from "./wire/settings";
import { withAttachments } from "./write-attachments";
import { writeGuest } from "./write-guest";
import { writeHardware } from "./write-hardware";

/** One update, with everything looked up. */
export interface Job {
  readonly context: UpdateContext<VmTypes>;
  readonly machine: Machine;
  readonly raw: VmRaw;
  readonly live: Partial<VmArgs>;
  readonly changed: Partial<VmArgs>;
  readonly references: References;
  /** Whether the update needs the VM off for a reason that the preview could not see. */
  readonly isCold: boolean;
}

/** What the sizing policy changes of the VM's size. It wins over a declared size, so that must agree with it. */
async function sizeByPolicy(
  { client, args, current }: UpdateContext<VmTypes>,
  changed: Partial<VmArgs>,
  assigned: Policy | undefined,
): Promise<Size> {
  const { vdc, vm } = current.raw as VmRaw;
  const keptId = changed.sizingPolicyId === undefined && readPolicies(vm).values.sizingPolicyId;
  const resizes = [changed.cpus, changed.cpuCores, changed.memory].some((value) => value !== undefined);
  const matters = keptId && (resizes || args.sizingPolicyId);
  const policy =
    assigned ?? (matters ? await unlessMissing(findPolicy(client, vdc, "sizingPolicyId", keptId)) : undefined);
  if (!policy) return {};
  assertFits(policy, args);
  return assigned || args.sizingPolicyId ? sizeGap(policy, current.values as Size) : {};
}

async function prepare(context: UpdateContext<VmTypes>): Promise<Job> {
  const { client, id, current, memo } = context;
  const raw = current.raw as VmRaw;
  const live = current.values as Partial<VmArgs>;
  const changed = changedFields(context);
  const isAttached = changed.networks?.every(({ name }) => name === undefined || raw.vapp.networks.has(name)) ?? true;
  const vapp = isAttached || memo.fresh ? raw.vapp : await getVapp(client, raw.vapp.id);
  const place = { vdc: raw.vdc, vapp, vm: raw.vm };
  // The server would let a standalone VM take its name back from what an interrupted replacement has made.
  const leavesAside = vapp.standalone && changed.name !== undefined && live.name === asideName(changed.name, id);
  if (leavesAside && (await namesake(context, { vdc: raw.vdc, vapp: undefined })))
    throw new SteadyError("name: it is taken.");
  // The template may not have shown its disks.
  if (memo.fresh) assertDisks(place, context.args);
  const references = await resolve(client, place, changed);
  const size = await sizeByPolicy(context, changed, references.sizing);
  const machine = new Machine(context, id, vapp.id, raw.vm);
  // A running VM would be left with a policy whose size it cannot take.
  const isCold = !growsLive(size, live) || references.sizing?.isUnread === true;
  return { context, machine, raw, live, changed: { ...changed, ...size }, references, isCold };
}

async function writeAll(job: Job): Promise<void> {
  await withAttachments(job, () => writeHardware(job));
  await writeGuest(job);
}

/** What any VM takes as it is. One that its guest has shut down is still deployed, and takes little else. */
const ALWAYS_TAKEN: readonly string[] = [
  ...SOURCES,
  "name",
  "description",
  "metadata",
  "metadataEntries",
  "securityTags",
  "powerOn",
];

/** All that needs the VM off shares one stop and one start. */
export async function update(context: UpdateContext<VmTypes>): Promise<void> {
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
    await writeAll(job);
    if (starts) await machine.start(customizes);
  } catch (error) {
    // One that a killed replacement has left without its disks must not boot that way.
    if (memo.stopped && starts && (restarts || (finishes && !changed.disks))) await machine.rescue();
    const isAboutNics = error instanceof SteadyError && changed.networks !== undefined;
    throw isAboutNics ? explainedBy(addressProblem(job.raw.vapp, changed.networks, context.id), error) : error;
  }
  if (restarts || finishes) {
    Object.assign(memo, { fresh: undefined, stopped: undefined });
    await machine.unmark();
  }
  const mayGetAddress = starts || (live.powerOn && !stops && changed.networks);
  if (mayGetAddress && args.networkDhcpWaitSeconds) await machine.awaitDhcp(args.networkDhcpWaitSeconds);
}
