import { nearest, SteadyError } from "../../../kit";
import type { VcdClient } from "../client/client";
import { findDisk, findStorageProfile, hardwareVersionsOf, type Vdc } from "../client/lookups";
import { childrenOf } from "../client/xml";
import type { VmArgs } from "./fields";
import type { Nic } from "./network-fields";
import { NO_NETWORK } from "./nic-slots";
import { assertDisks } from "./sections/disks";
import { resolvePolicies } from "./sections/policies";
import type { Place, References } from "./types";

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
