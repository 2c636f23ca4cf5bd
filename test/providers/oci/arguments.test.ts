import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { Instance } from "../../../providers/oci";
import { OCI_IDS as IDS } from "../../../testing";
import { baseOn, image, scenario, vnic } from "./stack";

const id = (kind) => `ocid1.${kind}.oc1.phx.one`;
const tags = {
  freeformTags: { tier: "gold" },
  definedTags: { "Ops.Team": "billing" },
  securityAttributes: { "Zpr.App.value": "db", "Zpr.App.mode": "enforce" },
};

/** Between them they give every argument. */
const PROGRAMS = {
  "a Windows VM": {
    ...tags,
    state: "RUNNING",
    forcePowerOff: false,
    async: false,
    updateOperationConstraint: "ALLOW_DOWNTIME",
    faultDomain: "fault-domain-2",
    shapeConfig: { ocpus: 2, memoryInGbs: 20.1, baselineOcpuUtilization: "BASELINE_1_2", resourceManagement: "STATIC" },
    metadata: { ssh_authorized_keys: "ssh-ed25519 AAAA me\n", user_data: "ZWNobyBoaQo=" },
    extendedMetadata: { limits: { soft: 1 } },
    agentConfig: {
      isMonitoringDisabled: true,
      isManagementDisabled: true,
      areAllPluginsDisabled: false,
      pluginsConfigs: [{ name: "Bastion", desiredState: "ENABLED" }],
    },
    availabilityConfig: { recoveryAction: "STOP_INSTANCE", isLiveMigrationPreferred: false },
    instanceOptions: { areLegacyImdsEndpointsDisabled: true },
    licensingConfigs: { type: "WINDOWS", licenseType: "BRING_YOUR_OWN_LICENSE" },
    isAiEnterpriseEnabled: true,
    isPvEncryptionInTransitEnabled: true,
    launchOptions: {
      bootVolumeType: "ISCSI",
      networkType: "VFIO",
      firmware: "BIOS",
      remoteDataVolumeType: "SCSI",
      isConsistentVolumeNamingEnabled: false,
      isPvEncryptionInTransitEnabled: true,
    },
    capacityReservationId: id("capacityreservation"),
    dedicatedVmHostId: id("dedicatedvmhost"),
    preemptibleInstanceConfig: { preemptionAction: { type: "TERMINATE", preserveBootVolume: true } },
    preserveBootVolume: false,
    preserveDataVolumesCreatedAtLaunch: false,
    ...image({
      sourceId: IDS.windowsImage,
      bootVolumeSizeInGbs: "300",
      bootVolumeVpusPerGb: "30",
      kmsKeyId: id("key"),
      isPreserveBootVolumeEnabled: false,
    }),
    ...vnic({
      ...tags,
      privateIp: "10.0.7.7",
      assignPublicIp: "false",
      assignPrivateDnsRecord: true,
      hostnameLabel: "Ledger",
      displayName: "front",
      nsgIds: [IDS.webNsg],
      skipSourceDestCheck: true,
      assignIpv6ip: true,
      ipv6addressIpv6subnetCidrPairDetails: [
        { ipv6address: "2001:DB8:0::7", ipv6subnetCidr: "2001:db8::/64" },
        { ipv6id: id("ipv6") },
      ],
    }),
  },
  "bare metal": {
    shape: IDS.bareMetalShape,
    shapeConfig: { nvmes: 2, localVolumeSizeInGbs: 100 },
    platformConfig: {
      type: "AMD_MILAN_BM",
      isSymmetricMultiThreadingEnabled: false,
      configMap: { turbo: "off" },
      isSecureBootEnabled: true,
      isTrustedPlatformModuleEnabled: true,
      isMeasuredBootEnabled: true,
      isMemoryEncryptionEnabled: true,
      areVirtualInstructionsEnabled: true,
      isAccessControlServiceEnabled: true,
      isInputOutputMemoryManagementUnitEnabled: true,
      numaNodesPerSocket: "NPS2",
      percentageOfCoresEnabled: 50,
    },
    clusterPlacementGroupId: id("clusterplacementgroup"),
    computeClusterId: id("computecluster"),
    instanceConfigurationId: id("instanceconfiguration"),
    ipxeScript: "#!ipxe\nshell\n",
    placementConstraintDetails: { type: "HOST_GROUP", computeHostGroupId: id("computehostgroup") },
    createVnicDetails: { vlanId: IDS.vlan, subnetCidr: "10.3.0.0/16" },
    launchVolumeAttachments: [
      {
        type: "iscsi",
        volumeId: id("volume"),
        device: "/dev/oracleoci/oraclevdb",
        displayName: "data",
        isReadOnly: true,
        isShareable: true,
        useChap: true,
        encryptionInTransitType: "NONE",
        isAgentAutoIscsiLoginEnabled: true,
      },
      {
        type: "paravirtualized",
        isPvEncryptionInTransitEnabled: true,
        launchCreateVolumeDetails: {
          volumeCreationType: "ATTRIBUTES",
          sizeInGbs: "60",
          vpusPerGb: 20,
          compartmentId: IDS.compartment,
          displayName: "logs",
          kmsKeyId: id("key"),
        },
      },
    ],
  },
  "a VM with a reserved address": {
    shapeConfig: { vcpus: 4 },
    placementConstraintDetails: { type: "COMPUTE_BARE_METAL_HOST", computeBareMetalHostId: id("host") },
    ...vnic({ privateIpId: id("privateip") }),
    ...image({
      instanceSourceImageFilterDetails: {
        compartmentId: IDS.compartment,
        definedTagsFilter: { "Ops.Team": "billing" },
        operatingSystem: "Oracle Linux",
        operatingSystemVersion: "8",
      },
    }),
  },
};

