import { mapOf } from "../../../core/values/map-of";
import type { Value, ValueMap } from "../../../core/values/value";
import { isOriginKey } from "../../../providers/vcd/vm/guest-fields";
import type { Mapping } from "../types";
import { drop, dropKeys, mapsIn } from "../values";

function pruneNics(networks: Value | undefined, isMixed: boolean): void {
  for (const [index, nic] of mapsIn(networks).entries()) {
    const isAssigned = (mode: Value | undefined): boolean => (mode === undefined ? isMixed : mode !== "MANUAL");
    if (isAssigned(nic.ipAllocationMode)) drop(nic, "ip");
    if (isAssigned(nic.secondaryIpAllocationMode)) drop(nic, "secondaryIp");
    if (isMixed) drop(nic, "mac", ...(index === 0 ? ["isPrimary"] : []));
  }
}

function pruneGeneratedPassword(customization: Value | undefined): void {
  if (mapOf(customization).autoGeneratePassword === true) drop(customization, "adminPassword");
}

/** The provider reports metadata in both forms, and only entries can hold a type or an access level. */
function pruneMetadata(args: ValueMap): void {
  dropKeys(args.metadata, isOriginKey);
  if (Array.isArray(args.metadataEntries)) {
    args.metadataEntries = mapsIn(args.metadataEntries).filter(({ key }) => !isOriginKey(String(key)));
    if (args.metadataEntries.length === 0) drop(args, "metadataEntries");
  }
  if (args.metadataEntries !== undefined) drop(args, "metadata");
}

/** What the provider's own import writes for a source that it cannot know. */
const withoutPlaceholders = (values: ValueMap): ValueMap =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== "DEFAULT_IMPORTED_VALUE"));

/** An empty value tells the provider to remove the key. */
function pruneExtraConfig(args: ValueMap): void {
  if (!Array.isArray(args.setExtraConfigs)) return;
  args.setExtraConfigs = args.setExtraConfigs.filter((entry) => mapOf(entry).value !== "");
  if (args.setExtraConfigs.length === 0) drop(args, "setExtraConfigs");
}

const nicDefaults = (list: string): Mapping["defaults"] => ({
  [`${list}[*].connected`]: [true],
  [`${list}[*].adapterType`]: ["VMXNET3"],
  [`${list}[*].secondaryIpAllocationMode`]: ["NONE"],
});

const METADATA_DEFAULTS = {
  "metadataEntries[*].type": ["MetadataStringValue"],
  "metadataEntries[*].userAccess": ["READWRITE"],
};

const OUTPUTS = ["vappId", "internalDisk", "internalDisks", "href"];

export const vcdVappVm: Mapping = {
  token: "vcd:Vm",
  types: ["vcd_vapp_vm", "vcd:index/vappVm:VappVm"],
  outputs: OUTPUTS,
  filled: [
    "storageProfile",
    "sizingPolicyId",
    "placementPolicyId",
    "firmware",
    "cpuReservation",
    "memoryReservation",
    "bootOptions.bootRetryDelay",
  ],
  defaults: {
    powerOn: [true],
    acceptAllEulas: [true],
    cpuLimit: [-1, 0],
    memoryLimit: [-1, 0],
    cpuPriority: ["NORMAL"],
    memoryPriority: ["NORMAL"],
    ...METADATA_DEFAULTS,
    "disks[*].busNumber": [],
    "disks[*].unitNumber": [],
    ...nicDefaults("networks"),
  },
  prepare: withoutPlaceholders,
  prune(args, _, isMixed) {
    pruneNics(args.networks, isMixed);
    pruneGeneratedPassword(args.customization);
    pruneMetadata(args);
    pruneExtraConfig(args);
    for (const disk of mapsIn(args.disks)) drop(disk, "sizeInMb");
    if (args.vappTemplateId !== undefined) drop(args, "templateName");
    if (args.templateName === undefined) drop(args, "catalogName");
    if (!isMixed) return;
    if (args.vappTemplateId ?? args.templateName ?? args.copyFromVmId) drop(args, "osType", "hardwareVersion");
    if (args.cpuPriority === undefined) drop(args, "cpuShares");
    if (args.memoryPriority === undefined) drop(args, "memoryShares");
  },
  links: { copyFromVmId: "vcd:Vm", vappName: "vcd:Vapp" },
};

export const vcdStandaloneVm: Mapping = {
  ...vcdVappVm,
  types: ["vcd_vm", "vcd:index/vm:Vm"],
  outputs: [...OUTPUTS, "vappName"],
};

export const cloudAvenueVm: Mapping = {
  token: "cloudavenue:Vm",
  types: ["cloudavenue_vm", "cloudavenue:index/vm:Vm"],
  filled: ["settings.storageProfile", "settings.affinityRuleId"],
  defaults: {
    "state.powerOn": [true],
    // Orange's provider enforces its defaults for these, where ours would leave the template's.
    "resource.cpuHotAddEnabled": [],
    "resource.memoryHotAddEnabled": [],
    ...nicDefaults("resource.networks"),
  },
  prune(args, _, isMixed) {
    const settings = mapOf(args.settings);
    pruneNics(mapOf(args.resource).networks, isMixed);
    pruneGeneratedPassword(settings.customization);
    if (isMixed && mapOf(args.deployOs).vappTemplateId !== undefined) drop(settings, "osType");
  },
  links: { vappName: "cloudavenue:Vapp" },
};

const vapp: Mapping = {
  token: "vcd:Vapp",
  types: ["vcd_vapp", "vcd:index/vapp:Vapp"],
  // A lease of 0 never ends, which the organization's default may well do.
  defaults: { ...METADATA_DEFAULTS, lease: [] },
  prune: pruneMetadata,
};

const network: Mapping = {
  token: "vcd:VappOrgNetwork",
  types: ["vcd_vapp_org_network", "vcd:index/vappOrgNetwork:VappOrgNetwork"],
  links: { vappName: "vcd:Vapp" },
};

/** What VMs are made in, and attach. */
export const vappMappings: readonly Mapping[] = [
  vapp,
  network,
  {
    token: "vcd:IndependentDisk",
    types: ["vcd_independent_disk", "vcd:index/independentDisk:IndependentDisk"],
    filled: ["storageProfile"],
    defaults: { ...METADATA_DEFAULTS, sharingType: ["None"] },
    prune: pruneMetadata,
  },
  { ...vapp, token: "cloudavenue:Vapp", types: ["cloudavenue_vapp", "cloudavenue:index/vapp:Vapp"] },
  {
    token: "cloudavenue:VappOrgNetwork",
    types: ["cloudavenue_vapp_org_network", "cloudavenue:index/vappOrgNetwork:VappOrgNetwork"],
    links: { vappName: "cloudavenue:Vapp" },
  },
];
