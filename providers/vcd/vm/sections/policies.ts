// Compute policies, and the size that one fixes.

import { SteadyError } from "../../../../kit";
import type { VcdClient } from "../../client/client";
import { defaultPolicyOf, findPolicy, type Policy, policyIdIn, unlessMissing, type Vdc } from "../../client/lookups";
import { childOf, element, referenceTo, type Xml } from "../../client/xml";
import type { VmArgs } from "../fields";
import { policyFields } from "../hardware-fields";
import {
  liveOf,
  type Place,
  type Policies,
  type PolicyChanges,
  type PolicyField,
  type VmRead,
  type VmUpdate,
} from "../types";

export const POLICIES = Object.keys(policyFields) as PolicyField[];

const elementOf = (field: PolicyField): string => String(policyFields[field].options.wire);

/** The VM's reference to its policy. */
export const policyOf = (vm: Xml | undefined, field: PolicyField): Xml | undefined =>
  childOf(vm, "ComputePolicy", elementOf(field));

/** A policy that is left out would be unassigned, so both are always named. */
export function computePolicy(vm: Xml | undefined, changes: PolicyChanges = {}): Xml | undefined {
  const children = POLICIES.map((field) => {
    const { [field]: href = policyOf(vm, field)?.attrs.href } = changes;
    return referenceTo(elementOf(field), href);
  });
  return children.some(Boolean) ? element("ComputePolicy", {}, children) : undefined;
}

/** Where the program asks for no policy, the VDC's default is none. */
export function assignedPolicies(args: VmArgs, vdc: Vdc, vm: Xml): Partial<VmArgs> {
  const ids = POLICIES.map((field) => {
    const id = policyIdIn(policyOf(vm, field));
    return [field, args[field] === "" && id === defaultPolicyOf(vdc) ? "" : id];
  });
  return Object.fromEntries(ids);
}

/** A VM must keep one policy, so one that gives up its last gets the VDC's default. */
export async function resolvePolicies(client: VcdClient, { vdc, vm }: Place, args: Partial<VmArgs>): Promise<Policies> {
  const chosen = new Map<PolicyField, Policy | undefined>();
  for (const field of POLICIES) {
    const given = args[field];
    if (given !== undefined) chosen.set(field, given ? await findPolicy(client, vdc, field, given) : undefined);
  }
  const fallback = defaultPolicyOf(vdc);
  const keepsOne = POLICIES.some((field) => args[field] ?? policyIdIn(policyOf(vm, field)));
  if (fallback && chosen.size > 0 && !keepsOne) {
    const policy = await findPolicy(client, vdc, "sizingPolicyId", fallback);
    chosen.set(policy.isSizingOnly === false ? "placementPolicyId" : "sizingPolicyId", policy);
  }
  const policies = Object.fromEntries([...chosen].map(([field, policy]) => [field, policy?.href ?? null]));
  return { policies, sizing: chosen.get("sizingPolicyId") };
}

export type Size = Pick<VmArgs, "cpus" | "cpuCores" | "memory">;

/** What the policy fixes at another value than `size` has. */
function sizeGap({ cpuCount, coresPerSocket, memory }: Policy, size: Size): Size {
  const fixed = Object.entries({ cpus: cpuCount, cpuCores: coresPerSocket, memory });
  return Object.fromEntries(fixed.filter(([field, value]) => value && value !== (size[field as keyof Size] ?? value)));
}

export function assertFits(policy: Policy, args: Size): void {
  for (const [field, value] of Object.entries(sizeGap(policy, args))) {
    throw new SteadyError(
      `${field}: the sizing policy "${policy.name}" fixes it at ${value}. Declare that, or no ${field}.`,
    );
  }
}

/** Whether a running VM can take these sizes. */
export function growsLive(changes: Size, live: Partial<VmArgs>): boolean {
  const grows = (to: number | undefined, from = 0, isHot = false): boolean => to === undefined || (isHot && to > from);
  return (
    changes.cpuCores === undefined &&
    grows(changes.cpus, live.cpus, live.cpuHotAddEnabled) &&
    grows(changes.memory, live.memory, live.memoryHotAddEnabled)
  );
}

/** A failed move to another policy can record the policy and leave the size as it was. */
export async function sizingProblem(context: VmRead, vdc: Vdc, vm: Xml, size: Size): Promise<string | undefined> {
  const assigned = policyIdIn(policyOf(vm, "sizingPolicyId"));
  if (!context.args.sizingPolicyId || !assigned) return undefined;
  const policy = await unlessMissing(findPolicy(context.client, vdc, "sizingPolicyId", assigned));
  const lacking = Object.entries(policy ? sizeGap(policy, size) : {}).map(([field, value]) => `${field} ${value}`);
  return lacking.length === 0 ? undefined : `The VM does not have its sizing policy's ${lacking.join(" and ")}.`;
}

/** What the sizing policy changes of the VM's size. It wins over a declared size, so that must agree with it. */
export async function sizeByPolicy(
  context: VmUpdate,
  vdc: Vdc,
  changed: Partial<VmArgs>,
  assigned?: Policy,
): Promise<Size> {
  const { client, args, current } = context;
  const keptId = changed.sizingPolicyId === undefined && policyIdIn(policyOf(current.raw.vm, "sizingPolicyId"));
  const resizes = [changed.cpus, changed.cpuCores, changed.memory].some((value) => value !== undefined);
  const matters = keptId && (resizes || args.sizingPolicyId);
  const policy =
    assigned ?? (matters ? await unlessMissing(findPolicy(client, vdc, "sizingPolicyId", keptId)) : undefined);
  if (!policy) return {};
  assertFits(policy, args);
  return assigned || args.sizingPolicyId ? sizeGap(policy, liveOf(current)) : {};
}
