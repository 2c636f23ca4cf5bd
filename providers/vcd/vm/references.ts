import { nearest, SteadyError } from "../../../kit";
import type { VcdClient } from "../client/client";
import {
  defaultPolicyOf,
  findDisk,
  findPolicy,
  findStorageProfile,
  hardwareVersionsOf,
  type Policy,
  policyIdIn,
  type Vdc,
} from "../client/lookups";
import type { Vapp } from "../client/vms";
import { childrenOf, type Xml } from "../client/xml";
import { INTERNAL_DISKS, placeOf } from "./disk-fields";
import type { VmArgs } from "./fields";
import type { Nic } from "./network-fields";
import { NO_NETWORK } from "./nic-slots";
import { type DiskTerms, readDisks } from "./wire/disks";
import { POLICIES, type PolicyChanges, type PolicyField, policyOf } from "./wire/hardware";

interface Policies {
  readonly policies: PolicyChanges;
  /** The sizing policy that is to be assigned. */
  readonly sizing: Policy | undefined;
}

export interface References extends Policies {
  readonly storageProfile: string | undefined;
  readonly diskTerms: DiskTerms;
}

export interface Site {
  readonly vdc: Vdc;
  /** Absent before a standalone VM is made. */
  readonly vapp: Vapp | undefined;
}

interface Place extends Site {
  /** The VM or the template's VM, if it shows its disks. */
  readonly vm: Xml | undefined;
}

function assertNetworks({ vdc, vapp }: Place, nics: readonly Nic[]): void {
  const ofVdc = childrenOf(vdc.body, "AvailableNetworks", "Network").map(({ attrs }) => attrs.name ?? "");
  const inVapp = vapp && !vapp.standalone;
  const known = inVapp ? vapp.networks : new Map(ofVdc.map((name) => [name, "org"]));
  for (const [index, { name = NO_NETWORK, type }] of nics.entries()) {
    const kind = name === NO_NETWORK ? "none" : known.get(name);
    if (kind === undefined) {
      const where = inVapp ? `attached to the vApp "${vapp.name}"` : `in the VDC "${vdc.name}"`;
      throw new SteadyError(
        `networks[${index}].name: no network "${name}" is ${where}${nearest(name, [...known.keys()])}.`,
      );
    }
    if ((type ?? kind) !== kind) throw new SteadyError(`networks[${index}].type: "${name}" is of the type "${kind}".`);
  }
}

export function assertDisks({ vdc, vm }: Place, args: Partial<VmArgs>): void {
  const present = new Map(readDisks(vm).map((disk) => [placeOf(disk), disk]));
  for (const field of INTERNAL_DISKS) {
    for (const disk of args[field] ?? []) {
      const now = present.get(placeOf(disk));
      if (disk.storageProfile && disk.storageProfile !== now?.storageProfile)
        findStorageProfile(vdc, disk.storageProfile);
      if (now && now.sizeInMb > disk.sizeInMb)
        throw new SteadyError(`${field}: the disk at ${placeOf(disk)} has ${now.sizeInMb} MB, and cannot shrink.`);
      if (now || present.size === 0 || field === "internalDisks") continue;
      throw new SteadyError(
        `${field}: there is no disk at ${placeOf(disk)}, only at ${[...present.keys()].join("; ")}. internalDisks adds one.`,
      );
    }
  }
}

async function assertSupported(client: VcdClient, { firmware, bootOptions = {} }: Partial<VmArgs>): Promise<void> {
  const { bootRetryEnabled, bootRetryDelay, efiSecureBoot } = bootOptions;
  const asked = Object.entries({ firmware, bootRetryEnabled, bootRetryDelay, efiSecureBoot }).find(
    ([, value]) => value,
  );
  if (asked && !(await client.supports("37.1")))
    throw new SteadyError(`${asked[0]} needs Cloud Director 10.4.1 (API 37.1), and this server is older.`);
}

function assertOffered(vdc: Vdc, hardwareVersion: string | undefined): void {
  const offered = hardwareVersionsOf(vdc);
  if (hardwareVersion && offered.length > 0 && !offered.includes(hardwareVersion))
    throw new SteadyError(`hardwareVersion: the VDC "${vdc.name}" offers only ${offered.join(", ")}.`);
}

/** A VM must keep one policy, so one that gives up its last gets the VDC's default. */
async function resolvePolicies(client: VcdClient, { vdc, vm }: Place, args: Partial<VmArgs>): Promise<Policies> {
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

/** Looks up all that `args` names, and so finds a mistake before anything is written. */
export async function resolve(client: VcdClient, place: Place, args: Partial<VmArgs>): Promise<References> {
  const { vdc } = place;
  assertNetworks(place, args.networks ?? []);
  assertDisks(place, args);
  assertOffered(vdc, args.hardwareVersion);
  await assertSupported(client, args);
  await Promise.all((args.disks ?? []).map(({ name }) => findDisk(client, vdc, name)));
  return {
    ...(await resolvePolicies(client, place, args)),
    diskTerms: {
      profileHref: (name) => findStorageProfile(vdc, name),
      hasIopsAllocation: await client.supports("37.0"),
    },
    storageProfile: args.storageProfile && findStorageProfile(vdc, args.storageProfile),
  };
}
