import { awx, cloudavenue, oci, vcd, vra } from "../../index";
import { startAwx, startCloudAvenue, startOci, startVcd, startVra, VCD_IDS } from "../../testing";
import { baseOn } from "../providers/oci/stack";
import { base as baseVm, pool } from "../providers/vcd/stack";
import { base as baseDeployment } from "../providers/vra/stack";

/** For each system, its simulator and a resource whose creation takes several requests. */
export const SUBJECTS = {
  awx: {
    start: startAwx,
    resource: awx.Inventory,
    args: () => ({
      name: "web",
      organization: "Default",
      labels: ["web"],
      instanceGroups: ["controlplane", "default"],
    }),
  },
  vcd: {
    start: startVcd,
    resource: vcd.Vm,
    args: () => ({ ...baseVm, networks: [pool("lan")], guestProperties: { role: "web" } }),
  },
  cloudavenue: {
    start: startCloudAvenue,
    resource: cloudavenue.Vm,
    args: () => ({
      name: "web1",
      vappName: "shop",
      deployOs: { vappTemplateId: VCD_IDS.linuxBase },
      settings: { guestProperties: { role: "web" } },
    }),
  },
  vra: { start: startVra, resource: vra.Deployment, args: () => ({ ...baseDeployment, inputs: { cores: 1 } }) },
  oci: { start: startOci, resource: oci.Instance, args: baseOn },
};
