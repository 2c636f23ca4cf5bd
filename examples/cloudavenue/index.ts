import { cloudavenue } from "pulumi-steady";

const vm = new cloudavenue.Vm("web", {
  name: "web",
  vappName: "shop",
  deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
  resource: { networks: [{ name: "lan", ipAllocationMode: "POOL" }] },
});

export const address = vm.primaryIp;
