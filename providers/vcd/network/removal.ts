import { type CheckDeleteContext, type DeleteContext, inTurn, SteadyError } from "../../../kit";
import { Entity } from "../client/entity";
import { networkPath, urnOf } from "../client/ids";
import { getVapp, type Vapp } from "../client/vms";
import type { Xml } from "../client/xml";
import { undeploy, vappEntity } from "../vapp/entity";
import { AffectedVm, hasGuest, restartAll, restoreAfterFailure } from "../vm/affected-vms";
import { isUndeployed } from "../vm/machine";
import { readNics } from "../vm/sections/nics";
import { configWithId } from "./section";
import type { NetworkTypes } from "./types";

type Deletion = DeleteContext<NetworkTypes>;

const counted = (vms: readonly Xml[]): string => `${vms.length} VM${vms.length === 1 ? "" : "s"}`;

const mayRestart = ({ args, successor }: Deletion): boolean =>
  Boolean(args.rebootVappOnRemoval || successor?.rebootVappOnRemoval);

/** Before 10.4.1, a running vApp could lose a network. */
const mustStop = async ({ client }: Deletion, { body }: Vapp): Promise<boolean> =>
  !isUndeployed(body) && client.supports("37.1");

function assertNoneRuns(vms: readonly Xml[]): void {
  const running = vms.filter(hasGuest);
  if (running.length === 0) return;
  throw new SteadyError(
    `The server removes a network only from a stopped vApp, and this one runs ${counted(running)}. Stop the vApp, or ` +
      "set `rebootVappOnRemoval: true` and run `pulumi up` before deleting.",
  );
}

export async function checkDelete(context: CheckDeleteContext<NetworkTypes>): Promise<void> {
  const { client, id, args, successor, leaves } = context;
  const { vapp, config } = context.current.raw;
  const others = vapp.vms.filter(({ attrs }) => !leaves("vcd:Vm", urnOf("vm", attrs.href)));
  // A vApp may list its VMs without their NICs.
  const whole = await Promise.all(others.map((vm) => (readNics(vm).length > 0 ? vm : client.get(vm.attrs.href ?? ""))));
  const users = whole.filter((vm) => readNics(vm).some(({ name }) => name === config.attrs.networkName));
  if (users.length > 0)
    throw new SteadyError(`The network ${id} is still used by ${counted(users)}. Remove those NICs first.`);
  // The stack's own VMs stay in the vApp when only the network is another.
  const isOther = (successor?.orgNetworkName ?? args.orgNetworkName) !== args.orgNetworkName;
  if (!mayRestart(context) && (await mustStop(context, vapp))) assertNoneRuns(isOther ? vapp.vms : others);
}

async function removeFrom(context: Deletion, vapp: Vapp): Promise<void> {
  const { client, id } = context;
  const entity = vappEntity(client, vapp.id);
  const network = new Entity(client, networkPath(id), vapp.id, () => ["editVapp"]);
  const affected = mayRestart(context) ? vapp.vms.map((vm) => new AffectedVm(context, vapp.id, vm)) : [];
  try {
    if (configWithId(vapp.networkSection, id) && (await mustStop(context, vapp))) {
      for (const one of affected) await one.stop(false);
      await undeploy(entity, false, async () => assertNoneRuns((await getVapp(client, vapp.id)).vms));
    }
    await entity.reach((now) => !configWithId(now, id), network.write("DELETE", ""), "/networkConfigSection/");
  } catch (error) {
    await restoreAfterFailure(context, () => restartAll(affected));
    throw error;
  }
  await restartAll(affected);
}

/** One at a time, so that a removal does not find the VMs stopped by another, and then started half way. */
export function remove(context: Deletion): Promise<void> {
  const { id } = context.current.raw.vapp;
  return inTurn(`networks of ${id}`, async () => removeFrom(context, await getVapp(context.client, id)));
}
