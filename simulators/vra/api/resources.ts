import type { Deployment, Resource, Values } from "../model";
import type { Server } from "../server";
import { isMachine } from "../templates";

const DAY = 86_400_000;
const ADDRESS_DELAY_MS = 60_000;

/** What the cloud adapter adds to every resource. */
function links({ id, name, type }: Resource): Values {
  const collection = isMachine({ type }) ? "/resources/compute" : "/provisioning/resources/compute-networks";
  return {
    id: `${collection}/${id}`,
    name,
    resourceId: id,
    resourceLink: `${collection}/${id}`,
    resourceDescLink: `${collection}-descriptions/${id}`,
    providerId: `50${id.slice(2)}`,
    account: "Greenhouse vCenter",
    endpointId: "5eed0000-0000-4000-8000-0000000000e1",
    endpointType: "vsphere",
  };
}

/** Numbers and switches come as text about as often as not. */
function hardware({ id, properties }: Resource): Values {
  const mac = `00:50:56:${id.slice(0, 2)}:${id.slice(2, 4)}:${id.slice(4, 6)}`;
  const disk = { encrypted: false, persistent: false, endpointType: "vsphere" };
  const nic = {
    id: `/resources/network-interfaces/${id}`,
    name: "lan",
    resourceName: "greenhouse-lan",
    network: `/provisioning/resources/compute-networks/${id}`,
    assignment: "dynamic",
    deviceIndex: 0,
    mac_address: mac,
    ipv6Addresses: [`fe80::${id.slice(0, 4)}`],
  };
  return {
    componentType: "Cloud.vSphere.Machine",
    computeHostRef: "ClusterComputeResource:domain-c21",
    computeHostType: "Cluster",
    region: "Greenhouse",
    zone: "Greenhouse / Benches",
    resourcePool: "/resources/pools/7c1f09be44d2a0e5",
    resourceGroupName: "Automation",
    folderName: "",
    datastoreName: "bench-ssd-02",
    vcUuid: "5eed0000-0000-4000-8000-0000000000e2",
    flavor: "small",
    flavorMappingName: "",
    image: "debian-12",
    osType: "LINUX",
    softwareName: "Debian GNU/Linux 12 (64-bit)",
    totalMemoryMB: 2048,
    provisionGB: "16",
    _clusterAllocationSize: "1",
    primaryMAC: mac,
    cloudConfig: "#cloud-config\npackage_update: true\n",
    constraints: [{ tag: "site:greenhouse" }],
    tags: [{ key: "billing", value: "4711" }],
    storage: {
      disks: [
        { ...disk, name: "CD/DVD drive 1", type: "CDROM", capacityGb: 0 },
        {
          ...disk,
          name: "Hard disk 1",
          type: "HDD",
          bootOrder: 1,
          capacityGb: 16,
          provisionGB: "16",
          independent: "false",
          provisioningType: "thin",
          diskPlacementRef: "Datastore:datastore-17",
          vm: `VirtualMachine:vm-${Number.parseInt(id.slice(0, 4), 16)}`,
        },
      ],
    },
    networks: (Array.isArray(properties.networks) ? properties.networks : []).map((each) => ({ ...nic, ...each })),
  };
}

export function resourceView(server: Server, resource: Resource): Values {
  const isLate =
    server.dialects.has("late-address") && server.now() - Date.parse(resource.createdAt) < ADDRESS_DELAY_MS;
  const own = { ...resource.properties, ...(isLate && { address: undefined, networks: [{}] }) };
  const { networks, ...machine } = isMachine(resource) ? hardware({ ...resource, properties: own }) : ({} as Values);
  return {
    ...resource,
    dependsOn: resource.dependsOn.length > 0 ? resource.dependsOn : undefined,
    properties: { ...links(resource), ...machine, ...own, networks },
  };
}

/** It grows by the day, with no request behind it. */
export function expenseOf(server: Server, { createdAt, resources }: Deployment): Values {
  const start = Date.parse(createdAt);
  const days = Math.max(0, Math.floor((server.now() - start) / DAY));
  const machineDays = resources.filter(isMachine).length * days;
  return {
    totalExpense: machineDays * 1.75,
    computeExpense: machineDays * 1.5,
    storageExpense: machineDays * 0.25,
    additionalExpense: 0,
    unit: "USD",
    lastUpdatedTime: new Date(start + days * DAY).toISOString(),
  };
}
