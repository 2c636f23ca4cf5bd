import { poll } from "../../../core/http/deadline";
import type { Context } from "../../../core/lifecycle/api";
import { operation } from "../client/tasks";
import { readVm, type Whereabouts } from "../client/vms";
import { childrenOf, type Xml } from "../client/xml";
import type { VmTypes } from "./definition";

type Found = Awaited<ReturnType<typeof readVm>>;

const WAITING: readonly unknown[] = ["queued", "preRunning", "running"];

export const isBusy = (vm: Xml): boolean =>
  childrenOf(vm, "Tasks", "Task").some(({ attrs }) => WAITING.includes(attrs.status));

/** Reads the VM once no task is changing it, such as one whose reply was lost, or else when time is up. */
export async function readAtRest(
  { client, memo, progress }: Context<VmTypes>,
  id: string,
  known?: Whereabouts["known"],
): Promise<Found> {
  const { deadline } = operation();
  const probe = async (): Promise<{ found: Found } | undefined> => {
    const found = await readVm(client, id, { vappId: memo.vapp, vdcId: memo.vdc, shared: false, known });
    if (!found || !isBusy(found.vm) || deadline.expired) return { found };
    progress("Waiting for another operation on the VM to end");
    return undefined;
  };
  return (await poll(probe, { deadline, timedOut: () => "A task on the VM is still running." })).found;
}
