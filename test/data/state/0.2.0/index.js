// One of every resource. "unfinished" is the third inventory, and the recorder fails it half way.
const { secret } = require("@pulumi/pulumi");
const { awx, cloudavenue, oci, vcd, vra } = require("pulumi-steady");

const { OCI_AVAILABILITY_DOMAIN = "", OCI_COMPARTMENT_ID = "", OCI_IMAGE_ID, OCI_SUBNET_ID } = process.env;
const password = secret("kept-secret");

const app = new vcd.Vapp("app", { name: "app", metadata: { team: "web" }, guestProperties: { password } });
const lan = new vcd.VappOrgNetwork("lan", { vappName: app.name, orgNetworkName: "lan" });
const uploads = new vcd.IndependentDisk("uploads", {
  name: "uploads",
  sizeInMb: 1024,
  busType: "SCSI",
  busSubType: "VirtualSCSI",
});

const web = new vcd.Vm("web", {
  name: "web",
  description: "Storefront",
  vappName: app.name,
  catalogName: "base",
  templateName: "debian-12",
  networks: [{ name: lan.orgNetworkName, ipAllocationMode: "POOL" }],
  disks: [{ name: uploads.name, busNumber: 1, unitNumber: 0 }],
  guestProperties: { role: "web", password },
});

const backend = new cloudavenue.Vapp("backend", { name: "backend", description: "Databases" });
const backendLan = new cloudavenue.VappOrgNetwork("backend-lan", { vappId: backend.id, networkName: "lan" });
new cloudavenue.IndependentDisk("records", { name: "records", sizeInMb: 2048 });

const db = new cloudavenue.Vm("db", {
  name: "db",
  vappId: backend.id,
  deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
  resource: { networks: [{ name: backendLan.networkName, ipAllocationMode: "POOL" }] },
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

const { id: organizationId } = new awx.Organization("shop", { name: "Shop", instanceGroups: ["default"] });

// So many values are stored as text.
const ports = Array.from({ length: 1100 }, (_, n) => n + 1);
const edge = new awx.Inventory("edge", { name: "edge", organizationId, variables: { ports } });

new awx.InventoryContent("edge-content", {
  inventory: edge.id,
  hosts: { proxy: { variables: { ansible_host: web.primaryIp, password }, groups: ["proxies"] }, spare: {} },
  groups: { proxies: { variables: "port: 443 # https\n" }, public: { children: ["proxies"] } },
});

const deployer = new awx.Credential("deployer", {
  name: "deployer",
  organizationId,
  credentialType: "Machine",
  inputs: { username: "deployer", password },
});

const site = new awx.Project("site", {
  name: "site",
  organizationId,
  scmType: "git",
  scmUrl: "https://git.example/site.git",
});

new awx.JobTemplate("deploy", {
  name: "deploy",
  projectId: site.id,
  inventoryId: edge.id,
  playbook: "site.yml",
  credentials: [deployer.id],
  labels: ["web"],
  extraVars: "---\n# Rolled out in this order.\nstages:\n  - canary\n  - all\nserial: 2\n",
  surveyEnabled: true,
  survey: [{ variable: "pin", questionName: "PIN", type: "password", default: password }],
});

new awx.Inventory(
  "unfinished",
  { name: "unfinished", organization: "Default", instanceGroups: ["default"] },
  { dependsOn: [all, source, edge] },
);
