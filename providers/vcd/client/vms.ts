import { Deadline, OutOfSight, SteadyError, waitFor } from "../../../kit";
import type { VcdClient, Write } from "./client";
import { documentAt, nextVdc } from "./documents";
import { isSameId, urnOf, vappPath, vmPath } from "./ids";
import { vappsIn } from "./lookups";
import type { QueryRecord } from "./query";
import { unlessForbidden } from "./replies";
import { theRights } from "./rights";
import { atRest } from "./tasks";
import { childOf, childrenOf, element, linkOf, textOf, type Xml } from "./xml";

export interface Vapp {
  readonly id: string;
  readonly name: string;
  readonly vdcHref: string;
  /** Whether it is the hidden vApp of a standalone VM. */
  readonly standalone: boolean;
  readonly networks: Map<string, "org" | "vapp">;
  /** By network, each as a gateway and its prefix length, where the server gives those. */
  readonly subnets: Map<string, string[]>;
  readonly vms: Xml[];
  /** When its storage lease ran out, if it has. */
  readonly expiredAt: string | undefined;
  readonly body: Xml;
  /** Its `NetworkConfigSection`. */
  readonly networkSection: Xml;
}

export interface LastSeen {
  readonly vappId?: string;
  readonly vdcId?: string;
  /** Whether a read of the vApp that serves other VMs too may answer. */
  readonly shared: boolean;
  /**
   * For a VM that is known to have existed: the names that it and its vApp had. That no list has it is then not enough,
   * since lists hold only what the user may see.
   */
  readonly known?: Known | undefined;
}

export type Known = { readonly name?: unknown; readonly vappName?: unknown };

export type Located = { readonly vm: Xml; readonly vapp: Vapp };

/** A VM inside its vApp's document stands in for the VM's own only if it has all of these. */
const SECTIONS = [
  "ovf:VirtualHardwareSection",
  "VmSpecSection",
  "NetworkConnectionSection",
  "GuestCustomizationSection",
  "VmCapabilities",
  "StorageProfile",
  "ComputePolicy",
  "BootOptions",
];

/** How long the query service gets to catch up with a deletion. */
const QUERY_LAG_MS = 10_000;

const vmIn = (vapp: Vapp | undefined, id: string): Xml | undefined =>
  vapp?.vms.find(({ attrs }) => isSameId(attrs.href, id));

export function kindOf(network: Xml): "org" | "vapp" {
  const configuration = childOf(network, "Configuration");
  const mode = textOf(configuration, "FenceMode");
  const hasOwnAddresses = textOf(configuration, "IpScopes", "IpScope", "IsInherited") === "false";
  return mode === "isolated" || (mode === "natRouted" && hasOwnAddresses) ? "vapp" : "org";
}

function subnetsOf(network: Xml): string[] {
  return childrenOf(network, "Configuration", "IpScopes", "IpScope").map(
    (scope) => `${textOf(scope, "Gateway")}/${textOf(scope, "SubnetPrefixLength")}`,
  );
}

/** The link's type is that of the tenants' view of the VDC, or of the administrators'. */
export const vdcHrefOf = (body: Xml): string =>
  childrenOf(body, "Link").find(({ attrs }) => attrs.rel === "up" && attrs.href?.includes("/vdc/"))?.attrs.href ?? "";

async function fetchVapp(client: VcdClient, id: string): Promise<Vapp> {
  const body = await documentAt(client, vappPath(id), "VApp");
  const section = childOf(body, "NetworkConfigSection") ?? (await client.get(`${vappPath(id)}/networkConfigSection/`));
  const networks = childrenOf(section, "NetworkConfig").filter(({ attrs }) => attrs.networkName !== "none");
  const leaseEnd = textOf(body, "LeaseSettingsSection", "StorageLeaseExpiration");
  return {
    id: urnOf("vapp", id),
    name: body.attrs.name ?? "",
    vdcHref: vdcHrefOf(body),
    standalone: textOf(body, "autoNature") === "true",
    networks: new Map(networks.map((network) => [network.attrs.networkName ?? "", kindOf(network)])),
    subnets: new Map(networks.map((network) => [network.attrs.networkName ?? "", subnetsOf(network)])),
    vms: childrenOf(body, "Children", "Vm"),
    expiredAt: body.attrs.deployed !== "true" && Date.parse(leaseEnd ?? "") < Date.now() ? leaseEnd : undefined,
    body,
    networkSection: section,
  };
}

const vappKey = (id: string): string[] => ["vApp", vappPath(id)];

/** The vApp as this run last read it. */
export const keptVapp = (client: VcdClient, id: string): Promise<Vapp> =>
  client.lookups.once(vappKey(id), () => fetchVapp(client, id));

/** Always asks the server. */
export function getVapp(client: VcdClient, id: string): Promise<Vapp> {
  client.lookups.forget(vappKey(id));
  return keptVapp(client, id);
}

/** As fresh as `getVapp`, but all who ask while a read of the vApp is under way share the one that follows it. */
export function nextVapp(client: VcdClient, id: string): Promise<Vapp> {
  const key = ["next", ...vappKey(id)];
  return client.lookups.once(key, async () => {
    await (client.lookups.has(vappKey(id)) && keptVapp(client, id).catch(() => undefined));
    client.lookups.forget(key);
    return getVapp(client, id);
  });
}

