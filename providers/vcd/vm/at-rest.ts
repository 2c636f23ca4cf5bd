import { currentOperation } from "../../../kit";
import { type Known, type Located, readVm } from "../client/vms";
import { childrenOf, type Xml } from "../client/xml";
import type { VmContext } from "./types";

const WAITING: readonly unknown[] = ["queued", "preRunning", "running"];

export const isBusy = (vm: Xml): boolean =>
  childrenOf(vm, "Tasks", "Task").some(({ attrs }) => WAITING.includes(attrs.status));

/** Reads the VM once no task is changing it, such as one whose reply was lost, or else when time is up. */
export async function readAtRest(
  { client, memo, wait }: VmContext,
  id: string,
  known?: Known,
): Promise<Located | undefined> {
  const { deadline } = currentOperation();
  const { found } = await wait("another task on the VM", async (report) => {
    const found = await readVm(client, id, { vappId: memo.vapp, vdcId: memo.vdc, shared: false, known });
    return found && isBusy(found.vm) && !deadline.expired ? void report("running") : { found };
  });
  return found;
}
