import { nearest, SteadyError } from "../../../kit";
import type { VcdClient } from "../client/client";
import {
  defaultPolicyOf,
  findDisk,
  findPolicy,
  findStorageProfile,
  hardwareVersionsOf,
  type Policy,
  type Vdc,
} from "../client/lookups";
import type { Vapp } from "../client/vms";
import { childrenOf, type Xml } from "../client/xml";
import { placeOf } from "./disk-fields";
import type { VmArgs } from "./fields";
import type { Nic } from "./network-fields";
import { NO_NETWORK } from "./nic-slots";
import { type DiskTerms, readDisks } from "./wire/disks";
import { POLICY_ELEMENTS, type PolicyChanges, readPolicies } from "./wire/settings";

export interface References {
  readonly storageProfile: string | undefined;
  readonly policies: PolicyChanges;
  /** The sizing policy that is to be assigned. */
  readonly sizing: Policy | undefined;
  readonly diskTerms: DiskTerms;
}

export interface Place {
  readonly vdc: Vdc;
  /** Absent before a standalone VM is made. */
  readonly vapp: Vapp | undefined;
  /** The VM or the template's VM, if it shows its disks. */
  readonly vm: Xml | undefined;
}

function assertNetworks({ vdc, vapp }: Place, nics: readonly Nic[]): void {
  const ofVdc = childrenOf(vdc.body, "AvailableNetworks", "Network").map(
    ({ attrs }) => [attrs.name ?? "", "org"] as const,
  );
  const inVapp = vapp && !vapp.standalone;
  const known = inVapp ? vapp.networks : new Map<string, string>(ofVdc);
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

export function assertDisks(
  { vdc, vm }: Place,
  { overrideTemplateDisks = [], internalDisks = [] }: Partial<VmArgs>,
): void {
  const present = new Map((vm ? readDisks(vm) : []).map((disk) => [placeOf(disk), disk]));
  for (const [field, disks] of Object.entries({ overrideTemplateDisks, internalDisks })) {
    for (const disk of disks) {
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
async function resolvePolicies(
  client: VcdClient,
  { vdc, vm }: Place,
  args: Partial<VmArgs>,
): Promise<Pick<References, "policies" | "sizing">> {
  const fields = Object.keys(POLICY_ELEMENTS) as (keyof PolicyChanges)[];
  const chosen = new Map<keyof PolicyChanges, Policy | undefined>();
  for (const field of fields) {
    const given = args[field];
    if (given !== undefined) chosen.set(field, given ? await findPolicy(client, vdc, field, given) : undefined);
  }
  const fallback = defaultPolicyOf(vdc);
  const keepsOne = fields.some((field) => args[field] ?? (vm && readPolicies(vm).values[field]));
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
