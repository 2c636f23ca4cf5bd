import { childOf, childrenOf, element, leaf, numberOf, section, textOf, valuesIn, type Xml } from "../../client/xml";
import { type Nic, nicFields } from "../network-fields";
import { DEFAULT_ADAPTER, NO_NETWORK, type Slot } from "../nic-slots";

export type PresentNic = Nic & { readonly index: number; readonly ipType?: string; readonly secondaryIpType?: string };
export type NicSlot = Slot<Nic, PresentNic>;

type Mode = NonNullable<Nic["ipAllocationMode"]>;

/** In the order of their indexes, which is not the order of the reply. */
export function readNics(vm: Xml): PresentNic[] {
  const connections = childOf(vm, "NetworkConnectionSection");
  const primary = numberOf(connections, "PrimaryNetworkConnectionIndex") ?? 0;
  return childrenOf(connections, "NetworkConnection")
    .map((nic): PresentNic => {
      const index = numberOf(nic, "NetworkConnectionIndex") ?? 0;
      const types = { ipType: textOf(nic, "IpType"), secondaryIpType: textOf(nic, "SecondaryIpType") };
      const name = nic.attrs.network || NO_NETWORK;
      return { ...valuesIn(nicFields, nic), ...types, index, name, isPrimary: index === primary };
    })
    .sort((a, b) => a.index - b.index);
}

/** A NIC that is sent without its MAC and pool address gets new ones, so it carries those of the NIC that it continues. */
function connection({ index, desired, former }: NicSlot): Xml {
  const network = desired.name ?? NO_NETWORK;
  const isLoose = network === NO_NETWORK;
  const attached = former?.name === NO_NETWORK ? undefined : former;
  const stayed = former?.name === network ? former : undefined;
  const formerMode = attached?.ipAllocationMode === "MANUAL" && !stayed ? undefined : attached?.ipAllocationMode;
  const mode = isLoose ? "NONE" : (desired.ipAllocationMode ?? (desired.ip ? "MANUAL" : (formerMode ?? "DHCP")));
  const secondaryMode =
    desired.secondaryIpAllocationMode ??
    (desired.secondaryIp ? "MANUAL" : (stayed?.secondaryIpAllocationMode ?? "NONE"));
  const kept = (now: Mode, before: Mode | undefined, address: string | undefined): string | undefined =>
    now === before && now !== "NONE" && now !== "DHCP" ? address : undefined;
  const isDual = secondaryMode !== "NONE";
  return element("NetworkConnection", { network }, [
    leaf("NetworkConnectionIndex", index),
    leaf("IpAddress", desired.ip ?? kept(mode, stayed?.ipAllocationMode, stayed?.ip)),
    leaf("IpType", stayed?.ipType ?? (isDual ? "IPV4" : undefined)),
    leaf(
      "SecondaryIpAddress",
      desired.secondaryIp ?? kept(secondaryMode, stayed?.secondaryIpAllocationMode, stayed?.secondaryIp),
    ),
    leaf("SecondaryIpType", isDual ? (stayed?.secondaryIpType ?? "IPV6") : undefined),
    leaf("IsConnected", !isLoose && (desired.connected ?? attached?.connected ?? true)),
    leaf("MACAddress", desired.mac ?? former?.mac),
    leaf("IpAddressAllocationMode", mode),
    leaf("SecondaryIpAddressAllocationMode", secondaryMode),
    leaf("NetworkAdapterType", desired.adapterType ?? former?.adapterType ?? DEFAULT_ADAPTER),
  ]);
}

/**
 * A pool address belongs to its index. A NIC gets a certain one only if it is first claimed there by hand.
 * @param isMoved the NIC has left its index, and is to keep its address
 */
export function pinningPoolAddresses(slot: NicSlot, isMoved: boolean): NicSlot {
  const { desired, former } = slot;
  const stayed = former?.name === desired.name ? former : undefined;
  const pin = (mode: "ipAllocationMode" | "secondaryIpAllocationMode", ip: "ip" | "secondaryIp"): Nic => {
    const held = stayed?.[mode] === "POOL" ? stayed[ip] : undefined;
    const address = (desired[mode] ?? (held && !desired[ip] && "POOL")) === "POOL" ? (desired[ip] ?? held) : undefined;
    return address && (isMoved || address !== held) ? { [mode]: "MANUAL", [ip]: address } : {};
  };
  const pins = { ...pin("ipAllocationMode", "ip"), ...pin("secondaryIpAllocationMode", "secondaryIp") };
  return Object.keys(pins).length === 0 ? slot : { ...slot, desired: { ...desired, ...pins } };
}

export function networkSection(slots: readonly NicSlot[]): Xml {
  const mayBe = slots.filter(({ desired }) => desired.isPrimary !== false);
  const candidates = mayBe.length > 0 ? mayBe : slots;
  const primary =
    candidates.find(({ desired }) => desired.isPrimary) ??
    candidates.find(({ former }) => former?.isPrimary) ??
    candidates[0];
  return section("NetworkConnectionSection", [
    leaf("PrimaryNetworkConnectionIndex", primary?.index),
    ...slots.map(connection),
  ]);
}
