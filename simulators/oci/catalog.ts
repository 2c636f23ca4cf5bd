/** What a fresh server holds, in every dialect. */
export const OCI_IDS = {
  tenancy: "ocid1.tenancy.oc1..simulated",
  user: "ocid1.user.oc1..deployer",
  compartment: "ocid1.compartment.oc1..apps",
  otherCompartment: "ocid1.compartment.oc1..archive",
  /** 10.0.0.0/16. A VNIC in it gets a public address unless told otherwise. */
  publicSubnet: "ocid1.subnet.oc1.phx.public",
  /** 10.1.0.0/16. It refuses public addresses. */
  privateSubnet: "ocid1.subnet.oc1.phx.private",
  /** A launch into it is accepted and fails later. */
  fullSubnet: "ocid1.subnet.oc1.phx.full",
  vcn: "ocid1.vcn.oc1.phx.main",
  vlan: "ocid1.vlan.oc1.phx.backbone",
  webNsg: "ocid1.networksecuritygroup.oc1.phx.web",
  sshNsg: "ocid1.networksecuritygroup.oc1.phx.ssh",
  databaseNsg: "ocid1.networksecuritygroup.oc1.phx.database",
  linuxImage: "ocid1.image.oc1.phx.linux8",
  newerLinuxImage: "ocid1.image.oc1.phx.linux9",
  windowsImage: "ocid1.image.oc1.phx.windows",
  flexShape: "VM.Standard.E4.Flex",
  otherFlexShape: "VM.Standard3.Flex",
  /** 2 OCPUs and 16 GB. */
  fixedShape: "VM.Standard.E2.2",
  /** 1 OCPU and 1 GB, in the free tier. */
  freeShape: "VM.Standard.E2.1.Micro",
  bareMetalShape: "BM.Standard.E4.128",
  applianceFlexShape: "VM.PCAStandard1.Flex",
  /** 2 OCPUs and 32 GB. */
  applianceFixedShape: "VM.PCAStandard1.2",
} as const;

export const COMPARTMENTS: readonly string[] = [OCI_IDS.tenancy, OCI_IDS.compartment, OCI_IDS.otherCompartment];
export const NSGS: readonly string[] = [OCI_IDS.webNsg, OCI_IDS.sshNsg, OCI_IDS.databaseNsg];
export const PUBLIC_DOMAINS = ["Kqzt:PHX-AD-1", "Kqzt:PHX-AD-2", "Kqzt:PHX-AD-3"] as const;
export const APPLIANCE_DOMAINS = ["AD-1"] as const;

export interface Network {
  /** IPv4, such as 10.0.0.0/16. */
  cidrBlock: string;
  isPublic?: boolean | undefined;
  isFull?: boolean;
}

export const NETWORKS = new Map<string, Network>([
  [OCI_IDS.publicSubnet, { cidrBlock: "10.0.0.0/16", isPublic: true }],
  [OCI_IDS.privateSubnet, { cidrBlock: "10.1.0.0/16" }],
  [OCI_IDS.fullSubnet, { cidrBlock: "10.2.0.0/16", isPublic: true, isFull: true }],
  [OCI_IDS.vlan, { cidrBlock: "10.3.0.0/16" }],
]);

export interface Image {
  operatingSystem: string;
  operatingSystemVersion: string;
  timeCreated: string;
  sizeInGBs: number;
  /** It boots only on shapes of this kind. Without it, on any. */
  architecture?: "x86" | "arm" | undefined;
  /** Oracle's own images are in none, and are listed in each. */
  compartmentId?: string | undefined;
  definedTags?: Record<string, Record<string, string>> | undefined;
}

const image = (system: string, version: string, day: string, more: Partial<Image> = {}): Image => ({
  operatingSystem: system,
  operatingSystemVersion: version,
  timeCreated: `${day}T08:00:00.000Z`,
  sizeInGBs: 47,
  ...more,
});

export const IMAGES = new Map<string, Image>([
  [OCI_IDS.linuxImage, image("Oracle Linux", "8", "2025-01-31")],
  [OCI_IDS.newerLinuxImage, image("Oracle Linux", "9", "2025-05-19")],
  [OCI_IDS.windowsImage, image("Windows", "Server 2022 Standard", "2025-04-08", { sizeInGBs: 256 })],
  ...["22.04", "24.04"].flatMap((version, index) =>
    (["x86", "arm"] as const).map((architecture, late): [string, Image] => [
      `ocid1.image.oc1.phx.ubuntu${version.slice(0, 2)}${architecture}`,
      image("Canonical Ubuntu", version, `2025-03-1${2 * index + late}`, { architecture }),
    ]),
  ),
]);

export const isWindows = (image: Image | undefined): boolean => image?.operatingSystem === "Windows";

export const bootsOn = ({ architecture }: Image, shape: Shape | undefined): boolean =>
  architecture === undefined || (architecture === "arm") === (shape?.isArm === true);

export interface Shape {
  /** Set for a fixed shape. */
  ocpus?: number | undefined;
  memoryPerOcpu: number;
  platform?: string;
  /** Its OCPU is one virtual CPU, not two. */
  isArm?: boolean | undefined;
}

export const SHAPES = new Map<string, Shape>([
  [OCI_IDS.flexShape, { memoryPerOcpu: 16, platform: "AMD_VM" }],
  ["VM.Standard.E5.Flex", { memoryPerOcpu: 12, platform: "AMD_VM" }],
  [OCI_IDS.otherFlexShape, { memoryPerOcpu: 16, platform: "INTEL_VM" }],
  [OCI_IDS.bareMetalShape, { ocpus: 128, memoryPerOcpu: 16, platform: "AMD_MILAN_BM" }],
  ["VM.Standard.E3.Flex", { memoryPerOcpu: 16 }],
  ["VM.Standard.A1.Flex", { memoryPerOcpu: 6, isArm: true }],
  [OCI_IDS.freeShape, { ocpus: 1, memoryPerOcpu: 1 }],
  ["VM.Standard2.24", { ocpus: 24, memoryPerOcpu: 320 / 24 }],
  [OCI_IDS.applianceFlexShape, { memoryPerOcpu: 16 }],
  ["VM.PCAStandard.E5.Flex", { memoryPerOcpu: 16 }],
  ...[1, 2, 4, 8].flatMap((ocpus): [string, Shape][] => [
    [`VM.Standard.E2.${ocpus}`, { ocpus, memoryPerOcpu: 8 }],
    [`VM.Standard1.${ocpus}`, { ocpus, memoryPerOcpu: 7 }],
    [`VM.Standard2.${ocpus}`, { ocpus, memoryPerOcpu: 15 }],
    [`VM.PCAStandard1.${ocpus}`, { ocpus, memoryPerOcpu: 16 }],
  ]),
]);

export const TAG_NAMESPACES: Readonly<Record<string, readonly string[]>> = {
  Ops: ["Team"],
  Finance: ["Budget"],
  "Oracle-Tags": ["CreatedBy", "CreatedOn"],
};

export const PLUGINS = [
  "Bastion",
  "Block Volume Management",
  "Compute Instance Monitoring",
  "Compute Instance Run Command",
  "Custom Logs Monitoring",
  "Management Agent",
  "OS Management Hub Agent",
  "Vulnerability Scanning",
] as const;
