// Oracle's permissions, as its policy reference for the Core Services names them.

/** Enough to launch, read, update, start, stop and terminate an instance that declares nothing more. */
const LEAST = [
  "INSTANCE_CREATE",
  "INSTANCE_IMAGE_READ",
  "VNIC_CREATE",
  "VNIC_ATTACH",
  "SUBNET_ATTACH",
  "INSTANCE_INSPECT",
  "INSTANCE_READ",
  "VNIC_ATTACHMENT_READ",
  "VNIC_READ",
  "PRIVATE_IP_READ",
  "INSTANCE_UPDATE",
  "INSTANCE_POWER_ACTIONS",
  "INSTANCE_DELETE",
  "VNIC_DELETE",
  "SUBNET_DETACH",
] as const;

const FURTHER = [
  "COMPARTMENT_INSPECT",
  "INSTANCE_MOVE",
  "INSTANCE_IMAGE_INSPECT",
  "INSTANCE_ATTACH_VOLUME",
  "INSTANCE_DETACH_VOLUME",
  "VNIC_UPDATE",
  "VNIC_ASSOCIATE_NETWORK_SECURITY_GROUP",
  "NETWORK_SECURITY_GROUP_CREATE",
  "NETWORK_SECURITY_GROUP_DELETE",
  "NETWORK_SECURITY_GROUP_READ",
  "NETWORK_SECURITY_GROUP_UPDATE_MEMBERS",
  "SUBNET_READ",
  "PRIVATE_IP_ASSIGN_PUBLIC_IP",
  "PRIVATE_IP_UNASSIGN_PUBLIC_IP",
  "PUBLIC_IP_READ",
  "PUBLIC_IP_CREATE",
  "PUBLIC_IP_DELETE",
  "TAG_NAMESPACE_USE",
  "VOLUME_INSPECT",
  "VOLUME_UPDATE",
  "VOLUME_WRITE",
  "VOLUME_DELETE",
  "VOLUME_ATTACHMENT_INSPECT",
  "VOLUME_ATTACHMENT_CREATE",
  "VOLUME_ATTACHMENT_DELETE",
  "WORKREQUEST_INSPECT",
] as const;

export type OciPermission = (typeof LEAST | typeof FURTHER)[number];

export const permissionsOf = (hasLeast: boolean): Set<OciPermission> =>
  new Set(hasLeast ? LEAST : [...LEAST, ...FURTHER]);

export function known(permission: OciPermission): OciPermission {
  if (!permissionsOf(false).has(permission)) throw new Error(`The simulator knows no permission ${permission}`);
  return permission;
}

export const TO_JOIN_GROUPS = [
  "NETWORK_SECURITY_GROUP_UPDATE_MEMBERS",
  "VNIC_ASSOCIATE_NETWORK_SECURITY_GROUP",
] as const;
