import { childOf, childrenOf, element, leaf, textOf, type Xml } from "../../client/xml";
import type { Nic } from "../network-fields";
import { DEFAULT_ADAPTER, NO_NETWORK, type Slot } from "../nic-slots";
import { flagOf, numberOf, section } from "./section";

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
      return {
        index,
        name: nic.attrs.network || NO_NETWORK,
        ipAllocationMode: (textOf(nic, "IpAddressAllocationMode") || "NONE") as Mode,
        ip: textOf(nic, "IpAddress") || undefined,
        ipType: textOf(nic, "IpType"),
        isPrimary: index === primary,
        mac: textOf(nic, "MACAddress") || undefined,
        adapterType: textOf(nic, "NetworkAdapterType") as Nic["adapterType"],
        connected: flagOf(nic, "IsConnected") ?? false,
        secondaryIpAllocationMode: (textOf(nic, "SecondaryIpAddressAllocationMode") || "NONE") as Mode,
        secondaryIp: textOf(nic, "SecondaryIpAddress") || undefined,
        secondaryIpType: textOf(nic, "SecondaryIpType"),
      };
    })
    .sort((a, b) => a.index - b.index);
}

/** A NIC that is sent without its MAC and pool address gets new ones, so it carries those of the NIC that it continues. */
function connection({ index, wanted, former }: NicSlot): Xml {
  const network = wanted.name ?? NO_NETWORK;
  const isLoose = network === NO_NETWORK;
  const attached = former?.name === NO_NETWORK ? undefined : former;
  const stayed = former?.name === network ? former : undefined;
  const formerMode = attached?.ipAllocationMode === "MANUAL" && !stayed ? undefined : attached?.ipAllocationMode;
  const mode = isLoose ? "NONE" : (wanted.ipAllocationMode ?? (wanted.ip ? "MANUAL" : (formerMode ?? "DHCP")));
  const secondaryMode =
    wanted.secondaryIpAllocationMode ?? (wanted.secondaryIp ? "MANUAL" : (stayed?.secondaryIpAllocationMode ?? "NONE"));
  const kept = (now: Mode, before: Mode | undefined, address: string | undefined): string | undefined =>
    now === before && now !== "NONE" && now !== "DHCP" ? address : undefined;
  const isDual = secondaryMode !== "NONE";
  return element("NetworkConnection", { network }, [
    leaf("NetworkConnectionIndex", index),
    leaf("IpAddress", wanted.ip ?? kept(mode, stayed?.ipAllocationMode, stayed?.ip)),
    leaf("IpType", stayed?.ipType ?? (isDual ? "IPV4" : undefined)),
    leaf(
      "SecondaryIpAddress",
      wanted.secondaryIp ?? kept(secondaryMode, stayed?.secondaryIpAllocationMode, stayed?.secondaryIp),
    ),
    leaf("SecondaryIpType", isDual ? (stayed?.secondaryIpType ?? "IPV6") : undefined),
    leaf("IsConnected", !isLoose && (wanted.connected ?? attached?.connected ?? true)),
    leaf("MACAddress", wanted.mac ?? former?.mac),
    leaf("IpAddressAllocationMode", mode),
    leaf("SecondaryIpAddressAllocationMode", secondaryMode),
    leaf("NetworkAdapterType", wanted.adapterType ?? former?.adapterType ?? DEFAULT_ADAPTER),
  ]);
}

/**
 * A pool address belongs to its index. A NIC gets a certain one only if it is first claimed there by hand.
 * @param isMoved the NIC has left its index, and is to keep its address
 */
export function pinningPoolAddresses(slot: NicSlot, isMoved: boolean): NicSlot {
  const { wanted, former } = slot;
  const stayed = former?.name === wanted.name ? former : undefined;
  const pin = (mode: "ipAllocationMode" | "secondaryIpAllocationMode", ip: "ip" | "secondaryIp"): Nic => {
    const held = stayed?.[mode] === "POOL" ? stayed[ip] : undefined;
    const address = (wanted[mode] ?? (held && !wanted[ip] && "POOL")) === "POOL" ? (wanted[ip] ?? held) : undefined;
    return address && (isMoved || address !== held) ? { [mode]: "MANUAL", [ip]: address } : {};
  };
  const pins = { ...pin("ipAllocationMode", "ip"), ...pin("secondaryIpAllocationMode", "secondaryIp") };
  return Object.keys(pins).length === 0 ? slot : { ...slot, wanted: { ...wanted, ...pins } };
}

export function networkSection(slots: readonly NicSlot[]): Xml {
  const mayBe = slots.filter(({ wanted }) => wanted.isPrimary !== false);
  const candidates = mayBe.length > 0 ? mayBe : slots;
  const primary =
    candidates.find(({ wanted }) => wanted.isPrimary) ??
    candidates.find(({ former }) => former?.isPrimary) ??
    candidates[0];
  return section("NetworkConnectionSection", [
    leaf("PrimaryNetworkConnectionIndex", primary?.index),
    ...slots.map(connection),
  ]);
}
