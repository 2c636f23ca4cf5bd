// A vApp has no power of its own: its status only sums up its VMs'. So `powerOn` acts when it changes, and is never drift.
import { valueAt } from "../../../kit";
import { urnOf } from "../client/ids";
import { getVapp, type Vapp } from "../client/vms";
import type { Xml } from "../client/xml";
import { Bystander } from "../vm/bystanders";
import { isRunning, isUndeployed, type Machine } from "../vm/machine";
import { undeploy, vappEntity } from "./entity";
import type { VappUpdate } from "./types";

async function hasOwnPower({ appliedTo }: VappUpdate, vm: Xml): Promise<boolean> {
  const applied = await appliedTo("vcd:Vm", urnOf("vm", vm.attrs.href));
  return (applied?.powerOn ?? valueAt(applied, "state.powerOn")) !== undefined;
}

/** Leaves alone each VM of the stack that declares its own power. */
export async function setPower(context: VappUpdate, isOn: boolean): Promise<void> {
  const { client, id, args } = context;
  const { vms, body } = await getVapp(client, id);
  const isAbrupt = args.forcePowerOff === true;
  const differing = vms.filter((vm) => (isOn ? !isRunning(vm) : !isUndeployed(vm)));
  const due: Machine[] = [];
  for (const vm of differing) if (!(await hasOwnPower(context, vm))) due.push(new Bystander(context, id, vm).machine);
  const isWhole = due.length === differing.length;
  const vapp = vappEntity(client, id);
  // Asked as a whole, the server keeps the vApp's start order.
  if (isOn && isWhole && due.length > 0) return vapp.reach(isRunning, vapp.write("POST", "/power/action/powerOn"));
  for (const machine of due) await (isOn ? machine.start() : machine.stop(isAbrupt));
  if (!isOn && isWhole && !isUndeployed(body)) await undeploy(vapp, isAbrupt);
}

export const aboutPower = (declared: boolean | undefined, { vms }: Vapp): string | undefined =>
  declared && vms.length > 0 && !vms.some(isRunning)
    ? "powerOn is true, but none of this vApp's VMs runs. To keep a VM running, declare `powerOn: true` on that VM."
    : undefined;
