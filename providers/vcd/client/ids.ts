import { SteadyError, UUID_PATTERN } from "../../../kit";

const UUIDS = new RegExp(UUID_PATTERN, "gi");

/** The last UUID, since a host's name can hold one too. */
export function uuidOf(hrefOrUrn = ""): string | undefined {
  return hrefOrUrn.match(UUIDS)?.at(-1)?.toLowerCase();
}

export const isSameId = (a: string | undefined, b: string | undefined): boolean => uuidOf(a) === uuidOf(b);

function requireUuid(kind: string, hrefOrUrn = ""): string {
  const uuid = uuidOf(hrefOrUrn);
  if (uuid === undefined) throw new SteadyError(`"${hrefOrUrn}" is not an id like urn:vcloud:${kind}:<uuid>.`);
  return uuid;
}

export const urnOf = (kind: string, hrefOrUrn?: string): string => `urn:vcloud:${kind}:${requireUuid(kind, hrefOrUrn)}`;
export const vmPath = (id: string): string => `/api/vApp/vm-${requireUuid("vm", id)}`;
export const vappPath = (id: string): string => `/api/vApp/vapp-${requireUuid("vapp", id)}`;
export const vdcPath = (id: string): string => `/api/vdc/${requireUuid("vdc", id)}`;
export const diskPath = (id: string): string => `/api/disk/${requireUuid("disk", id)}`;
export const networkPath = (id: string): string => `/api/network/${requireUuid("network", id)}`;
export const orgPath = (id: string): string => `/api/org/${requireUuid("org", id)}`;
