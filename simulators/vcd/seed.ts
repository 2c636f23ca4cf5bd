import { fixedId, VCD_IDS } from "./ids";
import type { Catalog, Policy, Vm } from "./model";
import { Server, type Settings } from "./server";
import { newVapp } from "./vapps";
import { blankVm } from "./vm/create";

export function freshServer(settings: Settings, sharedCatalog: string | undefined): Server {
  const server = new Server(settings);
  server.networks.push(
    { id: fixedId("network", 20), name: "lan", kind: "org", subnets: ["192.0.2.0/24", "2001:db8:0:1::/64"] },
    { id: fixedId("network", 21), name: "backup", kind: "org", subnets: ["198.51.100.0/24"] },
  );
  const shop = { ...newVapp("shop", [...server.networks]), id: VCD_IDS.shop };
  shop.networks.push({ id: fixedId("network", 22), name: "private", kind: "isolated", subnets: ["203.0.113.0/24"] });
  server.vapps.push(shop);
  server.disks.push({ id: VCD_IDS.independentDisk, name: "data", sizeMb: 10_240, adapterType: 5 });
  const open: Omit<Policy, "id" | "name"> = { isSizingOnly: true, cpuCount: null, coresPerSocket: null, memory: null };
  server.policies.push(
    { ...open, id: VCD_IDS.defaultSizing, name: "System Default" },
    { ...open, id: VCD_IDS.sizing1024, name: "small", memory: 1024 },
    { ...open, id: VCD_IDS.sizing2048, name: "medium", memory: 2048 },
    { ...open, id: VCD_IDS.placement, name: "zone-a", isSizingOnly: false },
  );
  addCatalogs(server, sharedCatalog);
  return server;
}

function addCatalogs(server: Server, sharedCatalog: string | undefined): void {
  let serial = 100;
  const catalog = (name: string, org = server.org.name): Catalog => {
    const made = { id: fixedId("catalog", serial++), name, org };
    server.catalogs.push(made);
    return made;
  };
  const template = (catalog: Catalog, id: string, name: string, vmNames = [name]): Vm[] => {
    const vms = vmNames.map((vmName) => ({ ...templateVm(vmName, id), id: fixedId("vm", serial++) }));
    server.templates.push({ id, name, catalog, itemId: fixedId("catalogitem", serial++), vms, hasEula: false });
    return vms;
  };
  const [base, images] = [catalog("base"), catalog("images")];
  template(images, VCD_IDS.linuxBase, "linux-base");
  template(images, VCD_IDS.linuxNext, "linux-next");
  template(base, VCD_IDS.debian, "debian-12");
  for (const vm of template(base, VCD_IDS.windows, "windows-2022")) {
    Object.assign(vm, { osType: "windows2019srvNext_64Guest", firmware: "efi", cpus: 2, memory: 4096 });
  }
  for (const vm of template(base, VCD_IDS.twoVms, "two-tier", ["app", "db"]).slice(1)) vm.memory = 2048;
  for (const vm of template(base, VCD_IDS.autoPassword, "auto-password")) {
    Object.assign(vm.customization, { AdminPasswordEnabled: true, AdminPasswordAuto: true });
  }
  server.media.push({
    id: VCD_IDS.bootImage,
    name: "installer.iso",
    catalog: base,
    itemId: fixedId("catalogitem", serial++),
  });
  if (sharedCatalog) template(catalog(sharedCatalog, "shared-images"), VCD_IDS.sharedDebian, "debian-12");
}

export function templateVm(name: string, templateId: string): Vm {
  const vm = blankVm(name, templateId);
  vm.customization.ComputerName = name;
  vm.disks = [{ diskId: "2000", sizeMb: 16_384, adapterType: 5, busNumber: 0, unitNumber: 0, thin: true, iops: 0 }];
  vm.nics = [
    {
      index: 0,
      network: "none",
      mode: "NONE",
      secondaryMode: "NONE",
      connected: false,
      mac: "00:50:56:00:00:01",
      adapterType: "VMXNET3",
    },
  ];
  const property = {
    key: "template.build",
    type: "string",
    userConfigurable: true,
    label: "Build",
    default: "",
    value: "42",
  };
  vm.productSections = [{ info: "Information about the installed software", properties: [property] }];
  return vm;
}
