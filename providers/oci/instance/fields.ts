import {
  boolean,
  caseless,
  child,
  choice,
  computed,
  identifier,
  members,
  object,
  type ValueMap,
  type Values,
} from "../../../kit";
import { definedTagTraits, freeformTags, namespacedTags, ocid, onWire, replaces } from "./kinds";
import { metadataFields } from "./metadata-fields";
import { shapeFields } from "./shape-fields";
import { storageFields } from "./storage-fields";
import { createVnicDetails } from "./vnic-fields";

const serviceFields = {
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
          ...onWire("pluginsConfig"),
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
    { wire: { read: (sent) => child(sent, 0), write: (one) => [one] }, doc: "The system's licence." },
  ),
  isAiEnterpriseEnabled: boolean({ ...onWire("isAIEnterpriseEnabled"), doc: "NVIDIA AI Enterprise." }),
};

const { shapeConfig, platformConfig } = shapeFields;

/** On OCI a missing setting is unset. An appliance takes these, and may never show them. */
export const untoldByAppliances = { ...serviceFields, shapeConfig, platformConfig };

export const fields = {
  availabilityDomain: caseless({
    required: true,
    public: true,
    ...replaces,
    doc: "Such as `Abcd:PHX-AD-1`; on an appliance, `AD-1`.",
  }),
  compartmentId: ocid({ required: true, doc: "Changing it moves the instance, but not its VNIC and boot volume." }),
  displayName: identifier({ blankIsUnset: true, maxLength: 255, doc: "It need not be unique." }),
  state: choice(["RUNNING", "STOPPED"], { wire: false, doc: "Its power. It is stopped through its guest." }),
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
  ...serviceFields,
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
  async: boolean({ role: "createOnly", wire: false, doc: "Has no effect: every write is awaited and read back." }),
};

const PLACE = [
  "availabilityDomain",
  "createVnicDetails.subnetId",
  "createVnicDetails.vlanId",
  "createVnicDetails.privateIp",
];

/** Those that stand in the instance as they are. */
export const plainOutputs = {
  launchMode: computed<string | undefined>({ doc: "Such as `PARAVIRTUALIZED`." }),
  isCrossNumaNode: computed<boolean | undefined>({ doc: "Whether it spans NUMA nodes." }),
  region: computed<string>({ doc: "The region, which for two of them is the short code." }),
  securityAttributesState: computed<string | undefined>({ doc: "`STABLE` or `UPDATING`." }),
  timeCreated: computed<string>({ doc: "When it was launched." }),
  timeMaintenanceRebootDue: computed<string | undefined>({ doc: "When Oracle will reboot it, if it plans to." }),
};

export const addressOutputs = {
  privateIp: computed<string>({ stable: PLACE, doc: "The primary VNIC's private address." }),
  publicIp: computed<string | undefined>({
    stable: [...PLACE, "createVnicDetails.assignPublicIp"],
    doc: "Its public address, if it has one.",
  }),
  ipv6Addresses: computed<string[] | undefined>({ stable: PLACE, doc: "Its IPv6 addresses, if it has any." }),
};

export const outputs = {
  ...addressOutputs,
  bootVolumeId: computed<string | undefined>({ stable: ["sourceDetails.sourceId"], doc: "The boot volume's id." }),
  shapeDetails: computed<ValueMap>({ doc: "What follows from the shape: processor, bandwidth, GPUs, local disks." }),
  systemTags: computed<Record<string, string>>({ doc: "Oracle's own tags." }),
  ...plainOutputs,
};

export type InstanceArgs = Values<typeof fields>;
