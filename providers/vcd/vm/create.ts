import {
  Backoff,
  type CreateContext,
  Deadline,
  hasStatus,
  mayHaveActed,
  RequestError,
  SteadyError,
} from "../../../kit";
import { isSameId, urnOf, uuidOf } from "../client/ids";
import { findTemplate, findVapp, findVdc, type Vdc } from "../client/lookups";
import { codeOf, meansBusy } from "../client/replies";
import { needing, type Right } from "../client/rights";
import { getVapp, nextVapp, readVm, type Vapp } from "../client/vms";
import { childOf, referenceTo, type Xml } from "../client/xml";
import { addressProblem, explainedBy } from "./addresses";
import { type Blueprint, creation, platformFor } from "./blueprint";
import { resolve } from "./references";
import { assertFits } from "./sections/policies";
import type { Source } from "./source-fields";
import { sourceOf } from "./template";
import type { Site, VmContext, VmTypes } from "./types";

const APPEARS_WITHIN_MS = 2 * 60_000;
const IMPORT_LEAVES_OFF =
  "A VM that is imported while it is off stays off, until a later run declares `powerOn: true`.";

export async function siteOf({ client, args }: VmContext): Promise<Site> {
  const vdc = await findVdc(client, args.org, args.vdc);
  const vapp =
    args.vappName === undefined ? undefined : await nextVapp(client, await findVapp(client, vdc, args.vappName));
  return { vdc, vapp };
}

const childNamed = (vapp: Vapp, name: string): string | undefined => {
  const href = vapp.vms.find(({ attrs }) => attrs.name === name)?.attrs.href;
  return href && urnOf("vm", href);
};

/** The server lets standalone VMs share a name. We do not, as the name is all that finds one after a lost reply. */
export async function namesake({ client, args }: VmContext, { vdc, vapp }: Site): Promise<string | undefined> {
  if (vapp) return childNamed(vapp, args.name);
  const records = await client.query("vm", { name: args.name, isVAppTemplate: "false" });
  for (const record of records) {
    if (record.isAutoNature !== "true" || !isSameId(record.vdc, vdc.id)) continue;
    const id = urnOf("vm", record.href);
    // The query can lag behind a deletion or a new name.
    if ((await readVm(client, id, { shared: false }))?.vm.attrs.name === args.name) return id;
  }
  return undefined;
}

/** Nothing on the server stops a repeated creation from making a second standalone VM, so the first gets time to show. */
async function awaitNamesake(context: VmContext, vdc: Vdc): Promise<void> {
  const backoff = new Backoff({ deadline: new Deadline(Math.min(APPEARS_WITHIN_MS, context.deadline.remainingMs)) });
  const isThere = (): Promise<unknown> => namesake(context, { vdc, vapp: undefined }).catch(() => undefined);
  while (!(await isThere()) && (await backoff.wait("busy", "the VM may have been made, and is not listed yet")));
}

export const find = async (context: VmContext): Promise<string | undefined> => namesake(context, await siteOf(context));

async function originOf({ client, args }: VmContext): Promise<{ origin?: Xml; media?: Xml; source: Source }> {
  if (args.copyFromVmId) {
    const original = await readVm(client, args.copyFromVmId, { shared: false });
    if (!original)
      throw new SteadyError(`copyFromVmId: there is no VM ${args.copyFromVmId}, or this user may not see it.`);
    return { origin: original.vm, source: [] };
  }
  if (args.vappTemplateId || args.templateName) {
    const template = await findTemplate(client, args);
    return { origin: template.vm, source: sourceOf(template) };
  }
  const image = args.bootImageId && client.href(`/api/media/${uuidOf(args.bootImageId)}`);
  if (image) await needing(["templates"], client.get(image));
  return { media: referenceTo("Media", image), source: [] };
}

export async function plan(context: VmContext): Promise<Blueprint & { source: Source }> {
  const { client, args } = context;
  const [site, { origin, media, source }] = await Promise.all([siteOf(context), originOf(context)]);
  const references = await resolve(client, { ...site, vm: origin }, args);
  const platform = origin ? undefined : await platformFor(client, site.vdc, args);
  if (references.sizing) assertFits(references.sizing, args);
  return { ...site, args, origin, media, source, references, platform };
}

export async function create(context: CreateContext<VmTypes>): Promise<string> {
  const { client, args, memo } = context;
  const blueprint = await plan(context);
  const { vdc, vapp, origin, source, references } = blueprint;
  const aboutImport = args.powerOn === undefined ? `\n${IMPORT_LEAVES_OFF}` : "";
  if (await namesake(context, { vdc, vapp })) throw new SteadyError(`name: it is taken.${aboutImport}`);

  const write = creation(blueprint);
  const rights: Right[] = origin ? ["create", args.copyFromVmId ? "copy" : "checkout"] : ["create"];
  if (Object.values(references.policies).some(Boolean)) rights.push("policy");

  let task: Xml | undefined;
  /** The task does not name the VM. Even one that fails can leave a VM behind. */
  const trackResult = async (): Promise<string | undefined> => {
    const owner = vapp?.id ?? childOf(task, "Owner")?.attrs.href;
    const home = task && owner ? await getVapp(client, urnOf("vapp", owner)) : undefined;
    const id = home && childNamed(home, args.name);
    if (!home || !id) return undefined;
    Object.assign(memo, { vapp: home.id, vdc: vdc.id, source, fresh: true });
    context.track(id);
    return id;
  };
  const started = (accepted?: Xml): void => {
    task = accepted;
  };
  try {
    task = await client.act({ ...write, rights, started });
  } catch (error) {
    // Then the VM of that name is the rival's.
    if (codeOf(error) !== "DUPLICATE_NAME" && !meansBusy(codeOf(error))) await trackResult().catch(() => undefined);
    if (!vapp && !task && mayHaveActed(error)) await awaitNamesake(context, vdc);
    const isInDoubt = error instanceof RequestError && (task !== undefined || error.mayHaveActed);
    if (error instanceof SteadyError && !memo.fresh) {
      const isTaken = isInDoubt || (await find(context).catch(() => undefined)) !== undefined;
      if (!isTaken) throw explainedBy(addressProblem(vapp, args.networks), error);
      error.message += aboutImport;
    }
    // The lifecycle tries again after an error that has its obstacle. A vApp refuses a second VM of one name, but a
    // standalone one could come twice, unless the server was not there to begin the first.
    const isSafeToRepeat = task === undefined && (vapp !== undefined || hasStatus(error, 503));
    throw isInDoubt && !isSafeToRepeat ? new RequestError(error.message, true) : error;
  }
  const id = await trackResult().catch((error: Error) => {
    throw new RequestError(error.message + aboutImport, true);
  });
  if (!id) throw new RequestError("The task succeeded, but the new VM is not in its vApp.", true);
  return id;
}
