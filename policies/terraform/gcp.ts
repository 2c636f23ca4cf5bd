import type { Names } from "./names";

export const gcp: Names = {
  package: "google",
  starts: {
    "bigquery/iam": "bigquery_table_iam",
    "certificateauthority/": "privateca",
    "cloudfunctionsv2/": "cloudfunctions2",
    "cloudrun/iam": "cloud_run_service_iam",
    "compute/networkEndpointList": "compute_network_endpoints",
    "dns/dnsManagedZone": "dns_managed_zone",
    "endpoints/consumers": "endpoints_service_consumers",
    "essentialcontacts/documentAi": "document_ai",
    "healthcare/hl7Store": "healthcare_hl7_v2_store",
    "iap/webTypeAppEnging": "iap_web_type_app_engine",
    "organizations/": "organization",
    "organizations/project": "project",
    "projects/": "project",
    "securitycenter/": "scc",
    "securitycenter/instanceIam": "data_fusion_instance_iam",
  },
  places: {
    bigquery_dataset_access: {
      authorizedDataset: "dataset",
    },
  },
};
