import { Deadline, type Probe } from "../../../../kit";
import { childOf, childrenOf, element, leaf, numberOf, section, textOf, valuesIn, type Xml } from "../../client/xml";
import { afterFailure, type Job, type Machine } from "../machine";
import { type Nic, nicFields } from "../network-fields";
import { assignSlots, DEFAULT_ADAPTER, NO_NETWORK, type Slot } from "../nic-slots";

export type PresentNic = Nic & { readonly index: number; readonly ipType?: string; readonly secondaryIpType?: string };
type NicSlot = Slot<Nic, PresentNic>;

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
function pinningPoolAddresses(slot: NicSlot, isMoved: boolean): NicSlot {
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

function put(machine: Machine, slotsFor: (present: PresentNic[]) => NicSlot[]): Promise<void> {
  const body = machine.mergedIntoVm((vm) => networkSection(slotsFor(readNics(vm))));
  return machine.write("PUT", "/networkConnectionSection/", "networkConnectionSection", body);
}

const asItIs = (nic: PresentNic): NicSlot => ({ index: nic.index, desired: { name: nic.name }, former: nic });

/** The writes that end with `slots`. One before the last claims the pool addresses that would else be lost. */
function stagesTo(slots: NicSlot[], emptied: readonly PresentNic[]): NicSlot[][] {
  const pinned = slots.map((slot) => {
    const { former, index } = slot;
    return pinningPoolAddresses(slot, former !== undefined && (former.index !== index || emptied.includes(former)));
  });
  return pinned.some((slot, at) => slot !== slots[at]) ? [pinned, slots] : [slots];
}

interface Plan {
  readonly before: readonly PresentNic[];
  /** An index cannot take an adapter of another type until it has been empty. */
  readonly emptied: readonly PresentNic[];
  readonly stages: readonly NicSlot[][];
}

function planFor(before: PresentNic[], networks: readonly Nic[]): Plan {
  const { slots, removed } = assignSlots(before, networks);
  const emptied = removed.filter(({ index }) => slots.some((slot) => slot.index === index));
  const staying = before.filter((nic) => !emptied.includes(nic)).map(asItIs);
  return { before, emptied, stages: [...(emptied.length > 0 ? [staying] : []), ...stagesTo(slots, emptied)] };
}

/** A NIC that the earlier writes have left alone goes on as it is by now. */
function continuing(slot: NicSlot, { emptied }: Plan, present: readonly PresentNic[]): NicSlot {
  const { former, index } = slot;
  const isLeftAlone = former?.index === index && !emptied.includes(former);
  return isLeftAlone ? { ...slot, former: present.find((nic) => nic.index === index) ?? former } : slot;
}

export async function writeNics({ context, machine, changed: { networks } }: Job): Promise<void> {
  if (!networks) return;
  let plan = planFor([], []);
  await put(machine, (present) => {
    plan = planFor(present, networks);
    return plan.stages[0] ?? [];
  });
  for (const [done, stage] of plan.stages.slice(1).entries()) {
    try {
      await put(machine, (present) => stage.map((slot) => continuing(slot, plan, present)));
    } catch (error) {
      if (done > 0 || plan.emptied.length === 0) throw error;
      // The server has taken NICs away, and refuses what was to take their place.
      try {
        for (const back of stagesTo(plan.before.map(asItIs), plan.emptied))
          await afterFailure(() => put(machine, () => back));
      } catch (second) {
        context.warn(`A NIC was removed for this update, and could not be put back: ${(second as Error).message}`);
      }
      throw error;
    }
  }
}

export async function awaitDhcp({ context: { wait, warn }, machine }: Job, seconds: number): Promise<void> {
  const deadline = new Deadline(seconds * 1000);
  const probe: Probe<boolean> = async (report) => {
    const nics = readNics(await machine.read());
    if (nics.every((nic) => nic.ipAllocationMode !== "DHCP" || !nic.connected || nic.ip)) return true;
    return deadline.expired ? false : void report("the guest has not reported it");
  };
  if (!(await wait("a DHCP address", probe, { deadline })))
    warn(`No DHCP address was reported within ${seconds} s. A refresh picks it up later.`);
}
