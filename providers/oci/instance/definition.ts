import {
  boolean,
  caseless,
  choice,
  computed,
  defineResource,
  identifier,
  members,
  object,
  type TypesOf,
  type ValueMap,
  type Values,
} from "../../../kit";
import type { OciClient } from "../client/client";
import { ociSystem } from "../system";
import { definedTagTraits, freeformTags, namespacedTags, ocid, replaces } from "./kinds";
import { metadataFields } from "./metadata-fields";
import type { InstanceRaw } from "./read";
import { rules } from "./rules";
import { hasFixedSizes, shapeFields } from "./shape-fields";
import { storageFields } from "./storage-fields";
import { createVnicDetails } from "./vnic-fields";

export const fields = {
  availabilityDomain: caseless({
    required: true,
    public: true,
    ...replaces,
    doc: "Such as `Abcd:PHX-AD-1`; on an appliance, `AD-1`.",
  }),
  compartmentId: ocid({ required: true, doc: "Changing it moves the instance, but not its VNIC and boot volume." }),
  displayName: identifier({ blankIsUnset: true, maxLength: 255, doc: "It need not be unique." }),
  state: choice(["RUNNING", "STOPPED"], { doc: "Its power. It is stopped through its guest." }),
  forcePowerOff: boolean({ role: "local", protects: false, doc: "Stops it by cutting its power instead." }),
  ...shapeFields,
  ...storageFields,
  createVnicDetails,
  ...metadataFields,
  freeformTags: freeformTags({ doc: "At most 10." }),
  definedTags: namespacedTags({
    ...definedTagTraits,
    doc: "By `namespace.key`, or nested. The compartment's tag defaults are kept.",
  }),
  securityAttributes: namespacedTags({ doc: "By `namespace.key.value` and `namespace.key.mode`, or nested." }),
  agentConfig: object(
    {
      isMonitoringDisabled: boolean({ doc: "Turns the monitoring plugins off." }),
      isManagementDisabled: boolean({ doc: "Turns the management plugins off." }),
      areAllPluginsDisabled: boolean({ doc: "Turns all of them off." }),
      pluginsConfigs: members(
        object({
          name: identifier({ required: true, public: true, doc: "The plugin." }),
          desiredState: choice(["ENABLED", "DISABLED"], { required: true, doc: "Whether it runs." }),
        }),
        {
          by: ["name"],
          releases: true,
          aliases: ["pluginsConfig"],
          doc: "Removing an entry leaves the plugin as it is.",
        },
      ),
    },
    { doc: "Oracle Cloud Agent. An appliance does not report it." },
  ),
  availabilityConfig: object(
    {
      recoveryAction: choice(["RESTORE_INSTANCE", "STOP_INSTANCE"], { doc: "What follows a host's failure." }),
      isLiveMigrationPreferred: boolean({ doc: "Left out, Oracle decides. An appliance does not report it." }),
    },
    { doc: "Maintenance and recovery." },
  ),
  instanceOptions: object(
    { areLegacyImdsEndpointsDisabled: boolean({ doc: "Allows only version 2 of the metadata service." }) },
    { doc: "The metadata service." },
  ),
  licensingConfigs: object(
    {
      type: choice(["WINDOWS"], { required: true, doc: "The system." }),
      licenseType: choice(["OCI_PROVIDED", "BRING_YOUR_OWN_LICENSE", "PARTNER_PROVIDED"], { doc: "Whose licence." }),
    },
    { doc: "The system's licence." },
  ),
  isAiEnterpriseEnabled: boolean({ aliases: ["isAIEnterpriseEnabled"], doc: "NVIDIA AI Enterprise." }),
  instanceConfigurationId: ocid({ ...replaces, doc: "Supplies whatever the launch leaves out." }),
  ipxeScript: identifier({
    ...replaces,
    blankIsUnset: true,
    normalize: (script) => script,
    canonical: (script) => script.trim(),
    doc: "A custom boot script.",
  }),
  updateOperationConstraint: choice(["ALLOW_DOWNTIME", "AVOID_DOWNTIME"], {
    role: "local",
    protects: false,
    doc: "AVOID_DOWNTIME refuses any change that would reboot a running instance.",
  }),
  async: boolean({ role: "createOnly", doc: "Has no effect: every write is awaited and read back." }),
};

const PLACE = [
  "availabilityDomain",
  "createVnicDetails.subnetId",
  "createVnicDetails.vlanId",
  "createVnicDetails.privateIp",
];

const outputs = {
  privateIp: computed<string>({ stable: PLACE, doc: "The primary VNIC's private address." }),
  publicIp: computed<string | undefined>({
    stable: [...PLACE, "createVnicDetails.assignPublicIp"],
    doc: "Its public address, if it has one.",
  }),
  ipv6Addresses: computed<string[] | undefined>({ stable: PLACE, doc: "Its IPv6 addresses, if it has any." }),
  bootVolumeId: computed<string | undefined>({ stable: ["sourceDetails.sourceId"], doc: "The boot volume's id." }),
  shapeDetails: computed<ValueMap>({ doc: "What follows from the shape: processor, bandwidth, GPUs, local disks." }),
  systemTags: computed<Record<string, string>>({ doc: "Oracle's own tags." }),
  launchMode: computed<string | undefined>({ doc: "Such as `PARAVIRTUALIZED`." }),
  isCrossNumaNode: computed<boolean | undefined>({ doc: "Whether it spans NUMA nodes." }),
  region: computed<string>({ doc: "The region, which for two of them is the short code." }),
  securityAttributesState: computed<string | undefined>({ doc: "`STABLE` or `UPDATING`." }),
  timeCreated: computed<string>({ doc: "When it was launched." }),
  timeMaintenanceRebootDue: computed<string | undefined>({ doc: "When Oracle will reboot it, if it plans to." }),
};

interface InstanceMemo {
  /** The primary VNIC, which no list shows. */
  vnic: string;
  /** Where to look for proof that the instance is gone. */
  compartment: string;
  /** Digests of the frozen metadata keys that the program does not declare. */
  frozen: string[] | undefined;
  /** The launch has ended, but its mark could not be removed. */
  keepsMark: true | undefined;
}

export type InstanceArgs = Values<typeof fields>;
export type InstanceTypes = TypesOf<OciClient, typeof fields, typeof outputs, InstanceMemo, InstanceRaw>;

export const Instance = defineResource({
  system: ociSystem,
  name: "Instance",
  doc: "A compute instance, with its primary VNIC and its boot volume.",
  fields,
  outputs,
  rules,
  claims: [
    ["createVnicDetails.privateIp", "createVnicDetails.subnetId"],
    ["createVnicDetails.vlanId", "createVnicDetails.privateIp"],
    ["createVnicDetails.privateIpId"],
    ["createVnicDetails.hostnameLabel", "createVnicDetails.subnetId"],
  ],
  checksNew: hasFixedSizes,
  deletesToSetAside: true,
  timeoutMinutes: 75,
  lagSeconds: 15,
  api: () => (require("./api") as typeof import("./api")).instanceApi,
});
