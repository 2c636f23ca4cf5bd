import type { Names } from "./names";

export const oci: Names = {
  package: "oci",
  starts: {
    "BigDataService/": "bds",
    "Database/vmClusterAddVirtualNetwork": "database_vm_cluster_add_virtual_machine",
    "RecoveryMod/": "recovery",
  },
};
