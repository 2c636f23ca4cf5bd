import { badRequest, demand } from "./errors";
import { existsIn } from "./versions";
import type { Xml } from "./xml";

const SECTIONS =
  "ovf:VirtualHardwareSection|ovf:OperatingSystemSection|ovf:ProductSection|VmSpecSection|NetworkConnectionSection|" +
  "GuestCustomizationSection|RuntimeInfoSection|SnapshotSection|NetworkConfigSection|LeaseSettingsSection*";
const VM = `Description? ${SECTIONS} VmCapabilities? StorageProfile? VdcComputePolicy? ComputePolicy?`;
const VM_READ_ONLY = "Tasks! DateCreated! VAppScopedLocalId! Environment!";
const RESOURCE = "Configured Reservation? Limit? SharesLevel? Shares?";

/**
 * The children of each element, in order: `?` optional, `*` repeated, `|` a choice, and `!` read-only, which is
 * skipped wherever it stands, as `Link` is everywhere. The content of an element that is not listed goes unchecked.
 */
const CONTENT: Record<string, string> = {
  ComposeVAppParams: "Description? InstantiationParams? SourcedItem* AllEULAsAccepted?",
  RecomposeVAppParams: "Description? InstantiationParams? SourcedItem* CreateItem* AllEULAsAccepted? DeleteItem*",
  SourcedItem: `Source VmGeneralParams? VAppScopedLocalId? InstantiationParams? NetworkAssignment* StorageProfile?
    VdcComputePolicy? ComputePolicy? LocalityParams? VmCapabilities?`,
  VmGeneralParams: "Name? Description? NeedsCustomization? RegenerateBiosUuid?",
  InstantiationParams: SECTIONS,
  VmTemplateInstantiationParams: SECTIONS,
  InstantiateVmTemplateParams: "Description? SourcedVmTemplateItem AllEULAsAccepted? ComputePolicy?",
  SourcedVmTemplateItem: "Source VmGeneralParams? VmTemplateInstantiationParams? StorageProfile?",
  CreateVmParams: "Description? CreateVm Media?",
  CreateVm: `${VM} Media? BootOptions? ${VM_READ_ONLY}`,
  CreateItem: `${VM} BootOptions? Media?`,
  Vm: `${VM} BootOptions? ${VM_READ_ONLY}`,
  VmSpecSection: `ovf:Info OsType? Firmware? NumCpus? NumCoresPerSocket? CpuResourceMhz? MemoryResourceMb? MediaSection?
    DiskSection? HardwareVersion VmToolsVersion! ToolsGuestOsId! VirtualCpuType? TimeSyncWithHost?`,
  CpuResourceMhz: RESOURCE,
  MemoryResourceMb: RESOURCE,
  DiskSection: "DiskSettings*",
  DiskSettings: `DiskId? SizeMb UnitNumber BusNumber AdapterType ThinProvisioned Disk? StorageProfile? overrideVmDefault?
    iops? IopsAllocation? VirtualQuantityUnit! VirtualQuantity!`,
  IopsAllocation: "Reservation? Limit? SharesLevel? Shares?",
  NetworkConnectionSection: "ovf:Info PrimaryNetworkConnectionIndex? NetworkConnection*",
  NetworkConnection: `NetworkConnectionIndex IpAddress? IpType? SecondaryIpAddress? SecondaryIpType? ExternalIpAddress!
    IsConnected MACAddress? IpAddressAllocationMode SecondaryIpAddressAllocationMode? NetworkAdapterType?`,
  GuestCustomizationSection: `ovf:Info Enabled? ChangeSid? VirtualMachineId! JoinDomainEnabled? UseOrgSettings? DomainName?
    DomainUserName? DomainUserPassword? MachineObjectOU? AdminPasswordEnabled? AdminPasswordAuto? AdminPassword?
    AdminAutoLogonEnabled? AdminAutoLogonCount? ResetPasswordRequired? CustomizationScript? ComputerName?`,
  VmCapabilities: "MemoryHotAddEnabled? CpuHotAddEnabled?",
  ComputePolicy: "VmPlacementPolicy? VmPlacementPolicyFinal? VmSizingPolicy? VmSizingPolicyFinal?",
  BootOptions:
    "BootDelay? EnterBIOSSetup? BootRetryEnabled? BootRetryDelay? EfiSecureBootEnabled? NetworkBootProtocol?",
  NetworkConfigSection: "ovf:Info NetworkConfig*",
  NetworkConfig: "Description? Configuration IsDeployed?",
  LeaseSettingsSection:
    "ovf:Info DeploymentLeaseInSeconds? StorageLeaseInSeconds? DeploymentLeaseExpiration! StorageLeaseExpiration!",
  DiskCreateParams: "Disk Locality?",
  Disk: "Description? Tasks! StorageProfile? Owner?",
  ProductSectionList: "ovf:ProductSection*",
  "ovf:Property": "ovf:Label? ovf:Description? ovf:Value*",
  "ovf:VirtualHardwareSection": "ovf:Info ovf:System? ovf:Item* vmw:Config|vmw:ExtraConfig*",
  Metadata: "MetadataEntry*",
  MetadataEntry: "Domain? Key TypedValue",
  MetadataValue: "Domain? TypedValue",
  TypedValue: "Value",
  DeployVAppParams: "",
  UndeployVAppParams: "UndeployPowerAction?",
  DiskAttachOrDetachParams: "Disk BusNumber? UnitNumber?",
  MediaInsertOrEjectParams: "Media",
};

export function validate(document: Xml, root: string, version: string): Xml {
  demand(document.name === root, `cvc-elt.1.a: Cannot find the declaration of element '${document.name}'.`);
  checkChildren(document, version);
  return document;
}

function checkChildren(parent: Xml, version: string): void {
  const content = CONTENT[parent.name];
  if (content === undefined) return;
  const all = (content.match(/\S+/g) ?? []).map((term) => ({
    names: term.replace(/[?*!]$/, "").split("|"),
    mark: term.match(/[?*!]$/)?.[0],
  }));
  const skipped = ["Link", ...all.filter(({ mark }) => mark === "!").flatMap(({ names }) => names)];
  let ahead = all.filter(({ mark, names }) => mark !== "!" && existsIn(version, names[0] ?? ""));
  for (const child of parent.children.filter(({ name }) => !skipped.includes(name))) {
    const at = ahead.findIndex(({ names, mark }) => names.includes(child.name) || !mark);
    const step = ahead[at];
    if (!step?.names.includes(child.name)) {
      const invalid = `Invalid content was found starting with element '${child.name}'.`;
      demand(ahead.length > 0, `cvc-complex-type.2.4.d: ${invalid} No child element is expected at this point.`);
      const expected = ahead.slice(0, step ? at + 1 : undefined).flatMap(({ names }) => names);
      throw badRequest(`cvc-complex-type.2.4.a: ${invalid} One of '{${expected.join(", ")}}' is expected.`);
    }
    ahead = ahead.slice(step.mark === "*" ? at : at + 1);
    checkChildren(child, version);
  }
  const missing = ahead.find(({ mark }) => !mark)?.names;
  demand(
    !missing,
    `cvc-complex-type.2.4.b: The content of element '${parent.name}' is not complete. One of '{${missing}}' is expected.`,
  );
}
