import { vcd } from "pulumi-steady";

const vm = new vcd.Vm("web", {
  name: "web",
  vappName: "shop",
  catalogName: "base",
  templateName: "debian-12",
  networks: [{ name: "lan", ipAllocationMode: "POOL" }],
});

export const address = vm.primaryIp;
