// One of every resource. "unfinished" is made last, and the recorder fails it half way.
const { secret } = require("@pulumi/pulumi");
const { awx, cloudavenue, oci, vcd, vra } = require("pulumi-steady");

const { OCI_AVAILABILITY_DOMAIN = "", OCI_COMPARTMENT_ID = "", OCI_IMAGE_ID, OCI_SUBNET_ID } = process.env;
const password = secret("kept-secret");

const web = new vcd.Vm("web", {
  name: "web",
  description: "Storefront",
  vappName: "shop",
  catalogName: "base",
  templateName: "debian-12",
  networks: [{ name: "lan", ipAllocationMode: "POOL" }],
  guestProperties: { role: "web", password },
});

const db = new cloudavenue.Vm("db", {
  name: "db",
  vappName: "shop",
  deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
  resource: { networks: [{ name: "lan", ipAllocationMode: "POOL" }] },
  settings: { guestProperties: { password } },
});

const cache = new oci.Instance("cache", {
  displayName: "cache",
  availabilityDomain: OCI_AVAILABILITY_DOMAIN,
  compartmentId: OCI_COMPARTMENT_ID,
  shape: "VM.Standard.E4.Flex",
  shapeConfig: { ocpus: 1, memoryInGbs: 8 },
  sourceDetails: { sourceType: "image", sourceId: OCI_IMAGE_ID },
  createVnicDetails: { subnetId: OCI_SUBNET_ID },
  freeformTags: { role: "cache" },
  metadata: { password },
});

const reports = new vra.Deployment("reports", {
  name: "reports",
  project: "Garden",
  catalogItem: "small-vm",
  inputs: { host: password },
});

const fleet = new awx.Inventory("fleet", {
  name: "fleet",
  description: "Every machine",
  organization: "Default",
  variables: { ntp: "time.example", password },
  labels: ["production"],
  instanceGroups: ["controlplane", "default"],
});
const inventory = fleet.id;

const machines = new awx.Group("machines", { name: "machines", inventory, variables: "port: 22 # ssh\n" });

const addresses = { web: web.primaryIp, db: db.primaryIp, cache: cache.privateIp, reports: reports.primaryIp };
const hosts = Object.entries(addresses).map(
  ([name, address]) =>
    new awx.Host(`${name}-host`, { name, inventory, variables: { ansible_host: address }, groups: [machines.id] }),
);

const all = new awx.Group("watched", { name: "watched", inventory, hosts: hosts.map(({ id }) => id) });

const source = new awx.InventorySource("source", {
  name: "source",
  inventory,
  source: "scm",
  sourceProject: "playbooks",
  sourceVars: { password },
});

new awx.Inventory(
  "unfinished",
  { name: "unfinished", organization: "Default", instanceGroups: ["default"] },
  { dependsOn: [all, source] },
);
