import type { Row } from "../rows";
import { azure, report } from "./tokens";

/** Settings that the provider takes out of `appSettings` when it reads an app, each with the input that owns it. */
const everyApp = {
  DOCKER_REGISTRY_SERVER_URL: "siteConfig.applicationStack",
  DOCKER_REGISTRY_SERVER_USERNAME: "siteConfig.applicationStack",
  DOCKER_REGISTRY_SERVER_PASSWORD: "siteConfig.applicationStack",
  WEBSITE_HEALTHCHECK_MAXPINGFAILURES: "siteConfig.healthCheckEvictionTimeInMin",
  WEBSITE_VNET_ROUTE_ALL: "siteConfig.vnetRouteAllEnabled",
};
const webApp = {
  ...everyApp,
  DIAGNOSTICS_AZUREBLOBCONTAINERSASURL: "logs.applicationLogs",
  DIAGNOSTICS_AZUREBLOBRETENTIONINDAYS: "logs.applicationLogs",
  WEBSITE_HTTPLOGGING_CONTAINER_URL: "logs.httpLogs",
  WEBSITE_HTTPLOGGING_RETENTION_DAYS: "logs.httpLogs",
};
const functionApp = {
  ...everyApp,
  APPINSIGHTS_INSTRUMENTATIONKEY: "siteConfig.applicationInsightsKey",
  APPLICATIONINSIGHTS_CONNECTION_STRING: "siteConfig.applicationInsightsConnectionString",
  AzureWebJobsDashboard: "builtinLoggingEnabled",
  AzureWebJobsStorage: "storageAccountName",
  AzureWebJobsStorage__accountName: "storageUsesManagedIdentity",
  FUNCTIONS_EXTENSION_VERSION: "functionsExtensionVersion",
  WEBSITE_HTTPLOGGING_RETENTION_DAYS: "siteConfig.appServiceLogs",
  WEBSITE_NODE_DEFAULT_VERSION: "siteConfig.applicationStack.nodeVersion",
};

function reserved(kind: string, settings: Readonly<Record<string, string>>, source: string): Row[] {
  const type = ["Linux", "Windows"].flatMap((os) =>
    ["", "Slot"].map((slot) => azure(`appservice.${os}${kind}${slot}`)),
  );
  return Object.entries(settings).map(([setting, input]) => ({
    cause: "ignored-field",
    type,
    path: `appSettings.${setting}`,
    certain: true,
    why: "The provider does not read this setting back into appSettings, so it is added again after each refresh.",
    fix: `Set it through ${input}.`,
    source,
  }));
}

export const appSettings: readonly Row[] = [
  ...reserved("WebApp", webApp, report(22379)),
  ...reserved(
    "FunctionApp",
    functionApp,
    "https://github.com/hashicorp/terraform-provider-azurerm/blob/0007415504df97e8efc8c9810ee3bb288e636963/internal/services/appservice/linux_function_app_resource.go",
  ),
];
