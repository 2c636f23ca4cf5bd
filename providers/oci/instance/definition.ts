import { defineResource } from "../../../kit";
import { ociSystem } from "../system";
import { fields, outputs } from "./fields";
import { rules } from "./rules";
import { hasFixedSizes } from "./shape-fields";

export const Instance = defineResource({
  system: ociSystem,
  name: "Instance",
  doc: "A compute instance, with its primary VNIC and its boot volume.",
  fields,
  outputs,
  rules,
  claims: [
    ["createVnicDetails.privateIp", "createVnicDetails.subnetId"],
    ["createVnicDetails.vlanId", "createVnicDetails.privateIp"],
    ["createVnicDetails.privateIpId"],
    ["createVnicDetails.hostnameLabel", "createVnicDetails.subnetId"],
  ],
  checksNew: hasFixedSizes,
  deletesToSetAside: true,
  timeoutMinutes: 75,
  lagSeconds: 15,
  api: () => (require("./api") as typeof import("./api")).instanceApi,
});
