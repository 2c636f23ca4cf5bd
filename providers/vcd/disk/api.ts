import {
  type Api,
  type CheckDeleteContext,
  type CheckNewContext,
  type Context,
  type CreateContext,
  type ReadContext,
  type Snapshot,
  SteadyError,
} from "../../../kit";
import type { VcdClient } from "../client/client";
import { documentAt } from "../client/documents";
import { Entity } from "../client/entity";
import { diskPath, urnOf } from "../client/ids";
import { findStorageProfile, findVdc, unlessMissing, type Vdc, vdcAt } from "../client/lookups";
import { unlessForbidden } from "../client/replies";
import type { Right } from "../client/rights";
import { FAILED_CREATION } from "../client/status";
import { atRest } from "../client/tasks";
import { vdcHrefOf } from "../client/vms";
import { childOf, childrenOf, element, leaf, referenceTo, textOf, type Xml } from "../client/xml";
import { assertGone, createListed, DISK, deleteListed, findListed, identifyListed, inVdc, metadataOf } from "../listed";
import { readMetadata } from "../vm/metadata-xml";
import { parentsNamed } from "../vm/parents";
import { writeMetadata } from "../vm/sections/labels";
import { countRestarts, slotsOwed, vmsWithIds, whileDetached } from "./detaching";
import { BUSES, type DiskArgs, SUB_TYPES } from "./fields";
import type { DiskTypes, DiskUpdate } from "./types";

const diskEntity = (client: VcdClient, id: string): Entity =>
  new Entity(client, diskPath(id), id, (path) => [path === "" ? "deleteDisks" : "editDisks"]);

async function holdersOf(disk: Entity): Promise<string[]> {
  return childrenOf(await disk.read("/attachedVms"), "VmReference")
    .map(({ attrs }) => urnOf("vm", attrs.href))
    .sort();
}

async function read(context: ReadContext<DiskTypes>): Promise<Snapshot<DiskTypes> | undefined> {
  const { client, id, args, memo, previous } = context;
  const get = (): Promise<Xml | undefined> => unlessForbidden(documentAt(client, diskPath(id), "Disk"));
  const body = await (context.shared ? get() : atRest("disk", get, (disk) => disk));
  if (!body) return void (await assertGone(client, DISK, id, { vdc: memo.vdc, name: previous?.outputs.name }));
  const disk = diskEntity(client, id);
  const [vdc, holders, entries] = await Promise.all([
    vdcAt(client, vdcHrefOf(body)),
    holdersOf(disk),
    disk.read("/metadata").then(readMetadata),
  ]);
  memo.vdc = vdc.id;
  const { attrs } = body;
  const { inheritedMetadata, ...metadata } = await metadataOf(context, async () => entries);
  const busSubType = SUB_TYPES.find((one) => BUSES[one][2].toLowerCase() === attrs.busSubType?.toLowerCase());
  const failedToBuild = Number(attrs.status) === FAILED_CREATION;
  const owed = slotsOwed(entries);
  const { values, names } = inVdc(vdc, args);
  return {
    values: {
      ...values,
      ...metadata,
      name: attrs.name,
      description: textOf(body, "Description") ?? "",
      sizeInMb: Number(attrs.sizeMb),
      storageProfile: childOf(body, "StorageProfile")?.attrs.name,
      busType: busSubType && BUSES[busSubType][0],
      busSubType: busSubType ?? attrs.busSubType,
      sharingType: attrs.sharingType ?? "None",
      uuid: attrs.uuid,
      iops: attrs.iops === undefined ? undefined : Number(attrs.iops),
      encrypted: attrs.encrypted === "true",
      ownerName: childOf(body, "Owner", "User")?.attrs.name,
      isAttached: holders.length > 0,
      attachedVmIds: holders,
    },
    names,
    failedToBuild,
    unsettled: failedToBuild
      ? "The server failed to build this disk."
      : owed && "An update detached this disk, and has not put everything back.",
    raw: { body, holders, owed },
  };
}

async function plan({ client, args }: Context<DiskTypes>): Promise<{ vdc: Vdc; profile: string | undefined }> {
  const vdc = await findVdc(client, args.org, args.vdc);
  return { vdc, profile: args.storageProfile && findStorageProfile(vdc, args.storageProfile) };
}

