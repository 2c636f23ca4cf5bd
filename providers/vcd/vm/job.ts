import { asideName, SteadyError, type UpdateContext } from "../../../kit";
import { findPolicy, type Policy, unlessMissing, type Vdc, vdcAt } from "../client/lookups";
import { getVapp } from "../client/vms";
import { changedFields } from "./changes";
import { namesake } from "./create";
import type { VmArgs } from "./fields";
import { Machine } from "./machine";
import { assertDisks, type References, resolve } from "./references";
import { assertFits, growsLive, type Size, sizeGap } from "./sizing";
import { liveOf, type VmRaw, type VmTypes } from "./types";
import { readPolicies } from "./wire/settings";

/** One update, with everything looked up. */
export interface Job {
  readonly context: UpdateContext<VmTypes>;
  readonly machine: Machine;
  readonly vdc: Vdc;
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
  vdc: Vdc,
  changed: Partial<VmArgs>,
  assigned: Policy | undefined,
): Promise<Size> {
  const keptId = changed.sizingPolicyId === undefined && readPolicies(current.raw.vm).values.sizingPolicyId;
  const resizes = [changed.cpus, changed.cpuCores, changed.memory].some((value) => value !== undefined);
  const matters = keptId && (resizes || args.sizingPolicyId);
  const policy =
    assigned ?? (matters ? await unlessMissing(findPolicy(client, vdc, "sizingPolicyId", keptId)) : undefined);
  if (!policy) return {};
  assertFits(policy, args);
  return assigned || args.sizingPolicyId ? sizeGap(policy, liveOf(current)) : {};
}

export async function prepare(context: UpdateContext<VmTypes>): Promise<Job> {
  const { client, id, current, memo } = context;
  const { raw } = current;
  const vdc = await vdcAt(client, raw.vapp.vdcHref);
  const live = liveOf(current);
  const changed = changedFields(context);
  const isAttached = changed.networks?.every(({ name }) => name === undefined || raw.vapp.networks.has(name)) ?? true;
  const vapp = isAttached || memo.fresh ? raw.vapp : await getVapp(client, raw.vapp.id);
  const place = { vdc, vapp, vm: raw.vm };
  // The server would let a standalone VM take its name back from what an interrupted replacement has made.
  const leavesAside = vapp.standalone && changed.name !== undefined && live.name === asideName(changed.name, id);
  if (leavesAside && (await namesake(context, { vdc, vapp: undefined }))) throw new SteadyError("name: it is taken.");
  // The template may not have shown its disks.
  if (memo.fresh) assertDisks(place, context.args);
  const references = await resolve(client, place, changed);
  const size = await sizeByPolicy(context, vdc, changed, references.sizing);
  const machine = new Machine(context, id, vapp.id, raw.vm);
  // A running VM would be left with a policy whose size it cannot take.
  const isCold = !growsLive(size, live) || references.sizing?.isUnread === true;
  return { context, machine, vdc, raw, live, changed: { ...changed, ...size }, references, isCold };
}
