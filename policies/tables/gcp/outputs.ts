import type { OutputsRow } from "../rows";
import { docs, gcp } from "./tokens";

const byResource: Readonly<Record<string, string>> = {
  "compute.Instance": "cpuPlatform currentStatus instanceId metadataFingerprint tagsFingerprint",
  "compute.InstanceTemplate": "metadataFingerprint numericId selfLinkUnique tagsFingerprint",
  "compute.Disk":
    "diskId lastAttachTimestamp lastDetachTimestamp sourceDiskId sourceImageId sourceInstantSnapshotId sourceSnapshotId users",
  "compute.InstanceGroupManager": "instanceGroup instanceGroupManagerId operation",
  "compute.RegionInstanceGroupManager": "instanceGroup instanceGroupManagerId",
  "compute.BackendService": "generatedId",
  "container.Cluster": "emulatedVersion endpoint masterVersion operation servicesIpv4Cidr tpuIpv4CidrBlock",
  "container.NodePool": "instanceGroupUrls managedInstanceGroupUrls operation",
  "cloudrunv2.Service":
    "conditions creator etag expireTime generation lastModifier latestCreatedRevision latestReadyRevision observedGeneration terminalConditions trafficStatuses uri urls",
  "cloudrunv2.Job":
    "conditions creator etag executionCount expireTime generation lastModifier latestCreatedExecutions observedGeneration terminalConditions",
  "cloudfunctionsv2.Function": "environment state url",
  "sql.DatabaseInstance":
    "availableMaintenanceVersions connectionName dnsName dnsNames firstIpAddress ipAddresses privateIpAddress pscServiceAttachmentLink publicIpAddress serverCaCerts serviceAccountEmailAddress",
  "bigquery.Table":
    "creationTime etag generatedSchemaColumns lastModifiedTime location numBytes numLongTermBytes numRows type",
  "bigquery.Dataset": "creationTime etag lastModifiedTime",
  "storage.BucketObject": "crc32c generation md5hash md5hexhash mediaLink outputName",
  "redis.Instance":
    "authString currentLocationId effectiveReservedIpRange host maintenanceSchedules nodes persistenceIamIdentity port readEndpoint readEndpointPort serverCaCerts",
  "secretmanager.SecretVersion": "destroyTime name version",
  "projects.IAMBinding": "etag",
  "projects.IAMMember": "etag",
  "projects.IAMPolicy": "etag",
};

export const outputs: readonly OutputsRow[] = [
  // No resource of the package has an input with one of these names.
  {
    type: "gcp:*",
    outputs: [
      "createTime",
      "creationTimestamp",
      "deleteTime",
      "effectiveAnnotations",
      "effectiveLabels",
      "fingerprint",
      "labelFingerprint",
      "pulumiLabels",
      "reconciling",
      "selfLink",
      "states",
      "statuses",
      "uid",
      "updateTime",
    ],
    source: "https://www.pulumi.com/registry/packages/gcp/api-docs/",
  },
  ...Object.entries(byResource).map(([name, list]) => ({
    type: gcp(name),
    outputs: list.split(" "),
    source: docs(name),
  })),
];