function missing({ shape }, values, path = "") {
  if (values.length === 0) return [path];
  if (shape.kind === "list" || shape.kind === "members") return missing(shape.item, values.flat(), path);
  return Object.entries(shape.fields ?? {}).flatMap(([name, inner]) =>
    missing(
      inner,
      values.map((value) => value[name]).filter((value) => value !== undefined),
      `${path}.${name}`,
    ),
  );
}

describe("the arguments of oci.Instance", () => {
  it("are all tried here", () => {
    const programs = [baseOn({ env: { OCI_AVAILABILITY_DOMAIN: "AD-1" } }), ...Object.values(PROGRAMS)];
    assert.deepEqual(missing(Instance.definition.root, programs), [".allowReplace", ".exclusive", ".reveal"]);
  });

  for (const [title, args] of Object.entries(PROGRAMS)) {
    scenario(`launch ${title} whole, read back, and import`, async ({ apply, quiet, stack, declare }) => {
      // The update only removes the launch's mark, which a launch from a configuration goes without.
      const unmarking = args.instanceConfigurationId ? [] : ["PUT instances"];
      assert.deepEqual((await apply(args)).sent, ["POST instances", ...unmarking]);
      const launched = stack.id("it");
      stack.forget("it");
      await declare(args, { import: launched }).up();
      await quiet(args);
    });
  }

  scenario("that no reply shows reach the server under their wire names", async ({ apply, live, stack }) => {
    await apply(PROGRAMS["bare metal"]);
    const { launchVolumeAttachments, computeClusterId, shapeConfig } = live().launchBody;
    const { sizeInGBs, vpusPerGB } = launchVolumeAttachments[1].launchCreateVolumeDetails;
    assert.deepEqual([sizeInGBs, vpusPerGB, computeClusterId, shapeConfig.nvmes], [60, 20, id("computecluster"), 2]);
    await stack.destroy();
    await apply(PROGRAMS["a Windows VM"]);
    assert.equal(stack.outputs("it").ipv6Addresses[0], "2001:db8::7");
    assert.deepEqual(live().securityAttributes, { Zpr: { App: { value: "db", mode: "enforce" } } });
  });

  scenario("take nested tags whose parts are secret, and keep them so", async ({ apply, live, stack }) => {
    await apply({
      definedTags: { Ops: pulumi.secret({ Team: "s3cret-a" }), Finance: { Budget: pulumi.secret("s3cret-b") } },
    });
    assert.deepEqual(
      [live().definedTags.Ops, live().definedTags.Finance],
      [{ Team: "s3cret-a" }, { Budget: "s3cret-b" }],
    );
    assert.doesNotMatch(stack.stateText(), /s3cret/);
  });
});
