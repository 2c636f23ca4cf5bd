import type { Definition, ReservedToken } from "../kit";

/** Every resource of this library, by token. Each is loaded only when it is used. */
export const definitions: Readonly<Record<string, () => Definition>> = {
  "awx:Inventory": () => (require("./awx/inventory") as typeof import("./awx/inventory")).Inventory.definition,
  "awx:Host": () => (require("./awx/host") as typeof import("./awx/host")).Host.definition,
  "awx:Group": () => (require("./awx/group") as typeof import("./awx/group")).Group.definition,
  "awx:InventoryContent": () =>
    (require("./awx/content/definition") as typeof import("./awx/content/definition")).InventoryContent.definition,
  "awx:InventorySource": () => (require("./awx/source") as typeof import("./awx/source")).InventorySource.definition,
  "awx:Organization": () =>
    (require("./awx/organization") as typeof import("./awx/organization")).Organization.definition,
  "awx:Credential": () => (require("./awx/credential") as typeof import("./awx/credential")).Credential.definition,
  "awx:Project": () => (require("./awx/project") as typeof import("./awx/project")).Project.definition,
  "awx:JobTemplate": () =>
    (require("./awx/job-template") as typeof import("./awx/job-template")).JobTemplate.definition,
  "cloudavenue:Vm": () => (require("./cloudavenue") as typeof import("./cloudavenue")).Vm.definition,
  "cloudavenue:Vapp": () => (require("./cloudavenue") as typeof import("./cloudavenue")).Vapp.definition,
  "cloudavenue:VappOrgNetwork": () =>
    (require("./cloudavenue") as typeof import("./cloudavenue")).VappOrgNetwork.definition,
  "cloudavenue:IndependentDisk": () =>
    (require("./cloudavenue") as typeof import("./cloudavenue")).IndependentDisk.definition,
  "oci:Instance": () =>
    (require("./oci/instance/definition") as typeof import("./oci/instance/definition")).Instance.definition,
  "vcd:Vm": () => (require("./vcd") as typeof import("./vcd")).Vm.definition,
  "vcd:Vapp": () => (require("./vcd") as typeof import("./vcd")).Vapp.definition,
  "vcd:VappOrgNetwork": () => (require("./vcd") as typeof import("./vcd")).VappOrgNetwork.definition,
  "vcd:IndependentDisk": () => (require("./vcd") as typeof import("./vcd")).IndependentDisk.definition,
  "vra:Deployment": () => (require("./vra") as typeof import("./vra")).Deployment.definition,
} satisfies Record<ReservedToken, () => Definition>;
