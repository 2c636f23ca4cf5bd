// A vApp has no power of its own: its status only sums up its VMs'. So `powerOn` acts when it changes, and is never drift.
import { getVapp, type Vapp } from "../client/vms";
import { Bystander } from "../vm/bystanders";
import { isRunning, isUndeployed } from "../vm/machine";
import { undeploy, vappEntity } from "./entity";
import type { VappUpdate } from "./types";

export async function setPower(context: VappUpdate, isOn: boolean): Promise<void> {
  const { client, id, args } = context;
  const { vms, body } = await getVapp(client, id);
  const isAbrupt = args.forcePowerOff === true;
  const due = vms.filter((vm) => (isOn ? !isRunning(vm) : !isUndeployed(vm)));
  const vapp = vappEntity(client, id);
  // Asked as a whole, the server keeps the vApp's start order.
  if (isOn && due.length > 0) await vapp.reach(isRunning, vapp.write("POST", "/power/action/powerOn"));
  if (isOn) return;
  for (const vm of due) await new Bystander(context, id, vm).machine.stop(isAbrupt);
  if (!isUndeployed(body)) await undeploy(vapp, isAbrupt);
}

export const aboutPower = (declared: boolean | undefined, { vms }: Vapp): string | undefined =>
  declared && vms.length > 0 && !vms.some(isRunning)
    ? "powerOn is true, but none of this vApp's VMs runs. To keep a VM running, declare `powerOn: true` on that VM."
    : undefined;
