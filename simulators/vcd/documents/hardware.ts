// A VM's devices in OVF form, which is most of its document.
import type { Disk, Nic, Vm } from "../model";
import type { Server } from "../server";
import { type Attributes, type Content, element, leaves, Xml } from "../xml";
import { hrefOf, links, mediaType, section } from "./references";

const words = (text: string): string[] => text.trim().split(/\s+/);

const SYSTEM_FIELDS = words(`
  AutomaticRecoveryAction AutomaticShutdownAction AutomaticStartupAction AutomaticStartupActionDelay
  AutomaticStartupActionSequenceNumber Caption ChangeableType ConfigurationDataRoot ConfigurationFile ConfigurationID
  ConfigurationName CreationTime Description ElementName Generation InstanceID LogDataRoot RecoveryFile SnapshotDataRoot
  SuspendDataRoot SwapFileDataRoot VirtualSystemIdentifier VirtualSystemType`);

const ITEM_FIELDS = words(`
  Address AddressOnParent AllocationUnits AutomaticAllocation AutomaticDeallocation Caption ChangeableType
  ConfigurationName Connection ConsumerVisibility Description ElementName Generation HostResource InstanceID Limit
  MappingBehavior OtherResourceType Parent PoolID Reservation ResourceSubType ResourceType VirtualQuantity
  VirtualQuantityUnits Weight`);

/** Lists, which have no element at all when they are empty. */
const REPEATED = ["Connection", "HostResource"];

type Fields = Record<string, Attributes[string] | Xml>;

/** The server writes out every field of the CIM schema, and marks those that have no value. */
function cimFields(prefix: string, names: readonly string[], values: Fields): Content {
  return names.map((name) => {
    const value = values[name];
    if (value instanceof Xml) return value;
    if (value !== undefined) return leaves({ [`${prefix}:${name}`]: value });
    return !REPEATED.includes(name) && element(`${prefix}:${name}`, { "xsi:nil": true });
  });
}

const item = (values: Fields): Xml => element("ovf:Item", {}, cimFields("rasd", ITEM_FIELDS, values));

function nicItem(vm: Vm, nic: Nic): Xml {
  const connection = {
    "vcloud:ipAddressingMode": nic.mode,
    "vcloud:ipAddress": nic.ip,
    "vcloud:primaryNetworkConnection": nic.index === vm.primaryNic,
  };
  return item({
    Address: nic.mac,
    AddressOnParent: nic.index,
    AutomaticAllocation: nic.connected,
    Connection: new Xml("rasd:Connection", connection, [], nic.network),
    Description: `Adapter on "${nic.network}"`,
    ElementName: `Network adapter ${nic.index}`,
    InstanceID: 100 + nic.index,
    ResourceSubType: nic.adapterType,
    ResourceType: 10,
  });
}

const diskItem = (server: Server, disk: Disk): Xml =>
  item({
    AddressOnParent: disk.unitNumber,
    Description: "Hard disk",
    ElementName: `Hard disk ${disk.diskId}`,
    HostResource: element("rasd:HostResource", {
      "vcloud:busType": 6,
      "vcloud:busSubType": "VirtualSCSI",
      "vcloud:capacity": disk.sizeMb,
      "vcloud:storageProfileOverrideVmDefault": disk.storageProfile !== undefined,
      "vcloud:disk": disk.independent && hrefOf(server, disk.independent),
    }),
    InstanceID: disk.diskId,
    Parent: 1,
    ResourceType: 17,
    VirtualQuantity: disk.sizeMb * 2 ** 20,
    VirtualQuantityUnits: "byte",
  });

const drive = { AddressOnParent: 0, AutomaticAllocation: false, HostResource: "" };

const FIXED_DEVICES = [
  item({ Address: 0, ElementName: "SCSI controller", InstanceID: 1, ResourceSubType: "VirtualSCSI", ResourceType: 6 }),
  item({ Address: 1, ElementName: "IDE controller", InstanceID: 2, ResourceType: 5 }),
  item({ ...drive, ElementName: "Optical drive", InstanceID: 3002, Parent: 2, ResourceType: 15 }),
  item({ ...drive, ElementName: "Floppy drive", InstanceID: 8000, ResourceType: 14 }),
];

const sectionHref = (server: Server, vm: Vm): string => `${hrefOf(server, vm.id)}/virtualHardwareSection/`;

export function hardwareItem(server: Server, vm: Vm, kind: "cpu" | "memory", tag = "ovf:Item"): Xml {
  const href = sectionHref(server, vm) + kind;
  const [ElementName, AllocationUnits, type, VirtualQuantity] =
    kind === "cpu"
      ? [`${vm.cpus} virtual CPU(s)`, "hertz * 10^6", 3, vm.cpus]
      : [`${vm.memory} MB of memory`, "byte * 2^20", 4, vm.memory];
  const values = { ElementName, AllocationUnits, VirtualQuantity, InstanceID: type, ResourceType: type };
  return element(
    tag,
    { "vcloud:type": mediaType("rasdItem"), "vcloud:href": href },
    cimFields("rasd", ITEM_FIELDS, { ...values, Reservation: 0, Weight: 0 }),
    kind === "cpu" && new Xml("vmw:CoresPerSocket", { "ovf:required": false }, [], String(vm.cpuCores)),
    links("edit", href, "rasdItem"),
  );
}

export function hardwareSection(server: Server, vm: Vm): Xml {
  const href = sectionHref(server, vm);
  const system = {
    ElementName: "Virtual Hardware Family",
    InstanceID: 0,
    VirtualSystemIdentifier: vm.name,
    VirtualSystemType: vm.hardwareVersion,
  };
  const parts = (type: string, ...names: string[]): Content =>
    names.map((name) => [links("down", href + name, type), links("edit", href + name, type)]);
  return section(
    "ovf:VirtualHardwareSection",
    { "ovf:transport": "" },
    "Virtual hardware requirements",
    element("ovf:System", {}, cimFields("vssd", SYSTEM_FIELDS, system)),
    vm.nics.toReversed().map((nic) => nicItem(vm, nic)),
    vm.disks.map((disk) => diskItem(server, disk)),
    FIXED_DEVICES,
    hardwareItem(server, vm, "cpu"),
    hardwareItem(server, vm, "memory"),
    server.versions.includes("37.1") &&
      Object.entries(vm.extraConfig).map(([key, value]) =>
        element("vmw:ExtraConfig", { "ovf:required": false, "vmw:key": key, "vmw:value": value }),
      ),
    links("edit", href, "virtualHardwareSection"),
    parts("rasdItem", "cpu", "memory"),
    parts("rasdItemsList", "disks", "media", "networkCards", "serialPorts"),
  );
}
