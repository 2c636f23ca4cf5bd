import type { Row } from "../rows";
import { azure, ran } from "./tokens";

/**
 * Settings that the provider takes out of `appSettings` when it reads a function app, each with the input that owns it.
 * A web app needs no rows, since the provider refuses such settings there.
 */
const reserved = {
  DOCKER_REGISTRY_SERVER_URL: "siteConfig.applicationStack",
  DOCKER_REGISTRY_SERVER_USERNAME: "siteConfig.applicationStack",
  DOCKER_REGISTRY_SERVER_PASSWORD: "siteConfig.applicationStack",
  WEBSITE_HEALTHCHECK_MAXPINGFAILURES: "siteConfig.healthCheckEvictionTimeInMin",
  WEBSITE_VNET_ROUTE_ALL: "siteConfig.vnetRouteAllEnabled",
  APPINSIGHTS_INSTRUMENTATIONKEY: "siteConfig.applicationInsightsKey",
  APPLICATIONINSIGHTS_CONNECTION_STRING: "siteConfig.applicationInsightsConnectionString",
  AzureWebJobsDashboard: "builtinLoggingEnabled",
  AzureWebJobsStorage: "storageAccountName",
  AzureWebJobsStorage__accountName: "storageUsesManagedIdentity",
  FUNCTIONS_EXTENSION_VERSION: "functionsExtensionVersion",
  WEBSITE_HTTPLOGGING_RETENTION_DAYS: "siteConfig.appServiceLogs",
  WEBSITE_NODE_DEFAULT_VERSION: "siteConfig.applicationStack.nodeVersion",
};

const type = ["Linux", "Windows"].flatMap((os) =>
  ["", "Slot"].map((slot) => azure(`appservice.${os}FunctionApp${slot}`)),
);

export const appSettings: readonly Row[] = Object.entries(reserved).map(([setting, input]) => ({
  cause: "ignored-field",
  type,
  path: `appSettings.${setting}`,
  ...ran,
  why: "The provider does not read this setting back into appSettings, so it is added again after each refresh.",
  fix: `Set it through ${input}.`,
  source:
    "https://github.com/hashicorp/terraform-provider-azurerm/blob/0007415504df97e8efc8c9810ee3bb288e636963/internal/services/appservice/linux_function_app_resource.go",
}));
