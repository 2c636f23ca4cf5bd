import type { Table } from "../rows";
import { networkRows } from "./networks";
import { VM_PAGE, VMS, vmRows } from "./vms";

/** The bridges of vmware/terraform-provider-vcd. None has an SDK on npm. */
export const table: Table = {
  sdks: [],
  rows: [...vmRows, ...networkRows],
  outputs: [
    {
      type: VMS,
      outputs: [
        "vappId",
        "vmType",
        "status",
        "statusText",
        "internalDisks",
        "extraConfigs",
        "inheritedMetadata",
        "imported",
      ],
      source: VM_PAGE,
    },
  ],
};
