import type { ReadContext, Snapshot } from "../../../core/lifecycle/api";
import { UNREPORTED } from "../../../core/schema/field";
import { own } from "../../../core/values/value";
import type { VcdClient } from "../client/client";
import { vmPath } from "../client/ids";
import { findPolicy, type Vdc, vdcAt } from "../client/lookups";
import { unlessForbidden } from "../client/replies";
import { readVm, type Vapp } from "../client/vms";
import { childOf, textOf, type Xml } from "../client/xml";
import { readAtRest } from "./at-rest";
import type { VmArgs, VmTypes } from "./definition";
import { isOriginKey, type MetadataEntry, START_MARK } from "./guest-fields";
import { NO_NETWORK } from "./nic-slots";
import { POWERED_ON } from "./restarts";
import { sizeGap } from "./sizing";
import { traceTemplate } from "./template";
import { mayBeMarked, noteMark, whyUnfinished } from "./unfinished";
import { readCustomization } from "./wire/customization";
import { type PresentAttachment, readAttachments, readDisks } from "./wire/disks";
import { holdsValue, readMetadata } from "./wire/metadata";
import { readNics } from "./wire/nics";
import { readExtraConfigs, readGuestProperties } from "./wire/properties";
import { readBootOptions, readCapabilities, readPolicies } from "./wire/settings";
import { readSpec } from "./wire/spec";

/** All that a read before a deletion gives. */
export interface Located {
  readonly vm: Xml;
  readonly vapp: Vapp;
}

export interface VmRaw extends Located {
  readonly vdc: Vdc;
  readonly attachments: readonly PresentAttachment[];
  readonly products: Xml | undefined;
}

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

export function namedAttachments(client: VcdClient, vm: Xml): Promise<PresentAttachment[]> {
  const nameAt = (href: string): Promise<string> =>
    client.lookups.once(["disk name", href], async () => (await client.get(href)).attrs.name ?? "");
  return Promise.all(
    readAttachments(vm).map(async (disk) => ({ ...disk, name: disk.name || (await nameAt(disk.href)) })),
  );
}

/** The copy inside the VM's document may lack the passwords. */
async function customizationOf({ client, id, args }: ReadContext<VmTypes>, vm: Xml): Promise<Xml | undefined> {
  const embedded = childOf(vm, "GuestCustomizationSection");
  const { adminPassword, joinDomainPassword } = args.customization ?? {};
  const reveals = ((args as { reveal?: string[] }).reveal ?? []).length > 0;
  const lacks =
    ((adminPassword || reveals) && !textOf(embedded, "AdminPassword")) ||
    (joinDomainPassword && !textOf(embedded, "DomainUserPassword"));
  return lacks || !embedded ? client.get(`${vmPath(id)}/guestCustomizationSection`) : embedded;
}

