import type { Names } from "../../../../kit";
import { urnOf } from "../../client/ids";
import { childOf, element, leaf, textOf, type Xml } from "../../client/xml";
import type { VmArgs } from "../fields";
import { flagOf, inOrder, numberOf, referenceTo } from "./section";

type BootOptions = NonNullable<VmArgs["bootOptions"]>;
type Capabilities = Pick<VmArgs, "cpuHotAddEnabled" | "memoryHotAddEnabled">;

export const POLICY_ELEMENTS = { placementPolicyId: "VmPlacementPolicy", sizingPolicyId: "VmSizingPolicy" } as const;

/** By argument: the href of the policy to assign, or `null` for none. */
export type PolicyChanges = Partial<Record<keyof typeof POLICY_ELEMENTS, string | null>>;

export function readBootOptions(vm: Xml): BootOptions {
  const options = childOf(vm, "BootOptions");
  return {
    bootDelay: numberOf(options, "BootDelay") ?? 0,
    bootRetryEnabled: flagOf(options, "BootRetryEnabled") ?? false,
    bootRetryDelay: numberOf(options, "BootRetryDelay") ?? 0,
    efiSecureBoot: flagOf(options, "EfiSecureBootEnabled") ?? false,
  };
}

export function bootOptions(vm: Xml, changes: BootOptions): Xml {
  const values = {
    BootDelay: changes.bootDelay,
    EnterBIOSSetup: changes.enterBiosSetupOnNextBoot,
    BootRetryEnabled: changes.bootRetryEnabled,
    BootRetryDelay: changes.bootRetryDelay,
    EfiSecureBootEnabled: changes.efiSecureBoot,
    NetworkBootProtocol: undefined,
  };
  return element("BootOptions", {}, inOrder(Object.keys(values), childOf(vm, "BootOptions"), values));
}

export function readCapabilities(vm: Xml): Capabilities {
  return {
    cpuHotAddEnabled: flagOf(vm, "VmCapabilities", "CpuHotAddEnabled") ?? false,
    memoryHotAddEnabled: flagOf(vm, "VmCapabilities", "MemoryHotAddEnabled") ?? false,
  };
}

export function capabilities(values: Capabilities): Xml {
  return element("VmCapabilities", {}, [
    leaf("MemoryHotAddEnabled", values.memoryHotAddEnabled),
    leaf("CpuHotAddEnabled", values.cpuHotAddEnabled),
  ]);
}

export function readPolicies(vm: Xml): { values: Record<string, string>; names: Names[string] } {
  const found = Object.entries(POLICY_ELEMENTS).map(([field, name]) => {
    const { id, href, name: title } = childOf(vm, "ComputePolicy", name)?.attrs ?? {};
    const given = id || href;
    return { field, id: given ? urnOf("vdcComputePolicy", given) : "", title };
  });
  return {
    values: Object.fromEntries(found.map(({ field, id }) => [field, id])),
    names: Object.fromEntries(found.flatMap(({ id, title }) => (id && title ? [[id, title]] : []))),
  };
}

/** A policy that is left out would be unassigned, so both are always named. */
export function computePolicy(vm: Xml | undefined, changes: PolicyChanges): Xml | undefined {
  const children = Object.entries(POLICY_ELEMENTS).flatMap(([field, name]) => {
    const change = changes[field as keyof PolicyChanges];
    const href = change === undefined ? childOf(vm, "ComputePolicy", name)?.attrs.href : change;
    return referenceTo(name, href || undefined) ?? [];
  });
  return children.length === 0 ? undefined : element("ComputePolicy", {}, children);
}

export interface Reconfiguration {
  readonly name?: string | undefined;
  readonly description?: string | undefined;
  readonly spec?: Xml | undefined;
  readonly storageProfile?: string | undefined;
  readonly policies?: PolicyChanges;
  readonly boot?: Xml | undefined;
}

/** The name, the description and the policies are always sent: the server would reset each one that is left out. */
export function reconfiguration(vm: Xml, changes: Reconfiguration): Xml {
  return element("Vm", { name: changes.name ?? vm.attrs.name }, [
    leaf("Description", changes.description ?? textOf(vm, "Description")),
    changes.spec,
    referenceTo("StorageProfile", changes.storageProfile),
    computePolicy(vm, changes.policies ?? {}),
    changes.boot,
  ]);
}
