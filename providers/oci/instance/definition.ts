import { type Api, defineResource, same } from "../../../kit";
import { ociSystem } from "../system";
import { fields, outputs } from "./fields";
import { rules } from "./rules";
import type { InstanceTypes } from "./types";

const CHECKED = ["shapeConfig", "sourceDetails", "createVnicDetails"];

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
  checksNew: (args, stored) => !stored || CHECKED.some((name) => !same(args[name], stored[name])),
  checksUnknowns: true,
  deletesToSetAside: true,
  timeoutMinutes: 75,
  lagSeconds: 15,
  api: (): Api<InstanceTypes> => require("./api") as typeof import("./api"),
});