async function create(context: CreateContext<DiskTypes>): Promise<string> {
  const { name, description, sizeInMb: sizeMb, sharingType = "None", ...args } = context.args;
  const { vdc, profile } = await plan(context);
  const model = args.busSubType ?? SUB_TYPES.find((one) => BUSES[one][0] === args.busType);
  const [, busType, busSubType] = model ? BUSES[model] : [];
  const disk = element("Disk", { name, sizeMb, busType, busSubType, sharingType }, [
    leaf("Description", description),
    referenceTo("StorageProfile", profile),
  ]);
  const rights: Right[] = sharingType === "None" ? ["createDisks"] : ["createDisks", "createSharedDisks"];
  const body = element("DiskCreateParams", {}, [disk]);
  return createListed(context, DISK, vdc, { href: `${vdc.href}/disk`, type: "diskCreateParams", body, rights });
}

async function update(context: DiskUpdate): Promise<void> {
  const { client, id, patch, current } = context;
  if (current.failedToBuild)
    throw new SteadyError("The server failed to build this disk. `pulumi up --replace URN` makes it anew.");
  const { body, holders, owed } = current.raw;
  const { name, description, sizeInMb, storageProfile } = patch;
  const vdc = await vdcAt(client, vdcHrefOf(body));
  const profile = storageProfile && findStorageProfile(vdc, storageProfile);
  // The server lets disks share a name. We do not, as VMs attach one by its name.
  if (name !== undefined && (await findListed(client, DISK, { vdc: vdc.id, name })))
    throw new SteadyError("name: it is taken.");
  const disk = diskEntity(client, id);
  const merged = async (): Promise<Xml> => {
    const now = await disk.read();
    return element("Disk", { name: name ?? now.attrs.name, sizeMb: sizeInMb ?? now.attrs.sizeMb }, [
      leaf("Description", description ?? textOf(now, "Description")),
      referenceTo("StorageProfile", profile ?? childOf(now, "StorageProfile")?.attrs.href),
    ]);
  };
  const write = (): Promise<void> => disk.write("PUT", "", "disk", merged, ["editDisks"]);
  const needsDetaching = (sizeInMb ?? storageProfile) !== undefined;
  if (owed || (needsDetaching && holders.length > 0))
    await whileDetached(context, disk, needsDetaching ? write : undefined);
  else if (needsDetaching) await write();
  if (!needsDetaching && (name ?? description) !== undefined) await write();
  await writeMetadata(disk, patch, current.values as Partial<DiskArgs>);
}

/** The state cannot tell of a restart, since VMs attach the disk after it was last read. */
async function checkNew(context: CheckNewContext<DiskTypes>): Promise<void> {
  const { client, args, stored, preview, warn } = context;
  const live = await context.storedOutputs();
  const changes = (["sizeInMb", "storageProfile"] as const).filter(
    (field) => args[field] !== undefined && args[field] !== (live ?? stored)?.[field],
  );
  const id = preview && changes.length > 0 && (await unlessMissing(findListed(client, DISK, stored as DiskArgs)));
  if (!id) return;
  const count = await countRestarts(context, await vmsWithIds(client, await holdersOf(diskEntity(client, id))));
  if (count > 0)
    warn(
      `This update restarts the ${count === 1 ? "VM that has" : `${count} VMs that have`} this disk, to change ${changes.join(", ")}.`,
    );
}

async function checkDelete({ id, args, current, successor, leaves }: CheckDeleteContext<DiskTypes>): Promise<void> {
  // A VM lets go of a disk that is replaced only if it then names another.
  const isOther = successor?.name !== undefined && (successor.name !== args.name || successor.vdc !== args.vdc);
  const held = current.raw.holders.filter((vm) => !(isOther && leaves("vcd:Vm", vm)));
  if (held.length === 0) return;
  throw new SteadyError(
    `The disk ${id} is attached to ${held.join(" and ")}. Detach it first, as by taking it out of that VM's \`disks\` in a \`pulumi up\` of its own.`,
  );
}

export const diskApi: Api<DiskTypes> = {
  read,
  create,
  update,
  checkNew,
  checkDelete,
  delete: ({ client, id, current }) => deleteListed(diskEntity(client, id), DISK, id, vdcHrefOf(current.raw.body)),
  find: ({ client, args }) => findListed(client, DISK, args),
  identify: ({ client }, given) => identifyListed(client, DISK, given),
  lookUp: (context) => parentsNamed(context, vdcHrefOf(context.current.raw.body)),
  validate: async (context) => void (await plan(context)),
};
