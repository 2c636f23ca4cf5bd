import { defineResource } from "../../../kit";
import { vcdSystem } from "../system";
import { diskOutputs, diskRules, independentDiskFields } from "./fields";

export const IndependentDisk = defineResource({
  system: vcdSystem,
  name: "IndependentDisk",
  doc: "A named disk, which outlives the VMs that it is attached to.",
  fields: independentDiskFields,
  outputs: diskOutputs,
  rules: diskRules,
  unique: { name: "name", within: ["vdc", "org"] },
  checksNew: (args, stored) =>
    stored !== undefined && (args.sizeInMb !== stored.sizeInMb || args.storageProfile !== stored.storageProfile),
  timeoutMinutes: 60,
  api: () => (require("./api") as typeof import("./api")).diskApi,
});
