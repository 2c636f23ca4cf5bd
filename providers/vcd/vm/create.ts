import { SteadyError } from "../../../core/errors";
import { Deadline, poll } from "../../../core/http/deadline";
import { mayHaveActed, RequestError } from "../../../core/http/errors";
import type { Context, CreateContext } from "../../../core/lifecycle/api";
import { urnOf, uuidOf, vappPath } from "../client/ids";
import { findTemplate, findVapp, findVdc, type Vdc } from "../client/lookups";
import { getVapp, readVm, type Vapp } from "../client/vms";
import { childOf, linkOf, type Xml } from "../client/xml";
import { addressProblem, explainedBy } from "./addresses";
import type { VmArgs, VmTypes } from "./definition";
import { type References, resolve } from "./references";
import { assertFits } from "./sizing";
import type { Source } from "./source-fields";
import { sourceOf } from "./template";
import { type Blueprint, recomposition, standalone } from "./wire/creation";

const NEEDED_WHEN_EMPTY = ["osType", "cpus", "memory"] as const satisfies (keyof VmArgs)[];
const APPEARS_WITHIN_MS = 2 * 60_000;
const IMPORT_LEAVES_OFF =
  "A VM that is imported while it is off stays off, until a later run declares `powerOn: true`.";

export interface Site {
  readonly vdc: Vdc;
  readonly vapp: Vapp | undefined;
}

interface Plan extends Site {
  readonly origin: Xml | undefined;
  readonly source: Source;
  readonly references: References;
}

export async function siteOf({ client, args }: Context<VmTypes>): Promise<Site> {
  const vdc = await findVdc(client, args.org, args.vdc);
  const vapp =
    args.vappName === undefined ? undefined : await getVapp(client, await findVapp(client, vdc, args.vappName));
  return { vdc, vapp };
}

const childNamed = (vapp: Vapp, name: string): string | undefined => {
  const href = vapp.vms.find(({ attrs }) => attrs.name === name)?.attrs.href;
  return href && urnOf("vm", href);
};

/** The server lets standalone VMs share a name. We do not, as the name is all that finds one after a lost reply. */
export async function namesake({ client, args }: Context<VmTypes>, { vdc, vapp }: Site): Promise<string | undefined> {
  if (vapp) return childNamed(vapp, args.name);
  const records = await client.query("vm", { name: args.name, isVAppTemplate: "false" });
  for (const record of records) {
    if (record.isAutoNature !== "true" || uuidOf(record.vdc ?? "") !== uuidOf(vdc.id)) continue;
    const id = urnOf("vm", record.href ?? "");
    // The query can lag behind a deletion or a new name.
    if ((await readVm(client, id, { shared: false }))?.vm.attrs.name === args.name) return id;
  }
  return undefined;
}

/** Nothing on the server stops a repeated creation from making a second standalone VM, so the first gets time to show. */
async function awaitNamesake(context: Context<VmTypes>, vdc: Vdc): Promise<void> {
  const deadline = new Deadline(Math.min(APPEARS_WITHIN_MS, context.deadline.remainingMs));
  context.progress("Looking for the VM, as the server's reply was lost");
  await poll(() => namesake(context, { vdc, vapp: undefined }), { deadline, timedOut: () => "" }).catch(
    () => undefined,
  );
}

export const find = async (context: Context<VmTypes>): Promise<string | undefined> =>
  namesake(context, await siteOf(context));

async function originOf({ client, args }: Context<VmTypes>): Promise<Pick<Plan, "origin" | "source">> {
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
  const missing = NEEDED_WHEN_EMPTY.filter(
    (field) => args[field] === undefined && (field === "osType" || !args.sizingPolicyId),
  );
  if (missing.length > 0) {
    throw new SteadyError(`${missing.join(", ")}: required for an empty VM. To use a template instead, name one.`);
  }
  if (args.bootImageId) await client.get(`/api/media/${uuidOf(args.bootImageId)}`);
  return { origin: undefined, source: [] };
}

export async function plan(context: Context<VmTypes>): Promise<Plan> {
  const { client, args } = context;
  const [site, { origin, source }] = await Promise.all([siteOf(context), originOf(context)]);
  const references = await resolve(client, { ...site, vm: origin }, args);
  if (references.sizing) assertFits(references.sizing, args);
  return { ...site, origin, source, references };
}

export async function create(context: CreateContext<VmTypes>): Promise<string> {
  const { client, args, memo } = context;
  const { vdc, vapp, origin, source, references } = await plan(context);
  const aboutImport = args.powerOn === undefined ? `\n${IMPORT_LEAVES_OFF}` : "";
  if (await namesake(context, { vdc, vapp })) throw new SteadyError(`name: it is taken.${aboutImport}`);

  const mediaHref = args.bootImageId && client.href(`/api/media/${uuidOf(args.bootImageId)}`);
  const blueprint: Blueprint = { args, vdc, references, sourceHref: origin?.attrs.href, mediaHref };
  const { type, body } = vapp ? recomposition(blueprint) : standalone(blueprint);
  const href = vapp ? `${vappPath(vapp.id)}/action/recomposeVApp` : linkOf(vdc.body, "add", type)?.attrs.href;
  if (!href) throw new SteadyError(`The VDC "${vdc.name}" does not let this user add a standalone VM. Name a vApp.`);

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
  const started = (accepted: Xml): void => {
    task = accepted;
  };
  try {
    task = await client.act({ method: "POST", href, type, body, lock: vapp?.id, started }, context);
  } catch (error) {
    // Then the VM of that name is the rival's.
    if (!/DUPLICATE_NAME/.test(String(error))) await trackResult().catch(() => undefined);
    if (!vapp && !task && mayHaveActed(error)) await awaitNamesake(context, vdc);
    const isInDoubt = error instanceof RequestError && (task !== undefined || error.mayHaveActed);
    if (error instanceof SteadyError && !memo.fresh) {
      const isTaken = isInDoubt || (await find(context).catch(() => undefined)) !== undefined;
      if (!isTaken) throw explainedBy(addressProblem(vapp, args.networks), error);
      error.message += aboutImport;
    }
    throw isInDoubt ? new RequestError(error.message, true) : error;
  }
  const id = await trackResult().catch((error: Error) => {
    throw new RequestError(error.message + aboutImport, true);
  });
  if (!id) throw new RequestError("The task succeeded, but the new VM is not in its vApp.", true);
  return id;
}
