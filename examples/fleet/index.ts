import { awx, oci, vcd, vra } from "pulumi-steady";

const { OCI_AVAILABILITY_DOMAIN = "", OCI_COMPARTMENT_ID = "", OCI_IMAGE_ID, OCI_SUBNET_ID } = process.env;

const vm = (name: string, description: string, network: string): vcd.Vm =>
  new vcd.Vm(name, {
    name,
    description,
    vappName: "shop",
    catalogName: "base",
    templateName: "debian-12",
    networks: [{ name: network, ipAllocationMode: "POOL" }],
  });

const web = vm("web", "Storefront", "lan");
const db = vm("db", "Orders", "lan");

const cache = new oci.Instance("cache", {
  displayName: "cache",
  availabilityDomain: OCI_AVAILABILITY_DOMAIN,
  compartmentId: OCI_COMPARTMENT_ID,
  shape: "VM.Standard.E4.Flex",
  shapeConfig: { ocpus: 1, memoryInGbs: 8 },
  sourceDetails: { sourceType: "image", sourceId: OCI_IMAGE_ID },
  createVnicDetails: { subnetId: OCI_SUBNET_ID },
});

const reports = new vra.Deployment("reports", {
  name: "reports",
  project: "Garden",
  catalogItem: "small-vm",
  inputs: { host: "reports1" },
});

export const addresses = { web: web.primaryIp, db: db.primaryIp, cache: cache.privateIp, reports: reports.primaryIp };

const inventory = new awx.Inventory("fleet", { name: "fleet", organization: "Default" });

for (const [name, address] of Object.entries(addresses)) {
  new awx.Host(`${name}-host`, { name, inventory: inventory.id, variables: { ansible_host: address } });
}
