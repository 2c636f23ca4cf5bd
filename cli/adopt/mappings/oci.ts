import { mapOf } from "../../../core/values/map-of";
import type { Value, ValueMap } from "../../../core/values/value";
import { isFlexible } from "../../../providers/oci/instance/shape-fields";
import { type Mapping, SECRET } from "../types";
import { drop, dropKeys } from "../values";

/** Terraform's state repeats these in their blocks. A Pulumi program may have given them in the old way alone. */
function prepare({ image, subnetId, hostnameLabel, ...values }: ValueMap): ValueMap {
  const moveInto = (block: string, name: string, value: Value | undefined): void => {
    if (value !== undefined && values[block] !== SECRET) values[block] = { [name]: value, ...mapOf(values[block]) };
  };
  if (values.source_details === undefined) moveInto("sourceDetails", "sourceId", image);
  moveInto("createVnicDetails", "subnetId", subnetId);
  moveInto("createVnicDetails", "hostnameLabel", hostnameLabel);
  return values;
}

const isTagDefault = (key: string): boolean => /^oracle-tags\./i.test(key);

export const ociInstance: Mapping = {
  token: "oci:Instance",
  types: [
    "oci_core_instance",
    "oci:Core/instance:Instance",
    "oci:core/instance:Instance",
    "oci:index/coreInstance:CoreInstance",
  ],
  filled: ["faultDomain", "launchOptions", "createVnicDetails.privateIp"],
  defaults: {
    state: ["RUNNING"],
    preserveDataVolumesCreatedAtLaunch: [],
    "availabilityConfig.recoveryAction": ["RESTORE_INSTANCE"],
    "createVnicDetails.assignPublicIp": [true],
    // The provider stores false when it is not given.
    "createVnicDetails.assignPrivateDnsRecord": [true, false],
    "licensingConfigs.licenseType": ["OCI_PROVIDED"],
    "platformConfig.isSymmetricMultiThreadingEnabled": [true],
    "shapeConfig.baselineOcpuUtilization": ["BASELINE_1_1"],
    // The sizes of Oracle's Linux and Windows images.
    "sourceDetails.bootVolumeSizeInGbs": [0, 47, 256],
    "sourceDetails.bootVolumeVpusPerGb": [0, 10],
  },
  prepare,
  prune(args, _, isMixed) {
    const vnic = mapOf(args.createVnicDetails);
    for (const holder of [args, vnic]) dropKeys(holder.definedTags, isTagDefault);
    if (args.shape !== SECRET && !isFlexible(String(args.shape))) drop(args, "shapeConfig");
    if (mapOf(args.shapeConfig).ocpus !== undefined) drop(args.shapeConfig, "vcpus");
    if (!isMixed) return;
    if (vnic.displayName === args.displayName) drop(vnic, "displayName");
    if (/^instance\d{14}$/.test(String(args.displayName))) drop(args, "displayName");
    for (const tags of ["definedTags", "freeformTags"]) {
      dropKeys(vnic[tags], (key) => args[tags] === SECRET || mapOf(args[tags])[key] === mapOf(vnic[tags])[key]);
    }
    for (const block of ["platformConfig", "licensingConfigs"]) {
      if (Object.keys(mapOf(args[block])).join() === "type") drop(args, block);
    }
  },
};
