import type { Row } from "../rows";
import { INSTANCE, ISSUES, page } from "./pages";

const POOL = "oci:Core/instancePool:InstancePool";
const BACKUP_POLICY = "oci:Core/volumeBackupPolicy:VolumeBackupPolicy";
const ASSIGNMENT = "oci:Core/volumeBackupPolicyAssignment:VolumeBackupPolicyAssignment";

type Shape = readonly [name: string, ocpus: number, memoryInGbs: number];

function series(prefix: string, gbsPerOcpu: number, sizes: readonly number[]): Shape[] {
  return sizes.map((ocpus) => [`${prefix}.${ocpus}`, ocpus, ocpus * gbsPerOcpu]);
}

/** Declaring a fixed shape's own figures settles, so the figures are needed. */
const FIXED_SHAPES: readonly Shape[] = [
  ["VM.Standard.E2.1.Micro", 1, 1],
  ["VM.Standard2.24", 24, 320],
  ...series("VM.Standard.E2", 8, [1, 2, 4, 8]),
  ...series("VM.Standard1", 7, [1, 2, 4, 8, 16]),
  ...series("VM.Standard2", 15, [1, 2, 4, 8, 16]),
  ...series("VM.PCAStandard1", 16, [1, 2, 4, 8, 16, 24, 32]),
];

function fixedSize(shape: string, field: string, size: number): Row {
  return {
    cause: "ignored-field",
    type: INSTANCE,
    path: `shapeConfig.${field}`,
    when: [{ path: "shape", is: [shape] }, { isNot: [size] }],
    why: "A fixed shape keeps its own size, whatever is declared.",
    fix: "Remove shapeConfig, or choose a Flex shape.",
    source: `${ISSUES}/1474`,
  };
}

function scheduleField(field: string, periods: readonly string[]): Row {
  return {
    cause: "ignored-field",
    type: BACKUP_POLICY,
    path: `schedules[*].${field}`,
    when: [
      {
        anyOf: [
          { path: "./offsetType", is: ["NUMERIC_SECONDS"] },
          { path: "./period", isNot: periods },
        ],
      },
    ],
    why: "The server ignores this field for the schedule's period or offset type.",
    fix: "Remove it, or use the offset type STRUCTURED with a period that it applies to.",
    source: page(BACKUP_POLICY),
  };
}

export const computeRows: readonly Row[] = [
  ...FIXED_SHAPES.flatMap(([shape, ocpus, memory]) => [
    fixedSize(shape, "ocpus", ocpus),
    fixedSize(shape, "memoryInGbs", memory),
  ]),
  {
    cause: "unreturned-field",
    type: INSTANCE,
    path: ["agentConfig", "platformConfig"],
    when: [{ empty: false }, { path: "shape", matches: /^VM\.PCA/ }],
    why: "A Private Cloud Appliance leaves this out of its replies.",
    fix: "Remove it, or list it in ignoreChanges.",
    source: `${ISSUES}/1924`,
  },
  {
    cause: "controller-owned",
    type: POOL,
    path: "size",
    with: {
      type: "oci:Autoscaling/autoScalingConfiguration:AutoScalingConfiguration",
      on: [[{ self: true }, "autoScalingResources.id"]],
      when: [
        {
          anyOf: [
            { path: "isEnabled", set: false },
            { path: "isEnabled", is: [true] },
          ],
        },
      ],
    },
    why: "Autoscaling changes the size, and each run puts it back.",
    fix: "List size in ignoreChanges.",
    source: page(POOL),
  },
  {
    cause: "controller-owned",
    type: "oci:ContainerEngine/nodePool:NodePool",
    path: "nodeConfigDetails.size",
    with: {
      type: "oci:ContainerEngine/addon:Addon",
      // The add-on names the pools that it scales as `min:max:id`.
      on: [[{ self: true }, "configurations[*].value"]],
      when: [{ path: "addonName", is: ["ClusterAutoscaler"] }],
    },
    why: "The cluster autoscaler changes the size, and each run puts it back.",
    fix: "List nodeConfigDetails.size in ignoreChanges.",
    source: "https://github.com/oracle-terraform-modules/terraform-oci-oke/issues/763",
  },
  {
    cause: "double-owner",
    type: ["oci:Core/volume:Volume", "oci:Core/bootVolume:BootVolume"],
    path: "backupPolicyId",
    with: { type: ASSIGNMENT, on: [[{ self: true }, "assetId"]], unlessSame: ["backupPolicyId", "policyId"] },
    source: page(ASSIGNMENT),
  },
  scheduleField("dayOfWeek", ["ONE_WEEK"]),
  scheduleField("dayOfMonth", ["ONE_MONTH", "ONE_YEAR"]),
  scheduleField("month", ["ONE_YEAR"]),
];
