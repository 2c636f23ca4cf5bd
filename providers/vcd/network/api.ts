import {
  type Api,
  type Context,
  type CreateContext,
  type ReadContext,
  RequestError,
  type Snapshot,
  SteadyError,
} from "../../../kit";
import type { VcdClient } from "../client/client";
import { networkPath, urnOf, vappPath } from "../client/ids";
import { findOrgNetwork, findVapp, findVdc, orgNetworksOf, vdcAt } from "../client/lookups";
import { unlessForbidden } from "../client/replies";
import { keptVapp, vappAtRest } from "../client/vms";
import { childOf, flagOf, linkOf, textOf, type Xml } from "../client/xml";
import { assertGone, idIn, inVdc, partsOf, VAPP } from "../listed";
import { vappEntity } from "../vapp/entity";
import { parentsNamed } from "../vm/parents";
import { checkDelete, remove } from "./removal";
import { configOf, configWithId, idOf, parentOf, withFencing, withNetwork } from "./section";
import type { NetworkTypes } from "./types";

const SECTION = "/networkConfigSection/";

type Args = NetworkTypes["args"];
type Search = Pick<Context<NetworkTypes>, "client" | "args">;

async function find({ client, args }: Search): Promise<string | undefined> {
  const vdc = await findVdc(client, args.org, args.vdc);
  const vapp = await vappAtRest(client, await findVapp(client, vdc, args.vappName));
  const config = vapp && configOf(vapp.networkSection, args.orgNetworkName);
  return config && idOf(config);
}

/** Takes an id, or `org.vdc.vapp.network`, where the connection's settings stand in for what is left off the front. */
async function identify({ client }: Search, given: string): Promise<string> {
  const [orgNetworkName = "", vappName, vdc, org, ...more] = partsOf(client, given).reverse();
  const known = idIn("network", given);
  if (known) return known;
  if (vappName === undefined || more.length > 0)
    throw new SteadyError(
      `"${given}" names no vApp's network. Give its id, urn:vcloud:network:<uuid>, or org.vdc.vapp.network.`,
    );
  const id = await find({ client, args: { org, vdc, vappName, orgNetworkName } });
  if (!id) throw new SteadyError(`There is no vApp network ${given}.`);
  return id;
}

async function vappHolding(client: VcdClient, id: string): Promise<string | undefined> {
  const href = linkOf(await unlessForbidden(client.get(networkPath(id))), "up", "vApp")?.attrs.href;
  return href && urnOf("vapp", href);
}

async function read(context: ReadContext<NetworkTypes>, field: string): Promise<Snapshot<NetworkTypes> | undefined> {
  const { client, id, args, memo, shared, previous } = context;
  const vappId = memo.vapp ?? (await vappHolding(client, id));
  if (!vappId) return undefined;
  // A read that serves others too never proves that the network is gone.
  const kept = shared ? await unlessForbidden(keptVapp(client, vappId)) : undefined;
  const vapp = kept && configWithId(kept.networkSection, id) ? kept : await vappAtRest(client, vappId);
  if (!vapp)
    return void (await assertGone(client, VAPP, vappId, { vdc: memo.vdc, name: previous?.names.vapps?.[vappId] }));
  const config = configWithId(vapp.networkSection, id);
  if (!config) return undefined;
  const parent = parentOf(config);
  if (!parent) throw new SteadyError(`The network ${id} is its vApp's own, and not one of the VDC's.`);
  const vdc = await vdcAt(client, vapp.vdcHref);
  Object.assign(memo, { vapp: vapp.id, vdc: vdc.id });

  const settings = childOf(config, "Configuration");
  const [parentId, parentName = ""] = [urnOf("network", parent.href), parent.name ?? config.attrs.networkName];
  const place = inVdc(vdc, args);
  const isGet = args.vappName === undefined;
  return {
    values: {
      // Told unasked, these would pass for something that others have written, and a replacement would need consent.
      org: isGet || args.org ? place.values.org : undefined,
      vdc: isGet || args.vdc ? place.values.vdc : undefined,
      [field]: isGet ? parentName : parentId,
      vappName: isGet ? vapp.name : vapp.id,
      vappId: vapp.id,
      isFenced: textOf(settings, "FenceMode") === "natRouted",
      retainIpMacEnabled: flagOf(settings, "RetainNetInfoAcrossDeployments") ?? false,
    },
    names: { ...place.names, vapps: { [vapp.id]: vapp.name }, networks: { [parentId]: parentName } },
    raw: { vapp, config },
  };
}

async function create(context: CreateContext<NetworkTypes>, field: string): Promise<string> {
  const { client, args, memo } = context;
  const vdc = await findVdc(client, args.org, args.vdc);
  // Asked together, they take one read of the VDC.
  const [vappId, parent] = await Promise.all([
    findVapp(client, vdc, args.vappName),
    findOrgNetwork(client, vdc, field, args.orgNetworkName),
  ]);
  const ours = (networks: Xml): Xml | undefined => configOf(networks, urnOf("network", parent.href));
  const vapp = vappEntity(client, vappId);
  let isSent = false;
  const body = async (): Promise<Xml> => {
    const networks = await vapp.read(SECTION);
    const taken = `${field}: the vApp already has this network.`;
    if (ours(networks)) throw isSent ? new RequestError(taken, true) : new SteadyError(taken);
    isSent = true;
    return withNetwork(networks, parent, args);
  };
  await client.act({
    method: "PUT",
    href: vappPath(vappId) + SECTION,
    type: "networkConfigSection",
    body,
    lock: vappId,
    rights: ["editVapp"],
  });
  Object.assign(memo, { vapp: vappId, vdc: vdc.id });
  const networks = await vapp
    .read(SECTION)
    .catch(({ message }: Error) => Promise.reject(new RequestError(message, true)));
  const config = ours(networks);
  if (!config)
    throw new SteadyError("The task succeeded, but the vApp lacks the network. Another writer may have removed it.");
  return idOf(config);
}

/** @param field the class's name for the argument `orgNetworkName` */
export function networkApi(field: string): Api<NetworkTypes> {
  const renamed = <A extends Partial<Args> | undefined>(args: A): A =>
    args && { ...args, orgNetworkName: (args as Record<string, unknown>)[field] };
  const named = <C extends Search>(context: C): C => ({ ...context, args: renamed(context.args) });
  return {
    identify,
    read: (context) => read(context, field),
    find: (context) => find(named(context)),
    create: (context) => create(named(context), field),
    update: ({ client, id, current, patch }) =>
      vappEntity(client, current.raw.vapp.id).replace(SECTION, (networks) => withFencing(networks, id, patch)),
    checkDelete: (context) => checkDelete({ ...named(context), successor: renamed(context.successor) }),
    delete: remove,
    async lookUp(context) {
      const { client, path, name, current } = context;
      const { vapp } = current.raw;
      if (path[0] !== field) return parentsNamed(context, vapp.vdcHref, vapp);
      const all = await orgNetworksOf(client, await vdcAt(client, vapp.vdcHref));
      return all.flatMap((network) => (network.name === name ? [urnOf("network", network.href)] : []));
    },
    async validate(context) {
      const { client, args } = named(context);
      await findOrgNetwork(client, await findVdc(client, args.org, args.vdc), field, args.orgNetworkName);
    },
  };
}
