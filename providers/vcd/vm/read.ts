import { own, type Snapshot, UNREPORTED, valueAt } from "../../../kit";
import type { VcdClient } from "../client/client";
import { vmPath } from "../client/ids";
import { defaultPolicyOf, findPolicy, policyIdIn, unlessMissing, type Vdc, vdcAt } from "../client/lookups";
import { unlessForbidden } from "../client/replies";
import { needing } from "../client/rights";
import { readVm, type Vapp } from "../client/vms";
import { childOf, textOf, type Xml } from "../client/xml";
import type { VmArgs } from "./fields";
import { isOriginKey, type MetadataEntry, START_MARK } from "./guest-fields";
import { readAtRest } from "./machine";
import { NO_NETWORK } from "./nic-slots";
import { POWERED_ON } from "./restarts";
import { sizeGap } from "./sizing";
import { traceTemplate } from "./template";
import type { VmRead, VmTypes, VmValues } from "./types";
import { mayBeMarked, recordMark, whyUnfinished } from "./unfinished";
import { aboutUnseen, hiddenMetadata } from "./unseen";
import { readCustomization } from "./wire/customization";
import { type PresentAttachment, readAttachments, readDisks } from "./wire/disks";
import { POLICIES, policyOf, readHardware, readSpec } from "./wire/hardware";
import { holdsValue, readMetadata } from "./wire/metadata";
import { readNics } from "./wire/nics";
import { readExtraConfigs, readGuestProperties } from "./wire/properties";

const FAILED_CREATION = -1;
const STATUSES: Readonly<Record<string, string>> = {
  [FAILED_CREATION]: "FAILED_CREATION",
  0: "UNRESOLVED",
  1: "RESOLVED",
  2: "DEPLOYED",
  3: "SUSPENDED",
  4: "POWERED_ON",
  5: "WAITING_FOR_INPUT",
  7: "UNRECOGNIZED",
  8: "POWERED_OFF",
  9: "INCONSISTENT_STATE",
  10: "MIXED",
  20: "PARTIALLY_POWERED_OFF",
  21: "PARTIALLY_SUSPENDED",
};

export const tagsPath = (id: string): string => `/cloudapi/1.0.0/securityTags/vm/${id}`;

export const readTags = async (client: VcdClient, id: string): Promise<string[]> =>
  (await client.getJson<{ tags?: string[] | null }>(tagsPath(id))).tags ?? [];

/** A disk whose name this user may not read stays nameless, unless the program has a part in the disks. */
function namedAttachments({ client, args, previous }: VmRead, vm: Xml): Promise<PresentAttachment[]> {
  const nameAt = async (href: string): Promise<string> => {
    const reading = client.lookups.once(["disk", href], () => needing(["viewDisks"], client.get(href)));
    return (await (args.disks || previous?.applied.disks ? reading : unlessForbidden(reading)))?.attrs.name ?? "";
  };
  return Promise.all(
    readAttachments(vm).map(async (disk) => ({ ...disk, name: disk.name || (await nameAt(disk.href)) })),
  );
}

/** Every VM has entries of the hypervisor's own, so where none shows, none is told. */
async function extraConfigOf({ client, id }: VmRead, vm: Xml): Promise<VmValues["setExtraConfigs"]> {
  const embedded = readExtraConfigs(childOf(vm, "ovf:VirtualHardwareSection"));
  const entries =
    embedded.length > 0 ? embedded : readExtraConfigs(await client.get(`${vmPath(id)}/virtualHardwareSection/`));
  return entries.length > 0 ? entries : UNREPORTED;
}

/** Where the program asks for no policy, the VDC's default is none. */
function assignedPolicies(args: VmArgs, vdc: Vdc, vm: Xml): Partial<VmArgs> {
  const ids = POLICIES.map((field) => {
    const id = policyIdIn(policyOf(vm, field));
    return [field, args[field] === "" && id === defaultPolicyOf(vdc) ? "" : id];
  });
  return Object.fromEntries(ids);
}

