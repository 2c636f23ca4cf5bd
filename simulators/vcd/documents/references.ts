import { kindOf, uuidOf } from "../ids";
import type { Named } from "../model";
import type { Server } from "../server";
import { type Attributes, type Content, element, leaves, type Xml } from "../xml";

export const mediaType = (name: string): string => `application/vnd.vmware.vcloud.${name}+xml`;

/** For each kind of URN, the start of its path and its media type. */
const KINDS: Record<string, [string, string]> = {
  org: ["org/", "org"],
  vdc: ["vdc/", "vdc"],
  vapp: ["vApp/vapp-", "vApp"],
  vm: ["vApp/vm-", "vm"],
  vapptemplate: ["vAppTemplate/vappTemplate-", "vAppTemplate"],
  catalog: ["catalog/", "catalog"],
  catalogitem: ["catalogItem/", "catalogItem"],
  media: ["media/", "media"],
  disk: ["disk/", "disk"],
  network: ["network/", "network"],
  task: ["task/", "task"],
  vdcstorageProfile: ["vdcStorageProfile/", "vdcStorageProfile"],
};

export function hrefOf(server: Server, id: string): string {
  if (kindOf(id) === "vdcComputePolicy") return `${server.base}/cloudapi/2.0.0/vdcComputePolicies/${id}`;
  return `${server.base}/api/${KINDS[kindOf(id)]?.[0]}${uuidOf(id)}`;
}

export const templateVmHref = (server: Server, id: string): string =>
  `${server.base}/api/vAppTemplate/vm-${uuidOf(id)}`;

export function identity(server: Server, { id, name }: Named): Attributes {
  const kind = KINDS[kindOf(id)];
  return { href: hrefOf(server, id), id, name, type: kind ? mediaType(kind[1]) : "application/json" };
}

export const reference = (server: Server, tag: string, entity: Named | undefined): Xml | undefined =>
  entity && element(tag, identity(server, entity));

export const link = (rel: string, href: string, type?: string, name?: string): Xml =>
  element("Link", { rel, href, type: type && mediaType(type), name });

/** A link as the server gives it to most resources: once for XML, and once for JSON. */
export function links(rel: string, href: string, type?: string): Xml[] {
  const xml = link(rel, href, type);
  return type === undefined
    ? [xml]
    : [xml, element("Link", { rel, href, type: mediaType(type).replace(/xml$/, "json") })];
}

export const section = (tag: string, attributes: Attributes, info: string, ...content: Content[]): Xml =>
  element(tag, attributes, leaves({ "ovf:Info": info }), content);
