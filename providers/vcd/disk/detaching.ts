// The server grows or moves a disk only while it is detached, and a guest must not lose a disk that it is writing to.
import { type Context, SteadyError } from "../../../kit";
import type { VcdClient } from "../client/client";
import type { Entity } from "../client/entity";
import { diskPath, isSameId, urnOf } from "../client/ids";
import { type Located, readVm } from "../client/vms";
import { AffectedVm, hasGuest, restartAll, restoreAfterFailure } from "../vm/affected-vms";
import { ATTACH_MARK, type MetadataEntry } from "../vm/guest-fields";
import { metadataBody } from "../vm/metadata-xml";
import { moveDisk, readAttachments } from "../vm/sections/disks";
import { writeMetadata } from "../vm/sections/labels";
import type { DiskTypes, DiskUpdate, Slot } from "./types";

const SLOT = /(urn:vcloud:vm:[\da-f-]{36}) (\d+):(\d+)/g;

const markOf = (slots: readonly Slot[]): string =>
  slots.map(({ vm, busNumber, unitNumber }) => `${vm} ${busNumber}:${unitNumber}`).join(", ");

export function slotsOwed(metadata: readonly MetadataEntry[]): Slot[] | undefined {
  const mark = metadata.find(({ key }) => key === ATTACH_MARK)?.value;
  if (mark === undefined) return undefined;
  return [...mark.matchAll(SLOT)].map(([, vm = "", bus, unit]) => ({
    vm,
    busNumber: Number(bus),
    unitNumber: Number(unit),
  }));
}

export async function vmsWithIds(client: VcdClient, ids: readonly string[]): Promise<Located[]> {
  const found = await Promise.all([...new Set(ids)].map((id) => readVm(client, id, { shared: false })));
  return found.flatMap((one) => one ?? []);
}

/** How many of these VMs a change would restart. Throws if it must not. */
export async function countRestarts({ args, appliedTo }: Context<DiskTypes>, vms: readonly Located[]): Promise<number> {
  const running = vms.filter(({ vm }) => hasGuest(vm));
  const settings = await Promise.all(running.map(({ vm }) => appliedTo("vcd:Vm", urnOf("vm", vm.attrs.href))));
  if (!settings.some((applied) => args.preventUpdatePowerOff || applied?.preventUpdatePowerOff)) return running.length;
  throw new SteadyError(
    "A VM that has this disk would have to be powered off, which `preventUpdatePowerOff` forbids. Remove that setting, or stop the VM first.",
  );
}

/** Takes the disk from its VMs for `write`, and puts it back. With no `write`, only finishes what a killed run began. */
export async function whileDetached(context: DiskUpdate, disk: Entity, write?: () => Promise<void>): Promise<void> {
  const { client, id, args } = context;
  const { holders, owed = [] } = context.current.raw;
  const href = client.href(diskPath(id));
  const vms = await vmsWithIds(client, [...holders, ...owed.map(({ vm }) => vm)]);
  const users = vms.map(({ vm, vapp }) => {
    const user = new AffectedVm(context, vapp.id, vm);
    const present = readAttachments(vm).find((one) => isSameId(one.href, id));
    const { busNumber, unitNumber } = present ?? owed.find((slot) => slot.vm === user.machine.id) ?? {};
    return { user, isAttached: present !== undefined, slot: { vm: user.machine.id, busNumber, unitNumber } };
  });
  const attached = write ? users.filter(({ isAttached }) => isAttached) : [];
  await countRestarts(context, write ? vms.filter((_, index) => users[index]?.isAttached) : []);
  const mark = markOf(users.map(({ slot }) => slot));
  const putBack = async (): Promise<void> => {
    for (const { user, slot } of users) await moveDisk(user.machine, "attach", href, slot);
    await restartAll(users.map(({ user }) => user));
    await writeMetadata(disk, { metadata: {} }, { metadata: { [ATTACH_MARK]: mark } });
  };

  if (attached.length > 0)
    await disk.write("POST", "/metadata", "metadata", metadataBody([{ key: ATTACH_MARK, value: mark }]));
  try {
    for (const { user } of attached) await user.stop(args.forcePowerOff === true);
    for (const { user } of attached) await moveDisk(user.machine, "detach", href);
    await write?.();
  } catch (error) {
    await restoreAfterFailure(context, putBack);
    throw error;
  }
  await putBack();
}
