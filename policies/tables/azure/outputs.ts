import type { OutputsRow } from "../rows";
import { azure, docs } from "./tokens";

const byResource: Readonly<Record<string, string>> = {
  "containerservice.KubernetesCluster":
    "currentKubernetesVersion fqdn httpApplicationRoutingZoneName kubeAdminConfigRaw kubeAdminConfigs kubeConfigRaw kubeConfigs nodeResourceGroupId oidcIssuerUrl portalFqdn privateFqdn",
  "containerapp.App": "customDomainVerificationId latestRevisionFqdn latestRevisionName location",
  "appservice.LinuxWebApp":
    "customDomainVerificationId defaultHostname hostingEnvironmentId kind outboundIpAddressLists possibleOutboundIpAddressLists possibleOutboundIpAddresses siteCredentials",
  "appservice.WindowsWebApp":
    "customDomainVerificationId defaultHostname hostingEnvironmentId kind outboundIpAddressLists possibleOutboundIpAddressLists possibleOutboundIpAddresses siteCredentials",
  "appservice.LinuxFunctionApp":
    "customDomainVerificationId defaultHostname hostingEnvironmentId kind outboundIpAddressLists possibleOutboundIpAddressLists possibleOutboundIpAddresses siteCredentials",
  "appservice.WindowsFunctionApp":
    "customDomainVerificationId defaultHostname hostingEnvironmentId kind outboundIpAddressLists possibleOutboundIpAddressLists possibleOutboundIpAddresses siteCredentials",
  "keyvault.Secret": "resourceId resourceVersionlessId version versionlessId",
  "keyvault.Key": "e n publicKeyOpenssh publicKeyPem resourceId resourceVersionlessId version versionlessId x y",
  "keyvault.Certificate":
    "certificateAttributes certificateData certificateDataBase64 resourceManagerId resourceManagerVersionlessId secretId thumbprint version versionlessId versionlessSecretId",
  "compute.LinuxVirtualMachine":
    "privateIpAddress privateIpAddresses publicIpAddress publicIpAddresses virtualMachineId",
  "compute.WindowsVirtualMachine":
    "privateIpAddress privateIpAddresses publicIpAddress publicIpAddresses virtualMachineId",
  "network.PublicIp": "fqdn ipAddress",
  "network.NetworkInterface":
    "appliedDnsServers internalDomainNameSuffix macAddress privateIpAddress privateIpAddresses virtualMachineId",
  "privatelink.Endpoint": "customDnsConfigs networkInterfaces privateDnsZoneConfigs",
};

export const outputs: readonly OutputsRow[] = [
  // No resource of the package has an input with one of these names.
  {
    type: "azure:*",
    outputs: [
      "outboundIpAddresses",
      "primaryAccessKey",
      "primaryConnectionString",
      "secondaryAccessKey",
      "secondaryConnectionString",
    ],
    source: "https://www.pulumi.com/registry/packages/azure/api-docs/",
  },
  ...Object.entries(byResource).map(([name, list]) => ({
    type: azure(name),
    outputs: list.split(" "),
    source: docs(name),
  })),
];
