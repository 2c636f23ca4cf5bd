import type { OutputsRow } from "../rows";
import { docs, native } from "./tokens";

const byResource: Readonly<Record<string, string>> = {
  "containerservice.ManagedCluster":
    "azurePortalFQDN currentKubernetesVersion eTag fqdn maxAgentPools name powerState privateFQDN provisioningState resourceUID status type",
  "app.ContainerApp":
    "customDomainVerificationId deploymentErrors eventStreamEndpoint latestReadyRevisionName latestRevisionFqdn latestRevisionName name outboundIpAddresses provisioningState runningStatus type",
  "web.WebApp":
    "availabilityState defaultHostName enabledHostNames hostNames inProgressOperationId isDefaultContainer lastModifiedTimeUtc maxNumberOfWorkers outboundIpAddresses possibleOutboundIpAddresses repositorySiteName resourceGroup sku slotSwapStatus state suspendedTill targetSwapSlot trafficManagerHostNames type usageState",
  "compute.VirtualMachine": "instanceView managedBy name provisioningState resources timeCreated type vmId",
  "network.VirtualNetwork": "flowLogs name provisioningState type",
  "network.NetworkSecurityGroup": "defaultSecurityRules flowLogs name networkInterfaces provisioningState subnets type",
  "storage.StorageAccount":
    "accountMigrationInProgress blobRestoreStatus creationTime failoverInProgress geoReplicationStats isSkuConversionBlocked keyCreationTime lastGeoFailoverTime name primaryEndpoints primaryLocation privateEndpointConnections provisioningState secondaryEndpoints secondaryLocation statusOfPrimary statusOfSecondary storageAccountSkuConversionStatus type",
};

export const outputs: readonly OutputsRow[] = [
  // No resource of the package has an input with one of these names.
  {
    type: "azure-native:*",
    outputs: [
      "administrativeState",
      "azureApiVersion",
      "configurationState",
      "createdOn",
      "createdTime",
      "createdTimestamp",
      "creationDate",
      "deploymentStatus",
      "detailedStatus",
      "detailedStatusMessage",
      "etag",
      "lastModifiedTime",
      "resourceGuid",
      "systemData",
      "uniqueIdentifier",
      "updatedTimestamp",
    ],
    source: "https://www.pulumi.com/registry/packages/azure-native/api-docs/",
  },
  ...Object.entries(byResource).map(([name, list]) => ({
    type: native(name),
    outputs: list.split(" "),
    source: docs(name),
  })),
];
