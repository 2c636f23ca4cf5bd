import { demand } from "../errors";
import type { Network, Nic, Vm } from "../model";
import type { Server } from "../server";
import type { Xml } from "../xml";
import { Addresses, type Family, normalAddress } from "./addresses";

const ADAPTERS = [
  "VMXNET3",
  "E1000",
  "E1000E",
  "VMXNET2",
  "VMXNET",
  "PCNet32",
  "FLEXIBLE",
  "SRIOVETHERNETCARD",
  "VMXNET3VRDMA",
];
const MODES = ["POOL", "DHCP", "MANUAL", "NONE"];
const MAX_NICS = 10;

export type NicRequest = Pick<Nic, "index" | "network" | "mode"> & Partial<Nic>;

/** A standalone VM names org networks directly. Its vApp does not exist yet while it is planned. */
export function networksFor(server: Server, vm: Vm): Network[] {
  const vapp = server.vapps.find(({ id }) => id === vm.parentId);
  return !vapp || vapp.autoNature ? server.networks : vapp.networks;
}

export function writeNics(server: Server, vm: Vm, section: Xml, when: "create" | "update"): void {
  const requests = section.all("NetworkConnection").map((xml) => ({
    index: xml.integer("NetworkConnectionIndex") ?? 0,
    network: xml.attribute("network") ?? "",
    mode: xml.text("IpAddressAllocationMode") ?? "",
    ip: xml.text("IpAddress") || undefined,
    secondaryMode: xml.text("SecondaryIpAddressAllocationMode") || undefined,
    secondaryIp: xml.text("SecondaryIpAddress") || undefined,
    connected: xml.flag("IsConnected"),
    mac: when === "create" ? undefined : xml.text("MACAddress") || undefined,
    adapterType: xml.text("NetworkAdapterType") || undefined,
  }));
  for (const xml of section.all("NetworkConnection")) {
    const dual = (xml.text("SecondaryIpAddressAllocationMode") || "NONE") !== "NONE";
    demand(
      !dual || xml.text("SecondaryIpType") === "IPV6",
      "Invalid network parameter: the secondary IP type must be IPV6.",
    );
  }
  setNics(server, vm, requests, section.integer("PrimaryNetworkConnectionIndex") ?? 0);
}

export function setNics(server: Server, vm: Vm, requests: NicRequest[], primary: number): void {
  const indexes = requests.map(({ index }) => index);
  demand(new Set(indexes).size === indexes.length, "Invalid network parameter: duplicate network connection index.");
  demand(
    indexes.every((index) => index >= 0 && index < MAX_NICS),
    `A VM has at most ${MAX_NICS} NICs.`,
  );
  const before = vm.nics;
  const losesPrimary = before.length > 0 && !indexes.includes(vm.primaryNic);
  demand(!(vm.deployed && losesPrimary), "The primary NIC cannot be removed while the VM is powered on.");
  vm.nics = [];
  // Manual addresses go first, so that the pool does not hand one of them out.
  for (const request of requests.toSorted((a, b) => Number(b.mode === "MANUAL") - Number(a.mode === "MANUAL"))) {
    vm.nics.push(
      makeNic(
        server,
        vm,
        request,
        before.find(({ index }) => index === request.index),
      ),
    );
  }
  vm.nics.sort((a, b) => a.index - b.index);
  vm.primaryNic = indexes.includes(primary) ? primary : (vm.nics[0]?.index ?? 0);
}

function makeNic(server: Server, vm: Vm, request: NicRequest, old: Nic | undefined): Nic {
  const { index, mode, secondaryMode = "NONE", connected = true } = request;
  for (const given of [mode, secondaryMode])
    demand(MODES.includes(given), `Invalid IP address allocation mode "${given}".`);
  const asked = request.adapterType ?? old?.adapterType ?? "E1000E";
  const adapterType = ADAPTERS.find((name) => name.toLowerCase() === asked.toLowerCase());
  demand(adapterType, `Invalid network adapter type "${asked}".`);
  demand(!old || old.adapterType === adapterType, "Cannot change network adapter type of existing virtual machine.");
  const mac = request.mac ?? newMac(server);
  demand(/^[0-9a-f]{2}(:[0-9a-f]{2}){5}$/i.test(mac), `Invalid MAC address "${mac}".`);
  const common = { index, mac, adapterType };
  if (request.network === "none")
    return { ...common, network: "none", mode: "NONE", secondaryMode: "NONE", connected: false };

  const network = networksFor(server, vm).find(({ name }) => name === request.network);
  demand(network, `The entity network "${request.network}" does not exist.`);
  const addresses = new Addresses(server, vm, network);
  const kept = old?.network === network.name ? old : undefined;
  const assign = (
    family: Family,
    how: string,
    text: string | undefined,
    held: string | undefined,
  ): string | undefined => {
    if (how === "NONE" || how === "DHCP") return undefined;
    const address = text && normalAddress(text);
    if (how === "MANUAL") {
      demand(address, "Invalid network parameter: a MANUAL NIC needs an IP address.");
      return addresses.claim(address, family);
    }
    if (address && address === held) return address;
    if (address && old && !kept) addresses.claim(address, family);
    const fresh = addresses.fresh(family, "pool");
    demand(fresh, `There are insufficient IP addresses in the pool of network "${network.name}".`);
    return fresh;
  };
  const leased = mode === "DHCP" && kept?.mode === "DHCP" && kept.mac === mac;
  const ip = leased ? kept.ip : assign("ipv4", mode, request.ip, kept?.ip);
  const staysPool = mode === "MANUAL" && kept?.mode === "POOL" && kept.ip === ip;
  const secondaryIp = assign("ipv6", secondaryMode, request.secondaryIp, kept?.secondaryIp);
  return {
    ...common,
    network: network.name,
    mode: staysPool ? "POOL" : mode,
    ip,
    secondaryMode,
    secondaryIp,
    connected,
  };
}

function newMac(server: Server): string {
  return `00:50:56${(0x010a00 + server.nextSerial()).toString(16).padStart(6, "0").replace(/../g, ":$&")}`;
}
