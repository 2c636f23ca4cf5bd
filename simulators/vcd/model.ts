export interface Named {
  /** A URN. */
  id: string;
  name: string;
}

export interface Allocation {
  reservation: number;
  limit: number;
  sharesLevel: string;
  /** Counts only when the level is CUSTOM. */
  shares: number;
}

export interface Nic {
  index: number;
  network: string;
  mode: string;
  ip?: string;
  secondaryMode: string;
  secondaryIp?: string;
  connected: boolean;
  mac: string;
  adapterType: string;
}

export interface Disk {
  diskId: string;
  sizeMb: number;
  /** ide 1, buslogic 2, parallel 3, sas 4, paravirtual 5, sata 6, nvme 7. */
  adapterType: number;
  busNumber: number;
  unitNumber: number;
  thin: boolean;
  /** Set when it overrides the VM's. */
  storageProfile?: string;
  iops: number;
  /** The id of the independent disk that this is. */
  independent?: string;
}

/** Named as on the wire. */
export interface Customization {
  Enabled: boolean;
  ChangeSid: boolean;
  JoinDomainEnabled: boolean;
  UseOrgSettings: boolean;
  DomainName?: string;
  DomainUserName?: string;
  DomainUserPassword?: string;
  MachineObjectOU?: string;
  AdminPasswordEnabled: boolean;
  AdminPasswordAuto: boolean;
  AdminPassword?: string;
  AdminAutoLogonEnabled: boolean;
  AdminAutoLogonCount: number;
  ResetPasswordRequired: boolean;
  CustomizationScript?: string;
  ComputerName?: string;
}

/** Named as on the wire, and kept in its order. */
export type BootOptions = {
  BootDelay: number;
  EnterBIOSSetup: boolean;
  BootRetryEnabled: boolean;
  BootRetryDelay: number;
  EfiSecureBootEnabled: boolean;
  NetworkBootProtocol: string;
};

export interface Property {
  key: string;
  type: string;
  userConfigurable: boolean;
  label?: string;
  description?: string;
  default?: string;
  value?: string;
}

export interface ProductSection {
  class?: string;
  instance?: string;
  info: string;
  product?: string;
  properties: Property[];
}

export interface MetadataEntry {
  key: string;
  value: string;
  type: string;
  domain: string;
  visibility: string;
}

export interface PowerHistory {
  starts: number;
  shutdowns: number;
  powerOffs: number;
  forcedCustomizations: number;
}

/** A VM, a vApp or an independent disk. */
export interface Annotated extends Named {
  metadata?: MetadataEntry[];
  productSections?: ProductSection[];
}

export interface Vm extends Named {
  /** The id of its vApp or template. */
  parentId: string;
  /** The id of the template or VM that it was made from. */
  sourceId?: string;
  description: string;
  /** 4 is on, 8 off, 3 suspended, 20 off but deployed, -1 a failed creation. */
  status: number;
  deployed: boolean;
  osType: string;
  firmware: string;
  hardwareVersion: string;
  cpus: number;
  cpuCores: number;
  memory: number;
  cpuAllocation: Allocation;
  memoryAllocation: Allocation;
  cpuHotAdd: boolean;
  memoryHotAdd: boolean;
  nestedHypervisor: boolean;
  nics: Nic[];
  primaryNic: number;
  disks: Disk[];
  customization: Customization;
  bootOptions: BootOptions;
  storageProfile: string;
  sizingPolicyId?: string;
  placementPolicyId?: string;
  productSections: ProductSection[];
  metadata: MetadataEntry[];
  securityTags: string[];
  extraConfig: Record<string, string>;
  /** The id of the inserted boot image. */
  mediaId?: string;
  consolidated: boolean;
  history: PowerHistory;
  hidden: boolean;
  onShutdown: "stop" | "fail" | "hang";
}

export interface Network extends Named {
  kind: "org" | "isolated";
  /** In CIDR form. */
  subnets: string[];
  /** In a vApp, an org network keeps its `id`, and this is the id of its attachment. */
  attachmentId?: string;
  isFenced?: boolean;
  retainsAddresses?: boolean;
}

/** In seconds. 0 is for ever. */
export interface Lease {
  runtime: number;
  storage: number;
}

export interface Vapp extends Annotated {
  /** The organization's longest by default. */
  lease?: Lease;
  /** It stays deployed when its VMs are stopped one by one. */
  deployed?: boolean;
  description: string;
  networks: Network[];
  /** The hidden vApp of a standalone VM. */
  autoNature: boolean;
  /** It is not shared with the user. */
  hidden?: boolean;
  /** When its storage lease ran out. */
  expiredAt?: string;
}

export interface Catalog extends Named {
  org: string;
}

export interface CatalogEntry extends Named {
  catalog: Catalog;
  itemId: string;
}

export interface Template extends CatalogEntry {
  vms: Vm[];
  hasEula: boolean;
}

export interface Policy extends Named {
  isSizingOnly: boolean;
  cpuCount: number | null;
  coresPerSocket: number | null;
  memory: number | null;
}

export interface IndependentDisk extends Annotated {
  sizeMb: number;
  adapterType: number;
  description?: string;
  /** The VDC's first by default. */
  storageProfile?: string;
  /** "None" by default. */
  sharingType?: string;
  /** The task that makes it has not succeeded. */
  unbuilt?: boolean;
  /** It answers 403, but its VDC still lists it. */
  hidden?: boolean;
}

export const STATUS = { failed: -1, resolved: 1, on: 4, off: 8, mixed: 10, offButDeployed: 20 } as const;

export const STATUS_TEXT: Record<number, string> = {
  [-1]: "FAILED_CREATION",
  0: "UNRESOLVED",
  1: "RESOLVED",
  3: "SUSPENDED",
  4: "POWERED_ON",
  8: "POWERED_OFF",
  10: "MIXED",
  20: "PARTIALLY_POWERED_OFF",
};

export const shown = (vapps: Vapp[]): Vapp[] => vapps.filter(({ hidden }) => !hidden);

export const isWindows = (vm: Vm): boolean => vm.osType.startsWith("win");
