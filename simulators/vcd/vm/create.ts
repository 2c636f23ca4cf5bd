import { OPERATING_SYSTEMS } from "../documents/hardware-version";
import { demand, found } from "../errors";
import { byReference, newId, uuidOf, VCD_IDS } from "../ids";
import { STATUS, type Vm } from "../model";
import type { Server } from "../server";
import type { Xml } from "../xml";
import { networksFor, setNics } from "./nics";
import { writeSections } from "./reconfigure";
import { HARDWARE_VERSIONS, writeBootOptions, writePolicies } from "./spec";

export function blankVm(name: string, parentId: string): Vm {
  const allocation = { reservation: 0, limit: -1, sharesLevel: "NORMAL", shares: 0 };
  return {
    id: newId("vm"),
    name,
    parentId,
    description: "",
    status: STATUS.off,
    deployed: false,
    osType: "debian11_64Guest",
    firmware: "bios",
    hardwareVersion: "vmx-19",
    cpus: 1,
    cpuCores: 1,
    memory: 1024,
    cpuAllocation: { ...allocation },
    memoryAllocation: { ...allocation },
    cpuHotAdd: false,
    memoryHotAdd: false,
    nestedHypervisor: false,
    nics: [],
    primaryNic: 0,
    disks: [],
    customization: {
      Enabled: false,
      ChangeSid: false,
      JoinDomainEnabled: false,
      UseOrgSettings: false,
      AdminPasswordEnabled: false,
      AdminPasswordAuto: false,
      AdminAutoLogonEnabled: false,
      AdminAutoLogonCount: 0,
      ResetPasswordRequired: false,
    },
    bootOptions: {
      BootDelay: 0,
      EnterBIOSSetup: false,
      BootRetryEnabled: false,
      BootRetryDelay: 10_000,
      EfiSecureBootEnabled: false,
      NetworkBootProtocol: "IPv4",
    },
    storageProfile: "gold",
    sizingPolicyId: VCD_IDS.defaultSizing,
    productSections: [],
    metadata: [],
    securityTags: [],
    extraConfig: { "svga.present": "TRUE", "pciBridge0.present": "TRUE" },
    consolidated: true,
    history: { starts: 0, shutdowns: 0, powerOffs: 0, forcedCustomizations: 0 },
    hidden: false,
    onShutdown: "stop",
  };
}

/** A copy of a template's VM or of a live one, as yet without NICs. */
export function cloneVm(server: Server, source: Vm, name: string, parentId: string): Vm {
  const { id, status, deployed, nics, history, securityTags, storageProfile } = blankVm(name, parentId);
  const template = byReference(server.templates, source.parentId);
  const vm: Vm = {
    ...structuredClone(source),
    id,
    name,
    parentId,
    status,
    deployed,
    nics,
    history,
    securityTags,
    storageProfile,
  };
  vm.sourceId = (template ?? source).id;
  vm.disks = vm.disks.filter(({ independent }) => !independent);
  vm.consolidated = !server.has("fast-provisioning");
  if (template && server.versions.includes("38.1")) {
    const from = server.has("origin-is-vm") ? source : template;
    const origin = { id: uuidOf(from.id), name: from.name, type: "com.vmware.vcloud.entity.vapptemplate" };
    for (const [key, value] of Object.entries(origin)) {
      vm.metadata.push({
        key: `vm.origin.${key}`,
        value,
        type: "MetadataStringValue",
        domain: "SYSTEM",
        visibility: "READONLY",
      });
    }
  }
  return vm;
}

function sourceOf(server: Server, href = ""): Vm {
  demand(/\/vm-[^/]+$/.test(href), `The source ${href} is not a virtual machine.`);
  return href.includes("/vAppTemplate/") ? found(byReference(server.templateVms(), href), href) : server.vm(href);
}

/** `item` is a SourcedItem or a SourcedVmTemplateItem in `request`. Its MAC addresses and capabilities are ignored. */
export function sourcedVm(server: Server, item: Xml, request: Xml, parentId: string): Vm {
  const standalone = item.name === "SourcedVmTemplateItem";
  const source = sourceOf(server, item.href("Source"));
  const needsConsent = byReference(server.templates, source.parentId)?.hasEula;
  demand(!needsConsent || request.flag("AllEULAsAccepted"), "All EULAs of the template must be accepted.");
  const general = item.child("VmGeneralParams");
  const name = standalone
    ? request.attribute("name")
    : general?.text("Name") || item.child("Source")?.attribute("name");
  const vm = cloneVm(server, source, name || source.name, parentId);
  vm.description =
    general?.text("Description") ?? (standalone ? request.text("Description") : undefined) ?? source.description;
  const sections = item.child(standalone ? "VmTemplateInstantiationParams" : "InstantiationParams");
  if (!sections?.child("NetworkConnectionSection")) {
    setNics(
      server,
      vm,
      source.nics.map((nic) => ({ ...nic, mac: undefined })),
      source.primaryNic,
    );
  }
  place(server, vm, item, (standalone ? request : item).child("ComputePolicy"));
  writeSections(server, vm, sections, "create");
  return vm;
}

/** `item` is a CreateItem or a CreateVm. */
export function emptyVm(server: Server, item: Xml, request: Xml, parentId: string): Vm {
  const spec = item.child("VmSpecSection");
  for (const name of [
    "OsType",
    "DiskSection",
    "VirtualCpuType",
    ...(server.versions.includes("37.1") ? ["Firmware"] : []),
  ])
    demand(spec?.child(name), `An empty VM needs a VmSpecSection with ${name}.`);
  demand(item.child("GuestCustomizationSection")?.text("ComputerName"), "An empty VM needs a computer name.");
  demand(item.child("NetworkConnectionSection")?.child("NetworkConnection"), "An empty VM needs a network connection.");
  const vm = blankVm(item.attribute("name") ?? "", parentId);
  vm.hardwareVersion = HARDWARE_VERSIONS[0] ?? "";
  vm.description =
    item.text("Description") ?? (item.name === "CreateVm" ? request.text("Description") : undefined) ?? "";
  place(server, vm, item, item.child("ComputePolicy"));
  writeSections(server, vm, item, "create");
  demand(
    OPERATING_SYSTEMS[vm.osType]?.includes(vm.firmware) ?? true,
    `The operating system ${vm.osType} does not support the firmware ${vm.firmware}.`,
  );
  for (const { name, kind } of networksFor(server, vm))
    demand(kind === "org" || vm.nics.every(({ network }) => network !== name), `The network "${name}" was not found.`);
  const boot = item.child("BootOptions");
  if (boot) writeBootOptions(vm, boot, vm.firmware);
  const media = item.href("Media") ?? request.href("Media");
  if (media) vm.mediaId = found(byReference(server.media, media), media).id;
  return vm;
}

function place(server: Server, vm: Vm, item: Xml, policies: Xml | undefined): void {
  const profile = item.href("StorageProfile");
  if (profile) vm.storageProfile = server.storageProfileName(profile);
  if (policies?.href("VmSizingPolicy") || policies?.href("VmPlacementPolicy")) writePolicies(server, vm, policies);
}
