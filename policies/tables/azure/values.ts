import type { Condition, Row } from "../rows";
import { azure, docs, ran, report } from "./tokens";

function lowerTags(name: string, source: string, path = "tags"): Row {
  return { cause: "letter-case", type: azure(name), path, keys: true, form: "lowerCase", source };
}

/** These lower only a key's first letter, so `costCenter` settles. */
function lowerInitials(name: string, source: string): Row {
  return { ...lowerTags(name, source), when: [{ matches: /^[A-Z]/ }] };
}

const apiReport = (id: number): string => `https://github.com/Azure/azure-rest-api-specs/issues/${id}`;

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
  { ...lowerInitials("network.NetworkSecurityPerimeter", apiReport(40858)), ...ran },
  lowerTags("maintenance.Configuration", docs("maintenance.Configuration")),
  lowerInitials("paloalto.NextGenerationFirewallVirtualHubPanorama", apiReport(28777)),
  lowerTags("core.ResourceGroupTemplateDeployment", report(14841)),
  lowerTags("containerservice.KubernetesClusterNodePool", docs("containerservice.KubernetesClusterNodePool")),
  lowerTags("containerservice.KubernetesCluster", docs("containerservice.KubernetesCluster"), "defaultNodePool.tags"),
  {
    cause: "reference-alias",
    type: azure("authorization.Assignment"),
    path: "roleDefinitionId",
    when: [{ matches: /^\/providers\// }, { path: "scope", matches: /^\/subscriptions\// }],
    why: "Azure answers with the role's id under the scope's subscription, which replaces the assignment.",
    fix: "Start the id with /subscriptions/ and the scope's subscription, or use roleDefinitionName.",
    source: report(1454),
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
    source: docs("monitoring.DiagnosticSetting"),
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
    source: docs("keyvault.Secret"),
  },
  {
    cause: "reference-alias",
    type: azure("automation.Schedule"),
    path: "timezone",
    form: { table: { UTC: "Etc/UTC" } },
    source: report(13666),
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
