import type { Condition, Row } from "../rows";
import { azure, docs, report } from "./tokens";

function lowerTags(name: string, source: string, path = "tags"): Row {
  return { cause: "letter-case", type: azure(name), path, keys: true, form: "lowerCase", source };
}

/** Azure takes the value and does not give it back. */
function unreturned(name: string, path: string, when: readonly Condition[] = []): Row {
  return {
    cause: "unreturned-field",
    type: azure(name),
    path,
    when,
    why: "Azure does not return this value, so it is sent again after each refresh.",
    fix: "Add it to ignoreChanges.",
    source: docs(name),
  };
}

export const values: readonly Row[] = [
  { ...lowerTags("network.NetworkSecurityPerimeter", report(31851)), certain: true },
  lowerTags("maintenance.Configuration", report(22369)),
  lowerTags("paloalto.NextGenerationFirewallVirtualHubPanorama", report(25685)),
  lowerTags("core.ResourceGroupTemplateDeployment", report(14841)),
  lowerTags("containerservice.KubernetesClusterNodePool", docs("containerservice.KubernetesClusterNodePool")),
  lowerTags("containerservice.KubernetesCluster", docs("containerservice.KubernetesCluster"), "defaultNodePool.tags"),
  {
    cause: "letter-case",
    type: azure("machinelearning.ComputeCluster"),
    path: "vmSize",
    form: "upperCase",
    source: "https://github.com/hashicorp/terraform-provider-azurerm/pull/32288",
  },
  {
    cause: "address-form",
    type: azure("containerservice.Registry"),
    path: "networkRuleSet.ipRules[*].ipRange",
    form: "hostPrefix",
    source: report(5444),
  },
  {
    cause: "reference-alias",
    type: azure("authorization.Assignment"),
    path: "roleDefinitionId",
    when: [{ matches: /^\/providers\// }, { path: "scope", matches: /^\/subscriptions\// }],
    why: "Azure answers with the role's id under the scope's subscription, which replaces the assignment.",
    fix: "Start the id with /subscriptions/ and the scope's subscription, or use roleDefinitionName.",
    source: report(19847),
  },
  {
    cause: "ignored-field",
    type: azure("monitoring.DiagnosticSetting"),
    path: "logAnalyticsDestinationType",
    when: [
      {
        anyOf: [
          { path: "targetResourceId", matches: /\/Microsoft\.KeyVault\/vaults\/|^\/subscriptions\/[^/]+$/i },
          { path: "targetResourceId", from: azure("keyvault.KeyVault") },
        ],
      },
    ],
    why: "This kind of target has no choice of table, and Azure returns none.",
    fix: "Leave it out.",
    source: "https://github.com/hashicorp/terraform-provider-azurerm/pull/20203",
  },
  {
    cause: "ignored-field",
    type: azure("containerapp.App"),
    path: "secrets[*].value",
    when: [{ path: "./keyVaultSecretId", set: true }, { empty: false }],
    why: "A secret that refers to Key Vault keeps no value of its own.",
    fix: "Leave the value out.",
    source: docs("containerapp.App"),
  },
  {
    cause: "unit-form",
    type: azure("keyvault.Secret"),
    path: ["expirationDate", "notBeforeDate"],
    form: "utc",
    source: report(10592),
  },
  {
    cause: "reference-alias",
    type: azure("automation.Schedule"),
    path: "timezone",
    form: { table: { UTC: "Etc/UTC" } },
    source: report(13666),
  },
  {
    cause: "serialized-document",
    type: ["Policy", "ApiPolicy", "ApiOperationPolicy", "ProductPolicy"].map((name) => azure(`apimanagement.${name}`)),
    path: "xmlContent",
    when: [{ matches: /@[({]/ }, { matches: /<[\w-]+ [\w-]+='[^'"<]*'/ }],
    why: "Azure puts attributes in double quotes, and a policy with expressions is compared as text.",
    fix: "Put attribute values in double quotes.",
    source: report(23388),
  },
  unreturned("redis.Cache", "redisConfiguration.rdbStorageConnectionString"),
  unreturned("backup.ProtectedVM", "backupPolicyId", [
    { path: "protectionState", is: ["BackupsSuspended", "ProtectionStopped"] },
  ]),
  {
    ...unreturned("connections.ApiConnection", "parameterValues", [
      { matches: /password|secret|connectionString|(access|api|account)_?Key/i },
    ]),
    keys: true,
  },
];
