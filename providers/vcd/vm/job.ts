import { asideName, SteadyError, UNREPORTED } from "../../../kit";
import { vdcAt } from "../client/lookups";
import { getVapp } from "../client/vms";
import { namesake } from "./create";
import { type Disk, INTERNAL_DISKS, placeOf } from "./disk-fields";
import type { VmArgs } from "./fields";
import { type Job, Machine } from "./machine";
import { NO_NETWORK } from "./nic-slots";
import { resolve } from "./references";
import { assertDisks } from "./sections/disks";
import { growsLive, sizeByPolicy } from "./sections/policies";
import { liveOf, type VmUpdate } from "./types";

const pick = <T extends object>(values: T | undefined, keys: unknown[]): T =>
  Object.fromEntries(Object.entries(values ?? {}).filter(([key]) => keys.includes(key))) as T;

/** The declared settings of each disk that is to be written. */
function dueDisks(context: VmUpdate, field: (typeof INTERNAL_DISKS)[number]): Disk[] | undefined {
  const { changes, patch, args, memo, current } = context;
  const at = (disks: readonly Disk[] | undefined, disk: Disk): Disk | undefined =>
    disks?.find((other) => placeOf(other) === placeOf(disk));
  const due = (args[field] ?? []).flatMap((disk, index) => {
    if (changes.some(({ path }) => path[0] === field && path[1] === index))
      return [pick(at(patch[field], disk), Object.keys(disk))];
    // A disk follows the VM to another storage profile unless it is told to stay.
    const mustStay = patch.storageProfile !== undefined && disk.storageProfile !== undefined;
    const live = at(liveOf(current).internalDisks, disk);
    return live && (mustStay || (memo.fresh && disk.iops !== undefined)) ? [{ ...disk, sizeInMb: live.sizeInMb }] : [];
  });
  return due.length === 0 ? undefined : due;
}

const droppedDisks = ({ changes }: VmUpdate): Disk[] =>
  changes.flatMap(({ path, from, to }) =>
    path[0] === "internalDisks" && path.length === 2 && to === undefined ? [from as Disk] : [],
  );

/** Each field that is to be written, with its new value. Of a block of settings, only the settings that change. */
function changedFields(context: VmUpdate): Partial<VmArgs> {
  const { changes, patch, args, memo, current } = context;
  const fields = changes.map(({ path }) => path[0]);
  const changed: Partial<VmArgs> = pick(patch, fields);
  for (const block of ["customization", "bootOptions"] as const) {
    const settings = changes.flatMap(({ path }) => (path[0] === block ? path[1] : []));
    changed[block] &&= pick(patch[block], settings);
  }
  // The other keys of a merged NIC are those of whichever NIC had its position.
  changed.networks &&= changed.networks.map((nic, index) => pick(nic, Object.keys(args.networks?.[index] ?? {})));

  // No difference shows for what the server does not report, so that is sent when it may be due.
  if (memo.fresh && args.bootOptions?.enterBiosSetupOnNextBoot)
    changed.bootOptions = { ...changed.bootOptions, enterBiosSetupOnNextBoot: true };
  for (const field of INTERNAL_DISKS) changed[field] = dueDisks(context, field);
  if (droppedDisks(context).length > 0) changed.internalDisks ??= [];
  const live = liveOf(current);
  if (memo.fresh && current.values.setExtraConfigs === UNREPORTED) changed.setExtraConfigs ??= args.setExtraConfigs;
  // An empty VM is made with a NIC that nobody asked for. A VM from any other source is made with the declared ones.
  if (memo.fresh && !args.networks && live.networks?.length === 1 && live.networks[0]?.name === NO_NETWORK)
    changed.networks ??= [];
  const isEnabled = changed.customization?.enabled ?? live.customization?.enabled;
  if (isEnabled && (memo.fresh || changed.customization || changed.computerName)) {
    const isFirst = memo.fresh || changed.customization?.enabled;
    const unseen = pick(args.customization, ["adminPassword", "joinDomainPassword", isFirst && "force"]);
    if (Object.keys(unseen).length > 0) changed.customization = { ...unseen, ...changed.customization };
  }
  return changed;
}

export async function prepare(context: VmUpdate): Promise<Job> {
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
  return {
    context,
    machine,
    vdc,
    raw,
    live,
    changed: { ...changed, ...size },
    dropped: droppedDisks(context),
    references,
    isCold,
  };
}
