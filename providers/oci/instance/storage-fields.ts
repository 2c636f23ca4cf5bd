import { boolean, choice, identifier, integer, list, map, object, text } from "../../../kit";
import { dotted, launchOnly, ocid, onWire, replaces } from "./kinds";

const protects = (value: unknown): boolean => value === true;

const newVolume = object(
  {
    volumeCreationType: choice(["ATTRIBUTES"], { required: true, doc: "The only kind." }),
    sizeInGbs: integer({ required: true, min: 50, ...onWire("sizeInGBs"), doc: "Its size." }),
    vpusPerGb: integer({ min: 0, max: 120, ...onWire("vpusPerGB"), doc: "Its performance." }),
    compartmentId: ocid({ doc: "The instance's by default." }),
    displayName: identifier({ doc: "Its name." }),
    kmsKeyId: ocid({ doc: "Its encryption key." }),
  },
  { doc: "A volume to make, in place of `volumeId`." },
);

export const storageFields = {
  sourceDetails: object(
    {
      sourceType: choice(["image", "bootVolume"], { ...replaces, doc: "By default, what `sourceId` is the id of." }),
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
        doc: "It can only grow. The guest must then grow its partition.",
      }),
      bootVolumeVpusPerGb: integer({
        min: 10,
        max: 120,
        multipleOf: 10,
        blankIsUnset: true,
        ...onWire("bootVolumeVpusPerGB"),
        doc: "The boot volume's performance.",
      }),
      kmsKeyId: ocid({ doc: "The boot volume's encryption key." }),
      instanceSourceImageFilterDetails: object(
        {
          compartmentId: ocid({ required: true, doc: "Where to look." }),
          definedTagsFilter: map(text({ lenient: true }), { ...dotted, doc: "Tags that the image must have." }),
          operatingSystem: identifier({ doc: "Its system." }),
          operatingSystemVersion: identifier({ lenient: true, doc: "Its version." }),
        },
        { role: "createOnly", doc: "Lets the server pick an image. It may still demand `sourceId`." },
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
    doc: "Keeps those volumes then. True by default.",
  }),
};