function metadataValues(entries: readonly MetadataEntry[], args: VmArgs): Snapshot<VmTypes>["values"] {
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
async function sizingProblem({ client, args }: ReadContext<VmTypes>, vdc: Vdc, vm: Xml): Promise<string | undefined> {
  const assigned = readPolicies(vm).values.sizingPolicyId;
  if (!args.sizingPolicyId || !assigned) return undefined;
  const gap = sizeGap(await findPolicy(client, vdc, "sizingPolicyId", assigned), readSpec(vm));
  const lacking = Object.entries(gap).map(([field, value]) => `${field} ${value}`);
  return lacking.length === 0 ? undefined : `The VM does not have its sizing policy's ${lacking.join(" and ")}.`;
}

function hardwareOf(vm: Xml, vapp: Vapp): Snapshot<VmTypes>["values"] {
  const status = Number(vm.attrs.status);
  const nics = readNics(vm);
  const kindOf = (network = NO_NETWORK): "org" | "vapp" | "none" =>
    network === NO_NETWORK ? "none" : (vapp.networks.get(network) ?? "org");
  return {
    status,
    statusText: STATUSES[status] ?? "UNKNOWN",
    powerOn: status === POWERED_ON,
    ...readSpec(vm),
    ...readCapabilities(vm),
    exposeHardwareVirtualization: vm.attrs.nestedHypervisorEnabled === "true",
    bootOptions: readBootOptions(vm),
    storageProfile: childOf(vm, "StorageProfile")?.attrs.name,
    networks: nics.map(({ index, ipType, secondaryIpType, ...nic }) => ({ ...nic, type: kindOf(nic.name) })),
    primaryIp: nics.find(({ isPrimary }) => isPrimary)?.ip,
    internalDisks: readDisks(vm).map((disk) => ({ ...disk, iops: disk.iops ?? UNREPORTED })),
  };
}

export async function read(context: ReadContext<VmTypes>): Promise<Snapshot<VmTypes> | undefined> {
  const { client, id, args, memo, needs, shared, previous } = context;
  const known = previous && { name: previous.outputs.name, vappName: previous.names.vapps?.[memo.vapp ?? ""] };
  // Only a VM that is tracked is about to be written to.
  const found = await (shared || memo.vapp === undefined
    ? readVm(client, id, { vappId: memo.vapp, vdcId: memo.vdc, shared, known })
    : readAtRest(context, id, known));
  if (!found) return undefined;
  const { vm, vapp } = found;
  const hardware = hardwareOf(vm, vapp);
  if (context.brief) return { values: { name: vm.attrs.name, ...hardware }, raw: found };
  const vdc = await vdcAt(client, vapp.vdcHref);
  memo.vapp = vapp.id;
  memo.vdc = vdc.id;

  const isBuilt = hardware.status !== FAILED_CREATION;
  const wants = (...fields: (keyof VmArgs)[]): boolean => isBuilt && fields.some(needs);
  const entries = (): Promise<MetadataEntry[]> => client.get(`${vmPath(id)}/metadata`).then(readMetadata);
  const wantsMetadata = wants("metadata", "metadataEntries");
  const looksForMark = isBuilt && mayBeMarked(context, { ...hardware, disks: readAttachments(vm) });
  const [customization, products, metadata, securityTags, attachments, misfit] = await Promise.all([
    isBuilt ? customizationOf(context, vm) : undefined,
    wants("guestProperties") ? client.get(`${vmPath(id)}/productSections`) : undefined,
    wantsMetadata ? entries() : looksForMark ? unlessForbidden(entries()) : undefined,
    wants("securityTags") ? readTags(client, id) : undefined,
    namedAttachments(client, vm),
    isBuilt ? sizingProblem(context, vdc, vm) : undefined,
    traceTemplate(context, entries),
  ]);
  noteMark(context, metadata, hardware.powerOn === true);
  const ide = attachments.flatMap(({ name, isIde }) => (isIde ? [name] : []));
  memo.ide = ide.length > 0 ? ide : undefined;
  const policies = readPolicies(vm);

  return {
    values: {
      name: vm.attrs.name,
      description: textOf(vm, "Description") ?? "",
      org: vdc.org,
      vdc: args.vdc === undefined ? vdc.name : vdc.id,
      vappName: args.vappName === undefined ? vapp.name : vapp.id,
      vappId: vapp.id,
      vmType: vapp.standalone ? "vcd_vm" : "vcd_vapp_vm",
      href: client.href(vmPath(id)),
      ...hardware,
      ...policies.values,
      computerName: textOf(customization, "ComputerName"),
      customization: readCustomization(customization),
      guestProperties: products && readGuestProperties(products),
      ...(wantsMetadata && metadata && metadataValues(metadata, args)),
      securityTags,
      setExtraConfigs: needs("setExtraConfigs") ? readExtraConfigs(vm) : undefined,
      overrideTemplateDisks: needs("overrideTemplateDisks") ? hardware.internalDisks : undefined,
      disks: attachments.map(({ href, isIde, ...disk }) => disk),
    },
    names: {
      vapps: { [vapp.id]: vapp.name },
      policies: policies.names,
      ...(args.vdc !== undefined && { vdcs: { [vdc.id]: vdc.name } }),
    },
    failedToBuild: !isBuilt,
    unsettled: isBuilt ? (whyUnfinished(memo) ?? misfit) : "The server failed to build this VM.",
    raw: { vm, vapp, vdc, attachments, products } satisfies VmRaw as Located,
  };
}
