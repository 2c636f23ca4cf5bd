import type { ValueMap, Values } from "../../../kit";
import { boolean, child, choice, computed, identifier, members, object } from "../../../kit";
import { domainName, ocid, onWire, replaces } from "./kinds";
import { metadataFields } from "./metadata-fields";
import { shapeFields } from "./shape-fields";
import { storageFields } from "./storage-fields";
import { definedTagTraits, freeformTags, namespacedTags } from "./tags";
import { createVnicDetails } from "./vnic-fields";

const serviceFields = {
  securityAttributes: namespacedTags({ doc: "Zero Trust labels, by `namespace.key.value` and `.mode`, or nested." }),
  agentConfig: object(
    {
      isMonitoringDisabled: boolean({ doc: "Turns the monitoring plugins off." }),
      isManagementDisabled: boolean({ doc: "Turns the management plugins off." }),
      areAllPluginsDisabled: boolean({ doc: "Turns all of the agent's plugins off." }),
      pluginsConfigs: members(
        object({
          name: identifier({ required: true, public: true, doc: "The plugin's name, such as `Bastion`." }),
          desiredState: choice(["ENABLED", "DISABLED"], { required: true, doc: "Whether the plugin runs." }),
        }),
        {
          by: ["name"],
          releases: true,
          ...onWire("pluginsConfig"),
          doc: "The agent's plugins. Removing an entry leaves the plugin as it is.",
        },
      ),
    },
    { doc: "Oracle Cloud Agent. An appliance does not report it." },
  ),
  availabilityConfig: object(
    {
      recoveryAction: choice(["RESTORE_INSTANCE", "STOP_INSTANCE"], { doc: "What follows a host's failure." }),
      isLiveMigrationPreferred: boolean({ doc: "Prefers live migration. An appliance does not report it." }),
    },
    { doc: "Maintenance and recovery." },
  ),
  instanceOptions: object(
    { areLegacyImdsEndpointsDisabled: boolean({ doc: "Allows only version 2 of the metadata service." }) },
    { doc: "The metadata service." },
  ),
  licensingConfigs: object(
    {
      type: choice(["WINDOWS"], { required: true, doc: "The operating system that is licensed." }),
      licenseType: choice(["OCI_PROVIDED", "BRING_YOUR_OWN_LICENSE", "PARTNER_PROVIDED"], { doc: "Whose it is." }),
    },
    { wire: { read: (sent) => child(sent, 0), write: (one) => [one] }, doc: "The system's licence." },
  ),
  isAiEnterpriseEnabled: boolean({ ...onWire("isAIEnterpriseEnabled"), doc: "NVIDIA AI Enterprise." }),
};

const { shapeConfig, platformConfig } = shapeFields;

/** On OCI a missing setting is unset. An appliance takes these, and may never show them. */
export const unreportedByAppliances = { ...serviceFields, shapeConfig, platformConfig };

export const fields = {
  availabilityDomain: domainName({
    required: true,
    public: true,
    ...replaces,
    doc: 'Where it runs: `1`, `"AD-1"`, or a full name such as `"Abcd:PHX-AD-1"`. The output is the full name.',
  }),
  compartmentId: ocid({ required: true, doc: "Its compartment. A change moves it, but not its VNIC and boot volume." }),
  displayName: identifier({ blankIsUnset: true, maxLength: 255, doc: "The instance's name. It need not be unique." }),
  state: choice(["RUNNING", "STOPPED"], { wire: false, doc: "Whether it runs. It is stopped through its guest." }),
  forcePowerOff: boolean({ role: "local", protects: false, doc: "Makes a stop cut the power at once." }),
  ...shapeFields,
  ...storageFields,
  createVnicDetails,
  ...metadataFields,
  freeformTags: freeformTags({ doc: "The instance's free-form tags, at most 10." }),
  definedTags: namespacedTags({
    ...definedTagTraits,
    doc: "Defined tags, by `namespace.key` or nested. The compartment's tag defaults are kept.",
  }),
  ...serviceFields,
  instanceConfigurationId: ocid({ ...replaces, doc: "An instance configuration, for what is left out here." }),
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
  launchMode: computed<string | undefined>({ doc: "How its devices are emulated, such as `PARAVIRTUALIZED`." }),
  isCrossNumaNode: computed<boolean | undefined>({ doc: "Whether it spans NUMA nodes." }),
  region: computed<string>({ doc: "The region, which for two of them is the short code." }),
  securityAttributesState: computed<string | undefined>({ doc: "Its labels' state: `STABLE` or `UPDATING`." }),
  timeCreated: computed<string>({ doc: "When it was launched." }),
  timeMaintenanceRebootDue: computed<string | undefined>({ doc: "When Oracle will reboot it, if it plans to." }),
};

export const addressOutputs = {
  vnicId: computed<string>({ stable: PLACE, doc: "The primary VNIC's id." }),
  privateIp: computed<string>({ stable: PLACE, doc: "The primary VNIC's private address." }),
  privateIpId: computed<string>({
    stable: PLACE,
    doc: "That address's id, to which a reserved public address is assigned.",
  }),
  publicIp: computed<string | undefined>({
    stable: [...PLACE, "createVnicDetails.assignPublicIp"],
    doc: "The primary VNIC's public address, if it has one.",
  }),
  ipv6Addresses: computed<string[] | undefined>({ stable: PLACE, doc: "The VNIC's IPv6 addresses, if any." }),
};

export const outputs = {
  ...addressOutputs,
  bootVolumeId: computed<string | undefined>({ stable: ["sourceDetails.sourceId"], doc: "The boot volume's id." }),
  shapeDetails: computed<ValueMap>({ doc: "What follows from the shape: processor, bandwidth, GPUs, local disks." }),
  systemTags: computed<Record<string, string>>({ doc: "Oracle's own tags." }),
  ...plainOutputs,
};

export type InstanceArgs = Values<typeof fields>;