/** The copy inside the VM's document may lack the passwords. */
async function customizationOf({ client, id, args }: VmRead, vm: Xml): Promise<Xml | undefined> {
  const embedded = childOf(vm, "GuestCustomizationSection");
  const { adminPassword, joinDomainPassword } = args.customization ?? {};
  const reveals = valueAt(args, "reveal[0]") !== undefined;
  const lacks =
    ((adminPassword || reveals) && !textOf(embedded, "AdminPassword")) ||
    (joinDomainPassword && !textOf(embedded, "DomainUserPassword"));
  return lacks || !embedded ? client.get(`${vmPath(id)}/guestCustomizationSection`) : embedded;
}

function metadataValues(entries: readonly MetadataEntry[], args: VmArgs): VmValues {
  const declared = new Map(args.metadataEntries?.map((entry) => [entry.key, entry]));
  const spelled = (entry: MetadataEntry, text: string | undefined): string =>
    text !== undefined && holdsValue(entry, text) ? text : entry.value;
  const ours = entries.filter(({ key }) => !isOriginKey(key) && key !== START_MARK);
  // One key can be in both domains. The later entry wins, so that is the one in the declared domain.
  const rank = ({ key, isSystem }: MetadataEntry): number =>
    Number(isSystem === (declared.get(key)?.isSystem ?? false));
  // A key that moves between the two arguments has left the one, though it stays on the server for the other.
  return {
    metadata: Object.fromEntries(
      ours
        .filter(({ key, isSystem }) => !isSystem && !declared.has(key))
        .map((entry) => [entry.key, spelled(entry, own(args.metadata, entry.key))]),
    ),
    metadataEntries: ours
      .filter(({ key, isSystem }) => isSystem || own(args.metadata, key) === undefined)
      .toSorted((a, b) => rank(a) - rank(b))
      .map((entry) => ({ ...entry, value: spelled(entry, declared.get(entry.key)?.value) })),
    inheritedMetadata: Object.fromEntries(
      entries.filter(({ key }) => isOriginKey(key)).map(({ key, value }) => [key, value]),
    ),
  };
}

/** A failed move to another policy can record the policy and leave the size as it was. */
async function sizingProblem({ client, args }: VmRead, vdc: Vdc, vm: Xml): Promise<string | undefined> {
  const assigned = policyIdIn(policyOf(vm, "sizingPolicyId"));
  if (!args.sizingPolicyId || !assigned) return undefined;
  const policy = await unlessMissing(findPolicy(client, vdc, "sizingPolicyId", assigned));
  const lacking = Object.entries(policy ? sizeGap(policy, readSpec(vm)) : {}).map(
    ([field, value]) => `${field} ${value}`,
  );
  return lacking.length === 0 ? undefined : `The VM does not have its sizing policy's ${lacking.join(" and ")}.`;
}

function hardwareOf(vm: Xml, vapp: Vapp): VmValues {
  const status = Number(vm.attrs.status);
  const nics = readNics(vm);
  const kindOf = (network = NO_NETWORK): "org" | "vapp" | "none" =>
    network === NO_NETWORK ? "none" : (vapp.networks.get(network) ?? "org");
  return {
    status,
    statusText: STATUSES[status] ?? "UNKNOWN",
    powerOn: status === POWERED_ON,
    ...readHardware(vm),
    networks: nics.map(({ index, ipType, secondaryIpType, ...nic }) => ({ ...nic, type: kindOf(nic.name) })),
    primaryIp: nics.find(({ isPrimary }) => isPrimary)?.ip,
    internalDisks: readDisks(vm).map((disk) => ({ ...disk, iops: disk.iops ?? UNREPORTED })),
  };
}

