// OCI answers a missing permission as it does a missing object. These are the ones that its policy reference asks for.

const TO_LIST_ATTACHED_VOLUMES = "VOLUME_INSPECT, VOLUME_ATTACHMENT_INSPECT and INSTANCE_INSPECT";

/** By method and path, with `*` for an id. */
const PERMISSIONS: Readonly<Record<string, string>> = {
  "POST instances": "INSTANCE_CREATE, INSTANCE_IMAGE_READ, VNIC_CREATE, VNIC_ATTACH and SUBNET_ATTACH",
  "GET instances": "INSTANCE_READ",
  "GET instances/*": "INSTANCE_READ",
  "PUT instances/*": "INSTANCE_UPDATE",
  "POST instances/*": "INSTANCE_POWER_ACTIONS",
  "POST instances/*/actions/changeCompartment": "INSTANCE_MOVE in both compartments",
  "DELETE instances/*":
    "INSTANCE_DELETE, VNIC_DELETE and SUBNET_DETACH, and with data volumes VOLUME_ATTACHMENT_DELETE, VOLUME_WRITE and INSTANCE_DETACH_VOLUME",
  "GET vnicAttachments": "VNIC_ATTACHMENT_READ and INSTANCE_INSPECT",
  "GET vnics/*": "VNIC_READ",
  "PUT vnics/*": "VNIC_UPDATE",
  "GET privateIps": "PRIVATE_IP_READ",
  "GET publicIps": "PRIVATE_IP_READ",
  "POST publicIps": "PRIVATE_IP_ASSIGN_PUBLIC_IP",
  "DELETE publicIps/*": "PRIVATE_IP_UNASSIGN_PUBLIC_IP",
  "GET bootVolumeAttachments": TO_LIST_ATTACHED_VOLUMES,
  "GET volumeAttachments": TO_LIST_ATTACHED_VOLUMES,
  "GET bootVolumes/*": "VOLUME_INSPECT",
  "GET volumes/*": "VOLUME_INSPECT",
  "PUT bootVolumes/*": "VOLUME_UPDATE",
  "PUT volumes/*": "VOLUME_UPDATE",
  "PUT bootVolumes/*/kmsKey": "VOLUME_UPDATE",
  "DELETE bootVolumes/*": "VOLUME_DELETE",
  "DELETE volumes/*": "VOLUME_DELETE",
  "GET images": "INSTANCE_IMAGE_INSPECT",
  "GET images/*": "INSTANCE_IMAGE_INSPECT",
  "GET subnets/*": "SUBNET_READ",
  "GET networkSecurityGroups/*": "NETWORK_SECURITY_GROUP_READ",
};

/** By a field of the request's body. */
const FURTHER: Readonly<Record<string, string>> = {
  nsgIds: "NETWORK_SECURITY_GROUP_UPDATE_MEMBERS and VNIC_ASSOCIATE_NETWORK_SECURITY_GROUP",
  definedTags: "TAG_NAMESPACE_USE",
  launchVolumeAttachments: "VOLUME_ATTACHMENT_CREATE, VOLUME_WRITE and INSTANCE_ATTACH_VOLUME",
  kmsKeyId: "KEY_ASSOCIATE",
  computeClusterId: "COMPUTE_CLUSTER_LAUNCH_INSTANCE",
  dedicatedVmHostId: "DEDICATED_VM_HOST_LAUNCH_INSTANCE",
};

/** What a user needs for this request, in words. */
export function permissionsFor(method: string, path: string, body = ""): string | undefined {
  const usual = PERMISSIONS[`${method} ${path.slice(1).replace(/\/[^/]+/, "/*")}`];
  const further = Object.entries(FURTHER).filter(([field]) => body.includes(`"${field}":`));
  return usual && [usual, ...further.map(([field, names]) => `for ${field} also ${names}`)].join("; ");
}
