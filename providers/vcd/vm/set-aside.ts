// Before a replacement, the old VM gives up the addresses and disks that the new one needs.
import { createHash } from "node:crypto";
import { type SetAsideContext, SteadyError } from "../../../kit";
import { findDisk } from "../client/lookups";
import { addressesOf, addressProblem } from "./addresses";
import { namesake, siteOf } from "./create";
import type { Attachment } from "./disk-fields";
import type { VmArgs } from "./fields";
import { afterFailure, Machine } from "./machine";
import type { Nic } from "./network-fields";
import { NO_NETWORK } from "./nic-slots";
import { isUp } from "./restarts";
import { liveOf, type Site, type VmTypes } from "./types";

type Context = SetAsideContext<VmTypes>;

/** In the range that vSphere leaves to be assigned by hand. */
function spareMac(id: string, index: number): string {
  const [first = 0, second = 0, third = 0] = createHash("sha256").update(`${id} ${index}`).digest();
  return `00:50:56:${[first % 0x40, second, third].map((byte) => byte.toString(16).padStart(2, "0")).join(":")}`;
}

/** The old VM's NICs as they are to be put back. What a killed replacement has taken from one is as it was declared. */
function nicsBefore(context: Context): Nic[] {
  const { id, args } = context.old;
  return (liveOf(context.old.current).networks ?? []).map(({ type, isPrimary, adapterType, ...live }, index) => {
    const declared = args.networks?.[index];
    const mac = live.mac === spareMac(id, index) ? (declared?.mac ?? live.mac) : live.mac;
    if (live.name === NO_NETWORK && declared) return { ...declared, mac };
    const unlessLeased = (mode: Nic["ipAllocationMode"], ip?: string): string | undefined =>
      mode === "DHCP" ? undefined : ip;
    const ip = unlessLeased(live.ipAllocationMode, live.ip);
    return { ...live, mac, ip, secondaryIp: unlessLeased(live.secondaryIpAllocationMode, live.secondaryIp) };
  });
}

/** The same NICs without what the new VM declares. One that gives up an address leaves its network. */
function nicsAfter(context: Context, before: readonly Nic[]): Nic[] {
  const { args, old } = context;
  const addresses = new Set(args.networks?.flatMap(addressesOf));
  const macs = new Set(args.networks?.flatMap(({ mac }) => mac?.toLowerCase() ?? []));
  return before.map((nic, index) => {
    const held = [nic, liveOf(context.old.current).networks?.[index] ?? {}].flatMap(addressesOf);
    const mac = macs.has(nic.mac?.toLowerCase() ?? "") ? spareMac(old.id, index) : nic.mac;
    if (held.some((address) => addresses.has(address))) return { name: NO_NETWORK, ipAllocationMode: "NONE", mac };
    return mac === nic.mac ? nic : { ...nic, mac };
  });
}

function disksToGiveUp(context: Context): Attachment[] {
  const held = [...(liveOf(context.old.current).disks ?? []), ...(context.old.args.disks ?? [])];
  return (context.args.disks ?? []).flatMap((desired) => {
    const { name, busNumber, unitNumber } = held.find((disk) => disk.name === desired.name) ?? {};
    return name === undefined ? [] : [{ name, busNumber, unitNumber }];
  });
}

/** Throws if a third VM has something that the new one needs. */
async function assertRestIsFree(context: Context, { vdc, vapp }: Site): Promise<void> {
  const { client, args, old } = context;
  const problem = addressProblem(vapp, args.networks, old.id);
  if (problem) throw problem;
  for (const [index, { name }] of (args.disks ?? []).entries()) {
    if (
      !liveOf(context.old.current).disks?.some((disk) => disk.name === name) &&
      (await findDisk(client, vdc, name)).isTaken
    )
      throw new SteadyError(`disks[${index}]: another VM has this disk. Detach it there first.`);
  }
}

const withoutUndefined = (values: Partial<VmArgs>): Partial<VmArgs> => JSON.parse(JSON.stringify(values));

export async function setAside(context: Context): Promise<void> {
  const { args, old } = context;
  const before = nicsBefore(context);
  const after = nicsAfter(context, before);
  const disks = disksToGiveUp(context);
  const changesNics = after.some((nic, index) => nic !== before[index]);
  if (!changesNics && disks.length === 0) return;
  const site = await siteOf(context);
  // The creation is then refused, with advice about that VM.
  if (await namesake(context, site)) return;
  await assertRestIsFree(context, site);

  const from: Partial<VmArgs> = { ...(changesNics && { networks: before }), ...(disks.length > 0 && { disks }) };
  const to: Partial<VmArgs> = { ...(changesNics && { networks: after }), ...(disks.length > 0 && { disks: [] }) };
  // A guest must have written all its data to a disk before it loses it, and a MAC changes only while the VM is off.
  const mustBeOff = disks.length > 0 || after.some(({ mac }, index) => mac !== before[index]?.mac);
  if (old.memo.stopped || (mustBeOff && isUp(liveOf(context.old.current), {}))) {
    const { vm, vapp } = old.current.raw;
    const machine = new Machine({ ...context, memo: old.memo }, old.id, vapp.id, vm);
    context.unmarkWith(() => afterFailure(() => machine.unmark()));
    await machine.mark();
    from.powerOn = true;
    Object.assign(to, { powerOn: false, forcePowerOff: args.forcePowerOff === true });
  }
  await context.change(withoutUndefined(from), withoutUndefined(to));
}