export async function read(context: VmRead): Promise<Snapshot<VmTypes> | undefined> {
  const { client, id, args, memo, needs, shared, previous } = context;
  const known = previous && { name: previous.outputs.name, vappName: previous.names.vapps?.[memo.vapp ?? ""] };
  // Only a VM that is tracked is about to be written to.
  const found = await (shared || memo.vapp === undefined
    ? readVm(client, id, { vappId: memo.vapp, vdcId: memo.vdc, shared, known })
    : readAtRest(context, id, known));
  if (!found) return undefined;
  const { vm, vapp } = found;
  const hardware = hardwareOf(vm, vapp);
  if (context.brief)
    return { values: { name: vm.attrs.name, ...hardware }, raw: { ...found, attachments: readAttachments(vm) } };
  const vdc = await vdcAt(client, vapp.vdcHref);
  memo.vapp = vapp.id;
  memo.vdc = vdc.id;

  const isBuilt = hardware.status !== FAILED_CREATION;
  const isNeeded = (...fields: (keyof VmArgs)[]): boolean => isBuilt && fields.some(needs);
  const entries = (): Promise<MetadataEntry[]> => client.get(`${vmPath(id)}/metadata`).then(readMetadata);
  const needsMetadata = isNeeded("metadata", "metadataEntries");
  const looksForMark = isBuilt && mayBeMarked(context, { ...hardware, disks: readAttachments(vm) });
  const [customization, products, metadata, securityTags, setExtraConfigs, attachments, misfit] = await Promise.all([
    isBuilt ? customizationOf(context, vm) : undefined,
    isNeeded("guestProperties") ? client.get(`${vmPath(id)}/productSections`) : undefined,
    needsMetadata ? entries() : looksForMark ? unlessForbidden(entries()) : undefined,
    isNeeded("securityTags") ? readTags(client, id) : undefined,
    isNeeded("setExtraConfigs") ? extraConfigOf(context, vm) : undefined,
    namedAttachments(context, vm),
    isBuilt ? sizingProblem(context, vdc, vm) : undefined,
    traceTemplate(context, entries),
  ]);
  recordMark(context, metadata, hardware.powerOn === true);
  const ide = attachments.flatMap(({ name, isIde }) => (isIde ? [name] : []));
  memo.ide = ide.length > 0 ? ide : undefined;
  const policies = POLICIES.flatMap((field) => policyOf(vm, field) ?? []).filter(({ attrs }) => attrs.name);

  const values: VmValues = {
    name: vm.attrs.name,
    description: textOf(vm, "Description") ?? "",
    org: vdc.org,
    vdc: args.vdc === undefined ? vdc.name : vdc.id,
    vappName: args.vappName === undefined ? vapp.name : vapp.id,
    vappId: vapp.id,
    vmType: vapp.standalone ? "vcd_vm" : "vcd_vapp_vm",
    href: client.href(vmPath(id)),
    ...hardware,
    ...assignedPolicies(args, vdc, vm),
    computerName: textOf(customization, "ComputerName"),
    customization: readCustomization(customization),
    guestProperties: products && readGuestProperties(products),
    ...(needsMetadata && metadata && metadataValues([...metadata, ...hiddenMetadata(context)], args)),
    securityTags,
    setExtraConfigs,
    overrideTemplateDisks: needs("overrideTemplateDisks") ? hardware.internalDisks : undefined,
    disks: attachments.every(({ name }) => name) ? attachments.map(({ href, isIde, ...disk }) => disk) : UNREPORTED,
  };
  const expired = `The storage lease of this VM's vApp expired at ${vapp.expiredAt}, so the server may delete it. Renew the lease.`;
  return {
    values,
    warning: [...(vapp.expiredAt ? [expired] : []), ...aboutUnseen(context, values)].join("\n") || undefined,
    names: {
      vapps: { [vapp.id]: vapp.name },
      policies: Object.fromEntries(policies.map((link) => [policyIdIn(link), link.attrs.name ?? ""])),
      ...(args.vdc !== undefined && { vdcs: { [vdc.id]: vdc.name } }),
    },
    failedToBuild: !isBuilt,
    unsettled: isBuilt ? (whyUnfinished(memo) ?? misfit) : "The server failed to build this VM.",
    raw: { vm, vapp, attachments, products },
  };
}
