import type { ChangeContext, Effect } from "../../../kit";
import { boolean, caseless, choice, identifier, integer, map, number, object, text } from "../../../kit";
import { launchOnly, ocid, onWire, reboots, replaces } from "./kinds";

const VOLUME_TYPES = ["ISCSI", "SCSI", "IDE", "VFIO", "PARAVIRTUALIZED"] as const;
const PLATFORMS = [
  "AMD_VM",
  "INTEL_VM",
  "GENERIC_BM",
  "AMD_MILAN_BM",
  "AMD_MILAN_BM_GPU",
  "AMD_ROME_BM",
  "AMD_ROME_BM_GPU",
  "INTEL_ICELAKE_BM",
  "INTEL_SKYLAKE_BM",
] as const;

export const isFlexible = (shape: string): boolean => /flex|generic/i.test(shape);

const rebootsFor =
  (...words: string[]) =>
  (change: ChangeContext): Effect =>
    words.includes(String(change.to)) ? reboots(change) : "replace";

const unlessBareMetal = (change: ChangeContext): Effect =>
  String(change.before.shape).startsWith("BM.") ? "replace" : reboots(change);

function resizes(change: ChangeContext): Effect {
  const { shape } = change.after;
  return typeof shape === "string" && !isFlexible(shape) && !change.alsoWrites(["shape"])
    ? { refuse: "A fixed shape has fixed sizes. Remove this one, or choose a Flex shape." }
    : reboots(change);
}

/** The server keeps these as 32-bit floats. */
const size = { min: 0, canonical: Math.fround, onChange: resizes } as const;

export const shapeFields = {
  shape: identifier({
    public: true,
    onChange: reboots,
    doc: "The machine type, such as `VM.Standard.E4.Flex`. A change reboots the instance.",
  }),
  shapeConfig: object(
    {
      ocpus: number({ ...size, doc: "OCPUs of a flexible shape." }),
      vcpus: integer({ min: 2, multipleOf: 2, doc: "Virtual CPUs, in place of `ocpus`." }),
      memoryInGbs: number({ ...size, ...onWire("memoryInGBs"), doc: "Memory of a flexible shape, in GB." }),
      baselineOcpuUtilization: choice(["BASELINE_1_8", "BASELINE_1_2", "BASELINE_1_1"], {
        blankIsUnset: true,
        doc: "The sustained share of a burstable instance.",
      }),
      nvmes: integer({ ...launchOnly, min: 0, doc: "NVMe drives of a dense shape." }),
      localVolumeSizeInGbs: integer({
        min: 0,
        ...onWire("localVolumeSizeInGBs"),
        doc: "Local storage of a dense shape, in GB.",
      }),
      resourceManagement: choice(["DYNAMIC", "STATIC"], { blankIsUnset: true, doc: "Used within Oracle." }),
    },
    { onChange: reboots, doc: "The size. A change reboots the instance." },
  ),
  faultDomain: caseless({
    public: true,
    blankIsUnset: true,
    onChange: reboots,
    doc: "Its fault domain, such as `FAULT-DOMAIN-1`. A change reboots the instance.",
  }),
  isPvEncryptionInTransitEnabled: boolean({
    onChange: reboots,
    doc: "Encrypts traffic to volumes. A change reboots the instance.",
  }),
  launchOptions: object(
    {
      bootVolumeType: choice(VOLUME_TYPES, {
        onChange: rebootsFor("ISCSI", "PARAVIRTUALIZED"),
        doc: "How the boot volume is attached. A change to ISCSI or PARAVIRTUALIZED reboots the instance, and any other replaces it.",
      }),
      networkType: choice(["E1000", "VFIO", "PARAVIRTUALIZED", "ACCELERATEDPV"], {
        onChange: rebootsFor("VFIO", "PARAVIRTUALIZED", "ACCELERATEDPV"),
        doc: "The kind of network card. A change to E1000 replaces the instance, and any other reboots it.",
      }),
      isPvEncryptionInTransitEnabled: boolean({ onChange: reboots, doc: "Encrypts traffic to volumes." }),
      firmware: choice(["BIOS", "UEFI_64"], { ...replaces, doc: "The boot firmware; the image's by default." }),
      remoteDataVolumeType: choice(VOLUME_TYPES, { ...replaces, doc: "How data volumes are attached." }),
      isConsistentVolumeNamingEnabled: boolean({ ...replaces, doc: "Gives volumes fixed device paths." }),
    },
    { doc: "Emulated hardware. The image supplies the defaults." },
  ),
  platformConfig: object(
    {
      type: choice(PLATFORMS, { required: true, onChange: unlessBareMetal, doc: "The platform, to suit the shape." }),
      isSymmetricMultiThreadingEnabled: boolean({
        onChange: unlessBareMetal,
        doc: "Two threads for each core. A change reboots a VM, and replaces a bare metal instance.",
      }),
      configMap: map(text({ lenient: true }), {
        open: true,
        onChange: unlessBareMetal,
        doc: "Bare metal BIOS settings.",
      }),
      isSecureBootEnabled: boolean({ doc: "Lets only signed boot code run." }),
      isTrustedPlatformModuleEnabled: boolean({ doc: "Gives it a Trusted Platform Module." }),
      isMeasuredBootEnabled: boolean({ doc: "Records each stage of the boot in the TPM." }),
      isMemoryEncryptionEnabled: boolean({ doc: "Confidential computing." }),
      areVirtualInstructionsEnabled: boolean({ doc: "Bare metal: virtualization instructions." }),
      isAccessControlServiceEnabled: boolean({ doc: "Bare metal: PCIe access control." }),
      isInputOutputMemoryManagementUnitEnabled: boolean({ doc: "Bare metal: the IOMMU." }),
      numaNodesPerSocket: caseless({ blankIsUnset: true, doc: "Bare metal: the NUMA layout, such as `NPS1`." }),
      percentageOfCoresEnabled: integer({ min: 1, max: 100, doc: "Bare metal: how many cores are on." }),
    },
    { ...replaces, public: true, doc: "Processor and firmware settings." },
  ),
  capacityReservationId: text({
    public: true,
    normalize: (id) => id.trim(),
    wire: { read: (sent) => sent ?? "" },
    doc: 'A capacity reservation, or `""` for none.',
  }),
  dedicatedVmHostId: ocid({
    onChange: (change) => (change.from === undefined ? "replace" : reboots(change)),
    doc: "A dedicated host. Moving between two reboots the instance, and moving onto one replaces it.",
  }),
  clusterPlacementGroupId: ocid({ ...replaces, doc: "A cluster placement group." }),
  computeClusterId: ocid({ ...launchOnly, doc: "A compute cluster." }),
  placementConstraintDetails: object(
    {
      type: choice(["HOST_GROUP", "COMPUTE_BARE_METAL_HOST"], { required: true, doc: "Which of the two ids applies." }),
      computeHostGroupId: ocid({ doc: "A host group." }),
      computeBareMetalHostId: ocid({ doc: "A bare metal host." }),
    },
    { ...replaces, doc: "Which hardware it must run on." },
  ),
  preemptibleInstanceConfig: object(
    {
      preemptionAction: object(
        {
          type: choice(["TERMINATE"], { required: true, doc: "What is done to the instance." }),
          preserveBootVolume: boolean({ doc: "Keeps the boot volume when the instance is preempted." }),
        },
        { required: true, doc: "What happens when the capacity is taken back." },
      ),
    },
    { ...replaces, doc: "Makes the instance preemptible." },
  ),
};
