import { TENANT } from "../accounts";
import { BUSES, profileOf } from "../disks";
import { uuidOf } from "../ids";
import type { IndependentDisk } from "../model";
import type { Server } from "../server";
import { type Attributes, element, leaves, type Xml } from "../xml";
import { hrefOf, identity, link, reference } from "./references";
import { at, storageProfile } from "./sections";
import { tasksOf } from "./task";

/** What both a disk's document and its query record tell. */
export function diskAttributes({ id, sizeMb, adapterType, sharingType = "None" }: IndependentDisk): Attributes {
  const [busType, busSubType] = BUSES[adapterType] ?? [];
  return { sizeMb, busType, busSubType, sharingType, iops: 0, encrypted: false, uuid: uuidOf(id) };
}

export function diskDocument(server: Server, disk: IndependentDisk): Xml {
  const href = hrefOf(server, disk.id);
  const status = !disk.unbuilt ? 1 : server.tasks.blocking(disk.id) ? 0 : -1;
  return element(
    "Disk",
    { ...identity(server, disk), status, ...diskAttributes(disk) },
    link("up", hrefOf(server, server.vdc.id), "vdc"),
    link("remove", href),
    link("edit", href, "disk"),
    link("down", `${href}/attachedVms`, "vms"),
    link("down", `${href}/metadata`, "metadata"),
    leaves({ Description: disk.description || undefined }),
    tasksOf(server, disk.id),
    storageProfile(server, profileOf(server, disk)),
    element("Owner", {}, element("User", { name: TENANT.name })),
  );
}

export const attachedVms = (server: Server, disk: IndependentDisk): Xml =>
  element(
    "Vms",
    at(server, disk, "attachedVms", "vms"),
    server.holdersOf(disk.id).map((vm) => reference(server, "VmReference", vm)),
  );
