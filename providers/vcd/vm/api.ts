import { type Api, type DeleteContext, mayHaveActed, RequestError, SteadyError } from "../../../kit";
import { urnOf, uuidOf, vappPath, vmPath } from "../client/ids";
import { isForbidden } from "../client/replies";
import { element } from "../client/xml";
import { readAtRest } from "./at-rest";
import { create, find, plan } from "./create";
import { lookUp } from "./look-up";
import { Machine } from "./machine";
import { read } from "./read";
import { setAside } from "./set-aside";
import type { VmContext, VmTypes } from "./types";
import { update } from "./update";
import { readAttachments } from "./wire/disks";
import { moveDisk } from "./write-attachments";

/** Takes the VM's id in any form, or Terraform's `org.vdc.vapp.vm` and `org.vdc.vm`. */
async function identify(context: VmContext, given: string): Promise<string> {
  const parts = given.split(context.client.importSeparator);
  const name = parts.at(-1) ?? "";
  if (uuidOf(name) && /^(urn:vcloud:vm:|.*\/vm-)?[\da-f-]{36}$/i.test(name)) return urnOf("vm", name);
  if (parts.length !== 3 && parts.length !== 4)
    throw new SteadyError(`"${given}" names no VM. Give its id, urn:vcloud:vm:<uuid>, or org.vdc.vapp.vm.`);
  const [org, vdc, vappName] = parts.slice(0, -1);
  const id = await find({ ...context, args: { org, vdc, vappName, name } });
  if (!id) throw new SteadyError(`There is no VM ${given}.`);
  return id;
}

/** Takes a VM out of its vApp as VMware's provider does, which needs another right than deleting it. */
async function recomposeWithout({ client, id }: DeleteContext<VmTypes>, vappId: string): Promise<void> {
  const body = element("RecomposeVAppParams", {}, [element("DeleteItem", { href: client.href(vmPath(id)) })]);
  const href = `${vappPath(vappId)}/action/recomposeVApp`;
  await client.act({
    method: "POST",
    href,
    type: "recomposeVAppParams",
    body,
    lock: vappId,
    repeatable: true,
    rights: ["create"],
  });
}

async function remove(context: DeleteContext<VmTypes>): Promise<void> {
  const { id } = context;
  const { vm, vapp } = context.current.raw;
  const machine = new Machine(context, id, vapp.id, vm);
  let isSent = false;
  try {
    await machine.stop(true);
    for (const { href } of readAttachments(vm)) await moveDisk(machine, "detach", href);
    isSent = true;
    await machine.write("DELETE", "").catch((error: unknown) => {
      if (vapp.standalone || !isForbidden(error) || (error instanceof RequestError && error.mayHaveActed)) throw error;
      return recomposeWithout(context, vapp.id);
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
  validate: async (context) => void (await plan(context)),
};
