import type { ReadContext, Snapshot } from "../../../core/lifecycle/api";
import { UNREPORTED } from "../../../core/schema/field";
import { own } from "../../../core/values/value";
import type { VcdClient } from "../client/client";
import { vmPath } from "../client/ids";
import { findPolicy, type Vdc, vdcAt } from "../client/lookups";
import { readVm, type Vapp } from "../client/vms";
import { childOf, textOf, type Xml } from "../client/xml";
import { readAtRest } from "./at-rest";
import type { VmArgs, VmMemo, VmTypes } from "./definition";
import { isOriginKey, type MetadataEntry } from "./guest-fields";
import { NO_NETWORK } from "./nic-slots";
import { POWERED_ON } from "./restarts";
import { sizeGap } from "./sizing";
import { readCustomization } from "./wire/customization";
import { type PresentAttachment, readAttachments, readDisks } from "./wire/disks";
import { holdsValue, readMetadata } from "./wire/metadata";
import { readNics } from "./wire/nics";
import { readExtraConfigs, readGuestProperties } from "./wire/properties";
import { readBootOptions, readCapabilities, readPolicies } from "./wire/settings";
import { readSpec } from "./wire/spec";

export interface VmRaw {
  readonly vm: Xml;
  readonly vapp: Vapp;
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
export const customizationPath = (id: string): string => `${vmPath(id)}/guestCustomizationSection`;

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
  return lacks || !embedded ? client.get(customizationPath(id)) : embedded;
}

function metadataValues(entries: readonly MetadataEntry[], args: VmArgs): Snapshot<VmTypes>["values"] {
  const declared = new Map(args.metadataEntries?.map((entry) => [entry.key, entry]));
  const spelled = (entry: MetadataEntry, text: string | undefined): string =>
    text !== undefined && holdsValue(entry, text) ? text : entry.value;
  const ours = entries.filter(({ key }) => !isOriginKey(key));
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

function unfinished({ fresh, stopped }: Partial<VmMemo>): string | undefined {
  if (fresh) return "The VM has been made, but not yet configured.";
  return stopped && "The VM was stopped for an update, and has not been started again.";
}

export async function read(context: ReadContext<VmTypes>): Promise<Snapshot<VmTypes> | undefined> {
  const { client, id, args, memo, needs, shared } = context;
  // Only a VM that is tracked is about to be written to.
  const found = await (shared || memo.vapp === undefined
    ? readVm(client, id, { vappId: memo.vapp, vdcId: memo.vdc, shared })
    : readAtRest(context, id));
  if (!found) return undefined;
  const { vm, vapp } = found;
  const vdc = await vdcAt(client, vapp.vdcHref);
  memo.vapp = vapp.id;
  memo.vdc = vdc.id;

  const status = Number(vm.attrs.status);
  const isBuilt = status !== FAILED_CREATION;
  if (status === POWERED_ON) memo.stopped = undefined;
  const wants = (...fields: (keyof VmArgs)[]): boolean => isBuilt && fields.some(needs);
  const [customization, products, metadata, tags, attachments, misfit] = await Promise.all([
    isBuilt ? customizationOf(context, vm) : undefined,
    wants("guestProperties") ? client.get(`${vmPath(id)}/productSections`) : undefined,
    wants("metadata", "metadataEntries") ? client.get(`${vmPath(id)}/metadata`).then(readMetadata) : undefined,
    wants("securityTags") ? client.json<{ tags?: string[] | null }>("GET", tagsPath(id)) : undefined,
    namedAttachments(client, vm),
    isBuilt ? sizingProblem(context, vdc, vm) : undefined,
  ]);
  const ide = attachments.flatMap(({ name, isIde }) => (isIde ? [name] : []));
  memo.ide = ide.length > 0 ? ide : undefined;
  const nics = readNics(vm);
  const disks = readDisks(vm).map((disk) => ({ ...disk, iops: disk.iops ?? UNREPORTED }) as const);
  const policies = readPolicies(vm);
  const kindOf = (network = NO_NETWORK): "org" | "vapp" | "none" =>
    network === NO_NETWORK ? "none" : (vapp.networks.get(network) ?? "org");

  return {
    values: {
      name: vm.attrs.name,
      description: textOf(vm, "Description") ?? "",
      org: vdc.org,
      vdc: vdc.name,
      vappName: args.vappName === undefined ? vapp.name : vapp.id,
      vappId: vapp.id,
      vmType: vapp.standalone ? "vcd_vm" : "vcd_vapp_vm",
      href: client.href(vmPath(id)),
      status,
      statusText: STATUSES[status] ?? "UNKNOWN",
      powerOn: status === POWERED_ON,
      ...readSpec(vm),
      ...readCapabilities(vm),
      ...policies.values,
      exposeHardwareVirtualization: vm.attrs.nestedHypervisorEnabled === "true",
      bootOptions: readBootOptions(vm),
      storageProfile: childOf(vm, "StorageProfile")?.attrs.name,
      networks: nics.map(({ index, ipType, secondaryIpType, ...nic }) => ({ ...nic, type: kindOf(nic.name) })),
      primaryIp: nics.find(({ isPrimary }) => isPrimary)?.ip,
      computerName: textOf(customization, "ComputerName"),
      customization: readCustomization(customization),
      guestProperties: products && readGuestProperties(products),
      ...(metadata && metadataValues(metadata, args)),
      securityTags: tags && (tags.tags ?? []),
      setExtraConfigs: needs("setExtraConfigs") ? readExtraConfigs(vm) : undefined,
      internalDisks: disks,
      overrideTemplateDisks: needs("overrideTemplateDisks") ? disks : undefined,
      disks: attachments.map(({ href, isIde, ...disk }) => disk),
    },
    names: { vapps: { [vapp.id]: vapp.name }, policies: policies.names },
    failedToBuild: !isBuilt,
    unsettled: isBuilt ? (unfinished(memo) ?? misfit) : "The server failed to build this VM.",
    raw: { vm, vapp, vdc, attachments, products },
  };
}
