import { isMap, UNREPORTED, type UpdateContext, type ValueMap } from "../../../kit";
import { type Disk, placeOf } from "./disk-fields";
import type { VmArgs } from "./fields";
import { NO_NETWORK } from "./nic-slots";
import { liveOf, type VmTypes } from "./types";

const BLOCKS: readonly string[] = ["customization", "bootOptions"];

const pick = (values: object | undefined, keys: readonly unknown[]): ValueMap =>
  Object.fromEntries(Object.entries(values ?? {}).filter(([key]) => keys.includes(key)));

/** The declared settings of each disk that is to be written. */
function dueDisks(
  { changes, patch, args, memo, current }: UpdateContext<VmTypes>,
  field: "internalDisks" | "overrideTemplateDisks",
): Disk[] | undefined {
  const at = (disks: readonly Disk[] | undefined, disk: Disk): Disk | undefined =>
    disks?.find((other) => placeOf(other) === placeOf(disk));
  const due = (args[field] ?? []).flatMap((disk, index) => {
    if (changes.some(({ path }) => path[0] === field && path[1] === index))
      return [pick(at(patch[field], disk), Object.keys(disk)) as Disk];
    // A disk follows the VM to another storage profile unless it is told to stay.
    const mustStay = patch.storageProfile !== undefined && disk.storageProfile !== undefined;
    const live = at(liveOf(current).internalDisks, disk);
    return live && (mustStay || (memo.fresh && disk.iops !== undefined)) ? [{ ...disk, sizeInMb: live.sizeInMb }] : [];
  });
  return due.length === 0 ? undefined : due;
}

/** Each field that is to be written, with its new value. Of a block of settings, only the settings that change. */
export function changedFields(context: UpdateContext<VmTypes>): Partial<VmArgs> {
  const { changes, patch, args, memo, current } = context;
  const changed = Object.fromEntries(
    changes.map(({ path: [field] }): [string, unknown] => {
      const value = patch[field as keyof VmArgs];
      if (!BLOCKS.includes(String(field)) || !isMap(value)) return [String(field), value];
      return [
        String(field),
        pick(
          value,
          changes.flatMap(({ path }) => (path[0] === field ? [path[1]] : [])),
        ),
      ];
    }),
  ) as Partial<VmArgs>;

  // The other keys of a merged NIC are those of whichever NIC had its position.
  changed.networks &&= changed.networks.map((nic, index) => pick(nic, Object.keys(args.networks?.[index] ?? {})));

  // No difference shows for what the server does not report, so that is sent when it may be due.
  if (memo.fresh && args.bootOptions?.enterBiosSetupOnNextBoot)
    changed.bootOptions = { ...changed.bootOptions, enterBiosSetupOnNextBoot: true };
  changed.internalDisks = dueDisks(context, "internalDisks");
  changed.overrideTemplateDisks = dueDisks(context, "overrideTemplateDisks");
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

/** By key: the new value of each entry that differs, or `undefined` for one that is to go. */
export function entryChanges<T>(
  before: ReadonlyMap<string, T>,
  after: ReadonlyMap<string, T>,
  differs: (a: T, b: T) => boolean = (a, b) => a !== b,
): Map<string, T | undefined> {
  const changes = new Map<string, T | undefined>(
    [...before.keys()].flatMap((key) => (after.has(key) ? [] : [[key, undefined]])),
  );
  for (const [key, value] of after) {
    const old = before.get(key);
    if (old === undefined || differs(old, value)) changes.set(key, value);
  }
  return changes;
}
