import { type Api, type DeleteContext, mayHaveActed, RequestError, SteadyError } from "../../../kit";
import { urnOf, uuidOf, vmPath } from "../client/ids";
import { isForbidden } from "../client/replies";
import { recomposition } from "../client/vms";
import { referenceTo } from "../client/xml";
import { create, find, plan } from "./create";
import { Machine, readAtRest } from "./machine";
import { checkNew, lookUp } from "./parents";
import { read } from "./read";
import { moveDisk } from "./sections/disks";
import { setAside } from "./set-aside";
import type { VmContext, VmTypes } from "./types";
import { update } from "./update";

/** Takes the VM's id in any form, or Terraform's `org.vdc.vapp.vm` and `org.vdc.vm`. */
async function identify(context: VmContext, given: string): Promise<string> {
  const parts = given.split(context.client.options.importSeparator ?? ".");
  const name = parts.at(-1) ?? "";
  if (uuidOf(name) && /^(urn:vcloud:vm:|.*\/vm-)?[\da-f-]{36}$/i.test(name)) return urnOf("vm", name);
  if (parts.length !== 3 && parts.length !== 4)
    throw new SteadyError(`"${given}" names no VM. Give its id, urn:vcloud:vm:<uuid>, or org.vdc.vapp.vm.`);
  const [org, vdc, vappName] = parts.slice(0, -1);
  const id = await find({ ...context, args: { org, vdc, vappName, name } });
  if (!id) throw new SteadyError(`There is no VM ${given}.`);
  return id;
}

async function remove(context: DeleteContext<VmTypes>): Promise<void> {
  const { client, id } = context;
  const { vm, vapp, attachments } = context.current.raw;
  const machine = new Machine(context, id, vapp.id, vm);
  let isSent = false;
  try {
    await machine.stop(true);
    for (const { href } of attachments) await moveDisk(machine, "detach", href);
    isSent = true;
    await machine.write("DELETE", "").catch((error: unknown) => {
      if (vapp.standalone || !isForbidden(error) || (error instanceof RequestError && error.mayHaveActed)) throw error;
      // VMware's provider takes a VM out of its vApp in this way, which needs another right than deleting it.
      const removal = recomposition(vapp.id, [referenceTo("DeleteItem", client.href(vmPath(id)))]);
      return client.act({ ...removal, repeatable: true, rights: ["create"] });
    });
  } catch (error) {
    // A repeated request is refused once the first has worked. After our own, it is proof enough that no list has the VM.
    const known = isSent && mayHaveActed(error) ? undefined : {};
    if (await readAtRest({ ...context, memo: { ...context.memo, vapp: vapp.id } }, id, known)) throw error;
  }
}

export const vmApi: Api<VmTypes> = {
  identify,
  read,
  create,
  find,
  update,
  delete: remove,
  setAside,
  lookUp,
  checkNew,
  validate: async (context) => void (await plan(context)),
};
