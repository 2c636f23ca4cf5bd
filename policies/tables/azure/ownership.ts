import { byId, byName } from "../azure-links";
import { evenUnset, soleWriter } from "../ownership";
import type { Other, Row } from "../rows";
import { azure, docs } from "./tokens";

function linked(link: string): Other["on"] {
  // These parents have no resource group among their inputs.
  if (link === "routeTableId" || link === "managementGroupId") return [[{ self: true }, link]];
  return link.endsWith("Name") ? byName(link) : byId(link);
}

/** The parent's `path` holds the whole of what `child` writes, and the child names its parent in `link`. */
function inline(parent: string, path: string, child: string, link: string): Row {
  const on = linked(link);
  const common = { cause: "inline-and-standalone", certain: true, source: docs(child) } as const;
  return { ...common, type: azure(parent), path, with: { type: azure(child), on } };
}

/** The same, where leaving `path` out means that it is empty. */
const inlineEvenUnset = (...args: Parameters<typeof inline>): Row[] => evenUnset(inline(...args));

/** The two agree if the parent's `own` place holds what the child's `copy` does. */
function unlessSame(own: string, copy: string, row: Row): Row {
  return { ...row, with: row.with && { ...row.with, unlessSame: [own, copy] } };
}

/** Two resources of a type that write the one setting of the object at `link`. */
function single(name: string, path: string, link: string): Row {
  return soleWriter(azure(name), path, [link], docs(name));
}

const systems = ["Linux", "Windows"];
const apps = systems.flatMap((os) => [`appservice.${os}WebApp`, `appservice.${os}FunctionApp`]);
const hubEndpoints = ["CosmosdbAccount", "Eventhub", "ServicebusQueue", "ServicebusTopic", "StorageContainer"];

function integration(app: string): Row {
  const row = inline(app, "virtualNetworkSubnetId", "appservice.VirtualNetworkSwiftConnection", "appServiceId");
  return { ...unlessSame("virtualNetworkSubnetId", "subnetId", row), source: docs(app) };
}

export const ownership: readonly Row[] = [
  inline("keyvault.KeyVault", "accessPolicies", "keyvault.AccessPolicy", "keyVaultId"),
  {
    ...unlessSame(
      "contacts",
      "contacts",
      inline("keyvault.KeyVault", "contacts", "keyvault.CertificateContacts", "keyVaultId"),
    ),
    source: docs("keyvault.KeyVault"),
  },
  inline("network.NetworkSecurityGroup", "securityRules", "network.NetworkSecurityRule", "networkSecurityGroupName"),
  inline("network.RouteTable", "routes", "network.Route", "routeTableName"),
  inline("network.VirtualNetwork", "subnets", "network.Subnet", "virtualNetworkName"),
  unlessSame(
    "dnsServers",
    "dnsServers",
    inline("network.VirtualNetwork", "dnsServers", "network.VirtualNetworkDnsServers", "virtualNetworkId"),
  ),
  inline("network.VirtualHubRouteTable", "routes", "network.VirtualHubRouteTableRoute", "routeTableId"),
  ...inlineEvenUnset("network.IPGroup", "cidrs", "network.IPGroupCIDR", "ipGroupId"),
  inline("apimanagement.Service", "hostnameConfiguration", "apimanagement.CustomDomain", "apiManagementId"),
  inline("storage.Account", "networkRules", "storage.AccountNetworkRules", "storageAccountId"),
  ...inlineEvenUnset("storage.Account", "customerManagedKey", "storage.CustomerManagedKey", "storageAccountId"),
  inline("cognitive.Account", "customerManagedKey", "cognitive.AccountCustomerManagedKey", "cognitiveAccountId"),
  inline("compute.VirtualMachine", "storageDataDisks", "compute.DataDiskAttachment", "virtualMachineId"),
  ...systems.flatMap((os) =>
    inlineEvenUnset(
      `compute.${os}VirtualMachine`,
      "galleryApplications",
      "compute.GalleryApplicationAssignment",
      "virtualMachineId",
    ),
  ),
  ...apps.flatMap((app) => evenUnset(integration(app))),
  integration("logicapps.Standard"),
  ...hubEndpoints.map((kind) => inline("iot.IoTHub", "endpoints", `iot.Endpoint${kind}`, "iothubId")),
  inline("iot.IoTHub", "routes", "iot.Route", "iothubName"),
  inline("iot.IoTHub", "enrichments", "iot.Enrichment", "iothubName"),
  inline("iot.IoTHub", "fallbackRoute", "iot.FallbackRoute", "iothubName"),
  inline("iot.IoTHub", "fileUpload", "iot.FileUpload", "iothubId"),
  inline("management.Group", "subscriptionIds", "management.GroupSubscriptionAssociation", "managementGroupId"),
  {
    ...inline("automation.RunBook", "jobSchedules", "automation.JobSchedule", "runbookName"),
    with: {
      type: azure("automation.JobSchedule"),
      on: [...byName("runbookName"), ["automationAccountName", "automationAccountName"]],
    },
  },
  single("storage.AccountNetworkRules", "ipRules", "storageAccountId"),
  single("storage.AccountNetworkRules", "virtualNetworkSubnetIds", "storageAccountId"),
  { ...single("apimanagement.Policy", "xmlContent", "apiManagementId"), certain: undefined },
];
