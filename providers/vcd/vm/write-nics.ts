import type { Job } from "./job";
import { afterFailure, type Machine } from "./machine";
import type { Nic } from "./network-fields";
import { assignSlots } from "./nic-slots";
import { type NicSlot, networkSection, type PresentNic, pinningPoolAddresses, readNics } from "./wire/nics";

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
