import { defineResource } from "../../../kit";
import { vcdSystem } from "../system";
import { networkFields, networkOutputs } from "./fields";

export const VappOrgNetwork = defineResource({
  system: vcdSystem,
  name: "VappOrgNetwork",
  doc: "A network of the VDC, attached to a vApp so that its VMs can use it.",
  fields: networkFields,
  outputs: networkOutputs,
  unique: { name: "orgNetworkName", within: ["vappName", "vdc", "org"] },
  disposable: true,
  api: () => (require("./api") as typeof import("./api")).networkApi("orgNetworkName"),
});
