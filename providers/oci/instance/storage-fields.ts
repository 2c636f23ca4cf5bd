import { boolean, choice, identifier, integer, list, map, object, text } from "../../../kit";
import { launchOnly, ocid, onWire, replaces } from "./kinds";
import { dotted } from "./tags";

const protects = (value: unknown): boolean => value === true;

const newVolume = object(
  {
    volumeCreationType: choice(["ATTRIBUTES"], { required: true, doc: "Always `ATTRIBUTES`." }),
    sizeInGbs: integer({ required: true, min: 50, ...onWire("sizeInGBs"), doc: "The volume's size, in GB." }),
    vpusPerGb: integer({ min: 0, max: 120, ...onWire("vpusPerGB"), doc: "Its performance units for each GB." }),
    compartmentId: ocid({ doc: "The volume's compartment; the instance's by default." }),
    displayName: identifier({ doc: "The volume's name." }),
    kmsKeyId: ocid({ doc: "The volume's encryption key." }),
  },
  { doc: "A volume to make, in place of `volumeId`." },
);

export const storageFields = {
  sourceDetails: object(
    {
      sourceType: choice(["image", "bootVolume"], { ...replaces, doc: "The kind of `sourceId`, if not evident." }),
      sourceId: ocid({
        ...replaces,
        wire: "imageId",
        aliases: ["imageId", "bootVolumeId"],
        doc: "An image or a boot volume. Another one replaces the instance; the disk is never swapped.",
      }),
      bootVolumeSizeInGbs: integer({
        min: 1,
        max: 32_768,
        blankIsUnset: true,
        ...onWire("bootVolumeSizeInGBs"),
        onChange: ({ from, to }) =>
          Number(to) < Number(from)
            ? { refuse: "A boot volume cannot shrink. Declare its live size or more." }
            : "update",
        doc: "The boot volume's size in GB, which can only grow. The guest must then grow its partition.",
      }),
      bootVolumeVpusPerGb: integer({
        min: 10,
        max: 120,
        multipleOf: 10,
        blankIsUnset: true,
        ...onWire("bootVolumeVpusPerGB"),
        doc: "The boot volume's performance units for each GB.",
      }),
      kmsKeyId: ocid({ doc: "The boot volume's encryption key." }),
      instanceSourceImageFilterDetails: object(
        {
          compartmentId: ocid({
            doc: "Where to look besides Oracle's own images; the instance's compartment by default.",
          }),
          definedTagsFilter: map(text({ lenient: true }), { ...dotted, doc: "Tags that the image must have." }),
          operatingSystem: identifier({ doc: "The image's operating system, such as `Oracle Linux`." }),
          operatingSystemVersion: identifier({ lenient: true, doc: "That system's version, such as `9` or `22.04`." }),
        },
        {
          role: "createOnly",
          wire: false,
          doc: "In place of `sourceId`: the newest image that matches and fits the shape, chosen at launch only.",
        },
      ),
      isPreserveBootVolumeEnabled: boolean({
        role: "local",
        protects,
        doc: "Keeps the boot volume, as `preserveBootVolume` does.",
      }),
    },
    { doc: "What it boots from." },
  ),
  launchVolumeAttachments: list(
    object({
      type: choice(["iscsi", "paravirtualized"], { required: true, doc: "How it is attached." }),
      volumeId: ocid({ doc: "An existing volume." }),
      launchCreateVolumeDetails: newVolume,
      device: identifier({ doc: "Its device path." }),
      displayName: identifier({ doc: "The attachment's name." }),
      isReadOnly: boolean({ doc: "Forbids writes." }),
      isShareable: boolean({ doc: "Lets other instances attach it too." }),
      useChap: boolean({ doc: "iSCSI: CHAP login." }),
      encryptionInTransitType: choice(["NONE", "BM_ENCRYPTION_IN_TRANSIT"], { doc: "iSCSI: encryption." }),
      isAgentAutoIscsiLoginEnabled: boolean({ doc: "iSCSI: lets the agent log in." }),
      isPvEncryptionInTransitEnabled: boolean({ doc: "Paravirtualized: encryption." }),
    }),
    { ...launchOnly, immutable: false, doc: "Volumes to attach at launch." },
  ),
  preserveBootVolume: boolean({
    role: "local",
    protects,
    doc: "Keeps the boot volume when the instance is deleted. By default only one given as the source is kept.",
  }),
  preserveDataVolumesCreatedAtLaunch: boolean({
    role: "local",
    protects: (value) => value !== false,
    doc: "Keeps the data volumes made at launch when the instance is deleted. True by default.",
  }),
};
