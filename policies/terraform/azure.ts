import type { Names } from "./names";

export const azure: Names = {
  package: "azurerm",
  starts: {
    "apimanagement/service": "api_management",
    "appservice/linux": "linux",
    "appservice/servicePlan": "service_plan",
    "appservice/windows": "windows",
    "authorization/assignment": "role_assignment",
    "compute/": "",
    "compute/dataDiskAttachment": "virtual_machine_data_disk_attachment",
    "compute/galleryApplicationAssignment": "virtual_machine_gallery_application_assignment",
    "connections/": "",
    "containerapp/app": "container_app",
    "containerservice/": "",
    "containerservice/registry": "container_registry",
    "core/": "",
    "eventhub/eventHub": "eventhub",
    "iot/": "iothub",
    "iot/ioTHub": "iothub",
    "keyvault/keyVault": "key_vault",
    "logicapps/": "logic_app",
    "monitoring/": "monitor",
    "network/": "",
    "privatelink/": "private",
    "storage/customerManagedKey": "storage_account_customer_managed_key",
  },
};
