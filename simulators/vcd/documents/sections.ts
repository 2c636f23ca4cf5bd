import { byReference, uuidOf } from "../ids";
import type { Allocation, Disk, Named, Nic, Vm } from "../model";
import type { Server } from "../server";
import { type Attributes, element, leaves, Xml } from "../xml";
import { hrefOf, links, mediaType, reference, section } from "./references";

const MHZ_PER_CPU = 1000;
const SHARE_FACTORS: Record<string, number> = { LOW: 0.5, NORMAL: 1, HIGH: 2 };

export const at = (server: Server, owner: Named, path: string, type: string): Attributes => ({
  href: `${hrefOf(server, owner.id)}/${path}`,
  type: mediaType(type),
});

const extra = (server: Server): Xml[] => (server.has("extra-elements") ? leaves({ FutureSetting: "on" }) : []);

export const storageProfile = (server: Server, name: string): Xml | undefined =>
  reference(
    server,
    "StorageProfile",
    server.storageProfiles.find((profile) => profile.name === name),
  );

function resource(
  tag: string,
  Configured: number,
  normalShares: number,
  { reservation, limit, sharesLevel, shares }: Allocation,
): Xml {
  const Shares = sharesLevel === "CUSTOM" ? shares : normalShares * (SHARE_FACTORS[sharesLevel] ?? 1);
  return element(
    tag,
    {},
    leaves({ Configured, Reservation: reservation, Limit: limit, SharesLevel: sharesLevel, Shares }),
  );
}

function diskSettings(server: Server, vm: Vm, disk: Disk): Xml {
  return element(
    "DiskSettings",
    {},
    leaves({
      DiskId: disk.diskId,
      SizeMb: disk.sizeMb,
      UnitNumber: disk.unitNumber,
      BusNumber: disk.busNumber,
      AdapterType: disk.adapterType,
      ThinProvisioned: disk.thin,
    }),
    reference(server, "Disk", byReference(server.disks, disk.independent)),
    storageProfile(server, disk.storageProfile ?? vm.storageProfile),
    leaves({ overrideVmDefault: disk.storageProfile !== undefined }),
    !server.has("no-iops-right") && [
      leaves({ iops: disk.iops }),
      element("IopsAllocation", {}, leaves({ Reservation: disk.iops, Limit: -1, SharesLevel: "NORMAL", Shares: 1000 })),
    ],
    leaves({ VirtualQuantityUnit: "byte", VirtualQuantity: disk.sizeMb * 2 ** 20 }),
    extra(server),
  );
}

const drive = (DeviceId: number, MediaType: string, BusNumber: number, AdapterType?: number): Xml =>
  element(
    "MediaSettings",
    {},
    leaves({ DeviceId, MediaType, MediaState: "DISCONNECTED", UnitNumber: 0, BusNumber, AdapterType }),
  );

export function specSection(server: Server, vm: Vm): Xml {
  return section(
    "VmSpecSection",
    { Modified: false },
    "The configuration parameters of the virtual machine",
    leaves({ OsType: vm.osType, Firmware: vm.firmware, NumCpus: vm.cpus, NumCoresPerSocket: vm.cpuCores }),
    resource("CpuResourceMhz", vm.cpus * MHZ_PER_CPU, vm.cpus * 1000, vm.cpuAllocation),
    resource("MemoryResourceMb", vm.memory, vm.memory * 10, vm.memoryAllocation),
    element("MediaSection", {}, drive(3002, "ISO", 1, 1), drive(8000, "FLOPPY", 0)),
    element(
      "DiskSection",
      {},
      vm.disks.map((disk) => diskSettings(server, vm, disk)),
    ),
    new Xml(
      "HardwareVersion",
      { href: `${hrefOf(server, server.vdc.id)}/hwv/${vm.hardwareVersion}` },
      [],
      vm.hardwareVersion,
    ),
    leaves({ VmToolsVersion: "12352", VirtualCpuType: "VM64", TimeSyncWithHost: false }),
    extra(server),
  );
}

function connection(server: Server, nic: Nic): Xml {
  return element(
    "NetworkConnection",
    { network: nic.network, needsCustomization: false },
    leaves({
      NetworkConnectionIndex: nic.index,
      IpAddress: nic.ip,
      IpType: "IPV4",
      SecondaryIpAddress: nic.secondaryIp,
      SecondaryIpType: nic.secondaryMode === "NONE" ? undefined : "IPV6",
      IsConnected: nic.connected,
      MACAddress: nic.mac,
      IpAddressAllocationMode: nic.mode,
      SecondaryIpAddressAllocationMode: nic.secondaryMode,
      NetworkAdapterType: nic.adapterType,
    }),
    extra(server),
  );
}

export function nicSection(server: Server, vm: Vm): Xml {
  // Odd indexes come first, so that no VM with two NICs in a row lists them in order.
  const shuffled = vm.nics.toSorted((a, b) => (b.index % 2) - (a.index % 2) || b.index - a.index);
  const where = at(server, vm, "networkConnectionSection/", "networkConnectionSection");
  return section(
    "NetworkConnectionSection",
    where,
    "Specifies the available VM network connections",
    vm.nics.length > 0 && leaves({ PrimaryNetworkConnectionIndex: vm.primaryNic }),
    shuffled.map((nic) => connection(server, nic)),
    links("edit", `${where.href}`, "networkConnectionSection"),
  );
}

export function customizationSection(server: Server, vm: Vm, embedded = false): Xml {
  const hides = server.has("hide-passwords") || (embedded && server.has("hide-embedded-passwords"));
  const settings = vm.customization;
  const where = at(server, vm, "guestCustomizationSection/", "guestCustomizationSection");
  return section(
    "GuestCustomizationSection",
    where,
    "Specifies Guest OS Customization Settings",
    leaves({
      Enabled: settings.Enabled,
      ChangeSid: settings.ChangeSid,
      VirtualMachineId: uuidOf(vm.id),
      JoinDomainEnabled: settings.JoinDomainEnabled,
      UseOrgSettings: settings.UseOrgSettings,
      DomainName: settings.DomainName,
      DomainUserName: settings.DomainUserName,
      DomainUserPassword: hides ? undefined : settings.DomainUserPassword,
      MachineObjectOU: settings.MachineObjectOU,
      AdminPasswordEnabled: settings.AdminPasswordEnabled,
      AdminPasswordAuto: settings.AdminPasswordAuto,
      AdminPassword: hides || !settings.AdminPasswordEnabled ? undefined : settings.AdminPassword,
      AdminAutoLogonEnabled: settings.AdminAutoLogonEnabled,
      AdminAutoLogonCount: settings.AdminAutoLogonCount,
      ResetPasswordRequired: settings.ResetPasswordRequired,
      CustomizationScript: settings.CustomizationScript,
      ComputerName: settings.ComputerName,
    }),
    extra(server),
    links("edit", `${where.href}`, "guestCustomizationSection"),
    links("down", `${hrefOf(server, vm.id)}/guestcustomizationstatus/`, "guestCustomizationStatusSection"),
  );
}

export const capabilities = (server: Server, vm: Vm): Xml =>
  element(
    "VmCapabilities",
    at(server, vm, "vmCapabilities/", "vmCapabilitiesSection"),
    links("edit", `${hrefOf(server, vm.id)}/vmCapabilities/`, "vmCapabilitiesSection"),
    leaves({ MemoryHotAddEnabled: vm.memoryHotAdd, CpuHotAddEnabled: vm.cpuHotAdd }),
  );
