// A vApp has no power of its own. Its `powerOn` stands for that of the VMs which do not declare theirs.
import { type Context, type ReadContext, type Snapshot, UNREPORTED, valueAt } from "../../../kit";
import { urnOf } from "../client/ids";
import { getVapp, type Vapp } from "../client/vms";
import type { Xml } from "../client/xml";
import { AffectedVm } from "../vm/affected-vms";
import { isRunning, isUndeployed, type Machine } from "../vm/machine";
import { undeploy, vappEntity } from "./entity";
import type { VappTypes, VappUpdate } from "./types";

const idOf = (vm: Xml): string => urnOf("vm", vm.attrs.href);

const differingIn = (vms: readonly Xml[], isOn: boolean): Xml[] =>
  vms.filter((vm) => (isOn ? !isRunning(vm) : !isUndeployed(vm)));

async function hasOwnPower({ appliedTo }: Context<VappTypes>, vm: Xml): Promise<boolean> {
  const applied = await appliedTo("vcd:Vm", idOf(vm));
  return (applied?.powerOn ?? valueAt(applied, "state.powerOn")) !== undefined;
}

/** The vApp has the declared power unless a VM that follows it differs. */
export async function readPower(
  context: ReadContext<VappTypes>,
  { vms }: Vapp,
): Promise<Pick<Snapshot<VappTypes>["values"], "powerOn"> & Pick<Snapshot, "isUndecided">> {
  const { args, memo, previous, seesStack } = context;
  const isOn = args.powerOn;
  const stopped = vms.filter((vm) => isUndeployed(vm) || memo.stopped?.includes(idOf(vm))).map(idOf);
  memo.stopped = isOn === false ? stopped : undefined;
  if (isOn === undefined) return { powerOn: vms.length > 0 && vms.every(isRunning) };
  // A new VM starts whatever its vApp says, so under a standing `false` only one that has been off counts.
  const isStanding = !isOn && (!previous || previous.applied.powerOn === false);
  const differing = differingIn(vms, isOn).filter((vm) => !isStanding || stopped.includes(idOf(vm)));
  if (differing.length === 0) return { powerOn: isOn };
  // The VMs of an imported vApp are imported after it.
  if (!previous || !(await seesStack())) return { powerOn: UNREPORTED, isUndecided: true };
  for (const vm of differing) if (!(await hasOwnPower(context, vm))) return { powerOn: !isOn };
  return { powerOn: isOn };
}

/** Leaves alone each VM of the stack that declares its own power. */
export async function setPower(context: VappUpdate, isOn: boolean): Promise<void> {
  const { client, id, args } = context;
  const { vms, body } = await getVapp(client, id);
  const isAbrupt = args.forcePowerOff === true;
  const differing = differingIn(vms, isOn);
  const due: Machine[] = [];
  for (const vm of differing) if (!(await hasOwnPower(context, vm))) due.push(new AffectedVm(context, id, vm).machine);
  const isWhole = due.length === differing.length;
  const vapp = vappEntity(client, id);
  // Asked as a whole, the server keeps the vApp's start order.
  if (isOn && isWhole && due.length > 0) return vapp.reach(isRunning, vapp.write("POST", "/power/action/powerOn"));
  for (const machine of due) await (isOn ? machine.start() : machine.stop(isAbrupt));
  if (!isOn && isWhole && !isUndeployed(body)) await undeploy(vapp, isAbrupt);
}