/** Nothing if the server refuses access. */
export const vappAtRest = (client: VcdClient, id: string): Promise<Vapp | undefined> =>
  atRest(
    "vApp",
    () => unlessForbidden(getVapp(client, id)),
    ({ body }) => body,
  );

async function recordOf(client: VcdClient, id: string): Promise<QueryRecord | undefined> {
  return (await client.query("vm", { id: urnOf("vm", id) })).find(({ href }) => isSameId(href, id));
}

async function homeOf(client: VcdClient, id: string, vm: Xml, { vappId }: LastSeen): Promise<Vapp> {
  let href = linkOf(vm, "up", "vApp")?.attrs.href;
  // A VM does not link to a vApp whose storage lease has expired.
  if (!href && vappId && vmIn(await unlessForbidden(getVapp(client, vappId)), id)) href = vappId;
  href ??= (await recordOf(client, id))?.container;
  if (!href) throw new SteadyError(`The server does not say which vApp holds the VM ${id}.`);
  const isKept = client.lookups.has(vappKey(href));
  const vapp = await keptVapp(client, href);
  const knowsNetworks = childrenOf(vm, "NetworkConnectionSection", "NetworkConnection").every(
    ({ attrs: { network = "none" } }) => network === "none" || vapp.networks.has(network),
  );
  return !isKept || (knowsNetworks && vmIn(vapp, id)) ? vapp : getVapp(client, href);
}

/** Whether the query service lists the VM, once it has had time to catch up. */
async function isListed(client: VcdClient, id: string, { vappId }: LastSeen): Promise<boolean> {
  const deadline = new Deadline(QUERY_LAG_MS);
  const probe = async (): Promise<boolean | undefined> => {
    const record = await recordOf(client, id);
    // A record that places the VM where it has just been seen not to be may only be late.
    const mayBeLate = record && (vappId === undefined || isSameId(record.container, vappId));
    return mayBeLate && !deadline.expired ? undefined : record !== undefined;
  };
  return waitFor(`the server to stop listing the VM ${id}, to which it refuses access`, probe, { deadline });
}

/** The server answers 403 both for what is gone and for what is hidden. Throws unless the VM is gone. */
async function assertGone(client: VcdClient, id: string, where: LastSeen): Promise<void> {
  const { vappId, vdcId, known } = where;
  const hidden = (evidence: string, advice = "Check this user's rights."): OutOfSight =>
    new OutOfSight(
      `The server refuses access to the VM ${id} (HTTP 403), but ${evidence}, so it is not taken as deleted. ${advice}`,
    );
  const vapp = vappId === undefined ? undefined : await unlessForbidden(getVapp(client, vappId));
  if (vmIn(vapp, id)) throw hidden(`the vApp "${vapp?.name}" still holds it`);

  const vdcHref = vdcId ?? vapp?.vdcHref;
  const vdc = vdcHref ? await unlessForbidden(nextVdc(client, vdcHref)) : undefined;
  if (vdcHref && !vdc) throw hidden("also to its VDC");
  const vapps = vdc ? vappsIn(vdc) : [];
  if (vappId && !vapp && vapps.some(({ href }) => isSameId(href, vappId)))
    throw hidden("also to its vApp, which the VDC still lists");
  if (await isListed(client, id, where)) throw hidden("still lists it");

  if (!known) return;
  const hasNamesake = vapp
    ? vapp.vms.some(({ attrs }) => attrs.name === known.name)
    : vapps.some(({ name }) => name === known.vappName);
  if (hasNamesake || (await client.seesAllVapps())) return;
  throw hidden(
    `this user sees only the vApps that are shared with it, and the VM may ${vapp ? "have moved to another" : "be in one that is not"}`,
    `Share its vApp with this user, or run this as an Organization Administrator or with ${theRights("allVapps", "viewRights")}.`,
  );
}

/** A VM with its vApp, or nothing on proof that it is gone. */
export async function readVm(client: VcdClient, id: string, where: LastSeen): Promise<Located | undefined> {
  // The VMs that this run may have changed since their vApp was read.
  const touched = await client.lookups.once(["touched VMs"], async () => new Set<string>());
  const path = vmPath(id);
  if (!where.shared) touched.add(path);
  if (!touched.has(path) && where.vappId !== undefined) {
    const vapp = await unlessForbidden(keptVapp(client, where.vappId));
    const vm = vmIn(vapp, id);
    if (vapp && vm && SECTIONS.every((name) => childOf(vm, name))) return { vm, vapp };
  }
  const vm = await unlessForbidden(documentAt(client, path, "Vm"));
  if (vm) return { vm, vapp: await homeOf(client, id, vm, where) };
  await assertGone(client, id, where);
  return undefined;
}

/** The write that adds to a vApp or takes from it. It gives no name, which would rename the vApp. */
export function recomposition(vappId: string, items: (Xml | undefined)[], attrs = {}): Write {
  const [href, body] = [`${vappPath(vappId)}/action/recomposeVApp`, element("RecomposeVAppParams", attrs, items)];
  return { method: "POST", href, type: "recomposeVAppParams", body, lock: vappId };
}
