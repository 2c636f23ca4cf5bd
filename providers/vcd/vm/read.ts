import { type Snapshot, UNREPORTED } from "../../../kit";
import { vmPath } from "../client/ids";
import { policyIdIn, vdcAt } from "../client/lookups";
import { unlessForbidden } from "../client/replies";
import { FAILED_CREATION, statusTextOf } from "../client/status";
import { atRest } from "../client/tasks";
import { type Located, readVm, type Vapp } from "../client/vms";
import { textOf, type Xml } from "../client/xml";
import type { MetadataEntry } from "./guest-fields";
import { readMetadata } from "./metadata-xml";
import { NO_NETWORK } from "./nic-slots";
import { POWERED_ON } from "./restarts";
import { customizationOf, readCustomization } from "./sections/customization";
import { namedAttachments, readAttachments, readDisks } from "./sections/disks";
import { readHardware, readSpec } from "./sections/hardware";
import { metadataValues, readTags } from "./sections/labels";
import { readNics } from "./sections/nics";
import { assignedPolicies, POLICIES, policyOf, sizingProblem } from "./sections/policies";
import { extraConfigOf, readGuestProperties } from "./sections/properties";
import { SOURCES } from "./source-fields";
import { traceTemplate } from "./template";
import type { VmRead, VmTypes, VmValues } from "./types";
import { mayBeMarked, recordMark, whyUnfinished } from "./unfinished";
import { aboutUnseen, hiddenMetadata } from "./unseen";

function hardwareOf(vm: Xml, vapp: Vapp): VmValues {
  const status = Number(vm.attrs.status);
  const nics = readNics(vm);
  const kindOf = (network = NO_NETWORK): "org" | "vapp" | "none" =>
    network === NO_NETWORK ? "none" : (vapp.networks.get(network) ?? "org");
  return {
    status,
    statusText: statusTextOf(status),
    powerOn: status === POWERED_ON,
    ...readHardware(vm),
    networks: nics.map(({ index, ipType, secondaryIpType, ...nic }) => ({ ...nic, type: kindOf(nic.name) })),
    primaryIp: nics.find(({ isPrimary }) => isPrimary)?.ip,
    internalDisks: readDisks(vm).map((disk) => ({ ...disk, iops: disk.iops ?? UNREPORTED })),
  };
}

interface Sections {
  readonly products?: Promise<Xml> | undefined;
  readonly metadata?: Promise<MetadataEntry[]> | undefined;
  readonly tags?: Promise<string[]> | undefined;
}

const entriesOf = ({ client, id }: VmRead): Promise<MetadataEntry[]> =>
  client.get(`${vmPath(id)}/metadata`).then(readMetadata);

/** The needed sections that the VM's document lacks. A failure counts only where the result is used. */
function askForSections(context: VmRead): Sections {
  const { client, id, needs } = context;
  const sections = {
    products: needs("guestProperties") ? client.get(`${vmPath(id)}/productSections`) : undefined,
    metadata: needs("metadata") || needs("metadataEntries") ? entriesOf(context) : undefined,
    tags: needs("securityTags") ? readTags(client, id) : undefined,
  };
  for (const asked of Object.values(sections)) asked?.catch(() => undefined);
  return sections;
}

function locate(context: VmRead): Promise<(Located & { sections: Sections }) | undefined> {
  const { client, id, memo, shared, previous } = context;
  const known = previous && { name: previous.outputs.name, vappName: previous.names.vapps?.[memo.vapp ?? ""] };
  const once = async (): ReturnType<typeof locate> => {
    const sections = askForSections(context);
    const found = await readVm(client, id, { vappId: memo.vapp, vdcId: memo.vdc, shared, known });
    return found && { ...found, sections };
  };
  // Only a VM that is tracked is about to be written to.
  return shared || memo.vapp === undefined ? once() : atRest("VM", once, ({ vm }) => vm);
}

export async function read(context: VmRead): Promise<Snapshot<VmTypes> | undefined> {
  const { client, id, args, memo, needs } = context;
  const found = await locate(context);
  if (!found) return undefined;
  const { vm, vapp } = found;
  const hardware = hardwareOf(vm, vapp);
  if (context.brief)
    return { values: { name: vm.attrs.name, ...hardware }, raw: { vm, vapp, attachments: readAttachments(vm) } };
  const vdc = await vdcAt(client, vapp.vdcHref);
  memo.vapp = vapp.id;
  memo.vdc = vdc.id;

  const isBuilt = hardware.status !== FAILED_CREATION;
  const sections = isBuilt ? found.sections : {};
  const entries = (): Promise<MetadataEntry[]> => entriesOf(context);
  const looksForMark = isBuilt && mayBeMarked(context, { ...hardware, disks: readAttachments(vm) });
  const [customization, products, metadata, securityTags, setExtraConfigs, attachments, misfit] = await Promise.all([
    isBuilt ? customizationOf(context, vm) : undefined,
    sections.products,
    sections.metadata ?? (looksForMark ? unlessForbidden(entries()) : undefined),
    sections.tags,
    isBuilt && needs("setExtraConfigs") ? extraConfigOf(context, vm) : undefined,
    namedAttachments(context, vm),
    isBuilt ? sizingProblem(context, vdc, vm, readSpec(vm)) : undefined,
    traceTemplate(context, entries),
  ]);
  recordMark(context, metadata, hardware.powerOn === true);
  if (memo.fresh && isBuilt && SOURCES.some((field) => args[field] !== undefined))
    memo.templateDisks ??= readDisks(vm).flatMap(({ diskId }) => diskId ?? []);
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
    ...(sections.metadata && metadata && metadataValues([...metadata, ...hiddenMetadata(context)], args)),
    securityTags,
    setExtraConfigs,
    templateDiskIds: memo.templateDisks,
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
