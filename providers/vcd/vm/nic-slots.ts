export const NO_NETWORK = "none";
export const DEFAULT_ADAPTER = "VMXNET3";

interface Desired {
  readonly name?: string | undefined;
  readonly adapterType?: string | undefined;
  readonly ip?: string | undefined;
  readonly mac?: string | undefined;
}

interface Present extends Desired {
  readonly index: number;
}

export interface Slot<W, P> {
  readonly index: number;
  readonly desired: W;
  /** The present NIC that this one continues, with its MAC and address. */
  readonly former: P | undefined;
}

const networkOf = (nic: Desired | undefined): string | undefined => nic && (nic.name ?? NO_NETWORK);

const hasMac = (desired: Desired, nic: Desired): boolean =>
  desired.mac !== undefined && desired.mac.toLowerCase() === nic.mac?.toLowerCase();

const hasIp = (desired: Desired, nic: Desired): boolean =>
  desired.ip !== undefined && desired.ip === nic.ip && networkOf(desired) === networkOf(nic);

/** A NIC continues the one with its MAC or address, else one on its network, else the one in its position. */
function formerOf<P extends Present>(present: readonly P[], desired: readonly Desired[]): (P | undefined)[] {
  const free = new Set(present);
  const take = (nic: P | undefined): P | undefined => (nic && free.delete(nic) ? nic : undefined);
  return desired
    .map((nic) => take(present.find((old) => hasMac(nic, old))))
    .map((found, at) => found ?? take(present.find((old) => hasIp(desired[at] ?? {}, old))))
    .map((found, at) => found ?? (networkOf(present[at]) === networkOf(desired[at]) ? take(present[at]) : undefined))
    .map((found, at) => found ?? take([...free].find((nic) => networkOf(nic) === networkOf(desired[at]))))
    .map((found, at) => found ?? take(present[at]));
}

/**
 * Gives each desired NIC an index, in ascending order, moving as few as it can.
 * @param present in the order of their indexes
 * @returns also the NICs that must go: those whose index is given up, or gets an adapter of another type
 */
export function assignSlots<W extends Desired, P extends Present>(
  present: readonly P[],
  desired: readonly W[],
): { slots: Slot<W, P>[]; removed: P[] } {
  const formers = formerOf(present, desired);
  let next = 0;
  const slots = desired.map((nic, at) => {
    const former = formers[at];
    // When NICs change places, the lowest index that is still to come is used first.
    const kept = formers.slice(at).flatMap((later) => (later && later.index >= next ? [later.index] : []));
    const index = former && kept.length > 0 ? Math.min(...kept) : next;
    next = index + 1;
    return { index, desired: nic, former };
  });
  const stays = ({ index, adapterType }: P): boolean => {
    const slot = slots.find((candidate) => candidate.index === index);
    const type = slot && (slot.desired.adapterType ?? slot.former?.adapterType ?? DEFAULT_ADAPTER);
    return slot !== undefined && type?.toLowerCase() === (adapterType ?? type)?.toLowerCase();
  };
  return { slots, removed: present.filter((nic) => !stays(nic)) };
}
