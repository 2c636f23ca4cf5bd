// The VDC, vApp, template and policies that a VM names.
import { type CheckNewContext, hasUnknown, type LookUpContext, RequestError, SteadyError } from "../../../kit";
import { urnOf } from "../client/ids";
import {
  findTemplate,
  findVapp,
  findVdc,
  Missing,
  policiesOf,
  unlessMissing,
  type Vdc,
  vappsIn,
  vdcAt,
} from "../client/lookups";
import { isForbidden } from "../client/replies";
import type { Vapp } from "../client/vms";
import type { VmArgs } from "./fields";
import { SOURCES } from "./source-fields";
import type { VmTypes } from "./types";

type NameQuery = Pick<LookUpContext<VmTypes>, "client" | "path" | "name" | "shared"> & { args: Pick<VmArgs, "vdc"> };

/**
 * The VDCs, vApps or policies that have a name now. A VDC's is unique in its organization, and a vApp's in its VDC.
 * @param vdcHref and `vapp`: where the object is that refers to them
 */
export async function parentsNamed(query: NameQuery, vdcHref: string, vapp?: Vapp): Promise<string[]> {
  const { client, args, path, name, shared } = query;
  const vdc = await vdcAt(client, vdcHref);
  const listed = <T>(what: string, id: string, list: () => Promise<T>): Promise<T> =>
    shared ? client.lookups.once(["list of", what, id], list) : list();
  const vdcNamed = async (given = vdc.name): Promise<Vdc | undefined> =>
    given === vdc.name
      ? vdc
      : listed("VDCs", `${vdc.org} ${given}`, () => unlessMissing(findVdc(client, vdc.org, given)));

  if (path[0] === "vdc") return [(await vdcNamed(name))?.id ?? []].flat();
  if (path[0] !== "vappName") {
    const policies = await listed("policies", vdc.id, () => policiesOf(client, vdc));
    return policies.flatMap((policy) => (policy.name === name ? [policy.id] : []));
  }
  const scope = (await vdcNamed(args.vdc ?? client.options.vdc)) ?? vdc;
  if (scope.id === vdc.id && vapp?.name === name) return [vapp.id];
  const vapps = vappsIn(await listed("vApps", scope.id, () => client.get(scope.href)));
  return vapps.flatMap((other) => (other.name === name ? [urnOf("vapp", other.href)] : []));
}

export const lookUp = (context: LookUpContext<VmTypes>): Promise<string[]> =>
  parentsNamed(context, context.current.raw.vapp.vdcHref, context.current.raw.vapp);

/** Warns of a VDC, vApp or template that does not exist. That is no failure, as the same run may be about to make it. */
export async function checkNew(context: CheckNewContext<VmTypes>): Promise<void> {
  const { client, args, preview, once, warn } = context;
  // Outside a preview the creation says the same, after a fresh look.
  if (!preview) return;
  const whyMissing = async (error: unknown): Promise<string | undefined> => {
    if (!(error instanceof SteadyError) || (error instanceof RequestError && !isForbidden(error))) throw error;
    return error instanceof Missing && (error.isCertain || (await client.seesAllVapps())) ? error.message : undefined;
  };
  const exists = async (fields: readonly (keyof VmArgs)[], find: () => Promise<unknown>): Promise<boolean> => {
    const given = fields.map((field) => args[field] ?? null);
    if (hasUnknown(given)) return false;
    const found = await once(["exists", fields, given], () => find().then(() => true, whyMissing));
    if (typeof found === "string") warn(`${found} That must change before this VM can be made.`);
    return found === true;
  };
  const { org, vdc, vappName } = args;
  if (
    (await exists(["org", "vdc"], () => findVdc(client, org, vdc))) &&
    vappName &&
    !context.isPlanned("vapps", vappName)
  )
    await exists(["org", "vdc", "vappName"], async () =>
      findVapp(client, await findVdc(client, org, vdc), vappName, true),
    );
  if (args.vappTemplateId || args.templateName) await exists(SOURCES, () => findTemplate(client, args));
}
