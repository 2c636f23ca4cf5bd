import { OCI_IDS } from "../../../testing";
import type { Simulators } from "../systems";
import { defined, fromKeys, type Kind, keyOf, keysOf, type Live } from "./kind";

const IMAGES: string[] = [OCI_IDS.linuxImage, OCI_IDS.newerLinuxImage];

const isGone = ({ lifecycleState }) => lifecycleState.startsWith("TERMINAT");

/** The boot volumes, which can outlive their instances. */
export function listDisks({ oci }: Simulators): Live[] {
  const instances = oci.oci.instances({ all: true }).filter(({ bootVolume }) => !isGone(bootVolume));
  return [...new Set(instances.map(({ bootVolume }) => bootVolume.id))].map((id) => {
    const users = instances.filter(({ bootVolume }) => bootVolume.id === id);
    const keys = (list) => list.map((user) => keyOf({ kind: "instance", id: user.id }));
    const members = keys(users.filter((user) => !isGone(user)));
    return { kind: "disk", id, values: {}, theirs: {}, parent: keys(users)[0], members, row: users[0].bootVolume };
  });
}

export const instance: Kind = {
  system: "oci",
  fields: ["name", "text", "k1", "k2", "size", "build", "script", "label", "address"],
  unique: ["label", "address"],
  classes: [
    {
      name: "oci.Instance",
      keysPath: ["metadata"],
      textPath: "freeformTags.note",
      args: (given, { oci }) => ({
        availabilityDomain: oci.env.OCI_AVAILABILITY_DOMAIN,
        compartmentId: OCI_IDS.compartment,
        displayName: given.name,
        shape: OCI_IDS.flexShape,
        shapeConfig: { ocpus: given.size ?? 1 },
        sourceDetails: { sourceType: "image", sourceId: IMAGES[Number(given.build)] },
        createVnicDetails: { subnetId: OCI_IDS.publicSubnet, hostnameLabel: given.label, privateIp: given.address },
        freeformTags: { note: given.text },
        metadata: { ...keysOf(given), user_data: given.script },
      }),
    },
  ],
  inPath: (id) => id,
  list: ({ oci }) =>
    oci.oci.instances().map((row) => {
      const { values, theirs } = fromKeys(row.metadata);
      return {
        kind: "instance",
        id: row.id,
        values: defined({
          ...values,
          name: row.displayName,
          text: row.freeformTags.note,
          size: row.shapeConfig.ocpus,
          build: IMAGES.indexOf(row.imageId),
          script: row.metadata.user_data,
          label: row.vnic.hostnameLabel || undefined,
          address: row.vnic.privateIp,
        }),
        theirs,
        ip: row.vnic.privateIp,
        running: row.lifecycleState === "RUNNING",
        unbuilt: row.lifecycleState === "PROVISIONING",
        row,
      };
    }),
  create: ({ oci: { oci } }, values) =>
    oci.addInstance(
      defined({ displayName: values.name, freeformTags: { note: values.text }, metadata: keysOf(values) }),
    ).id,
  edit({ oci: { oci } }, { id }, { name, text, size, keys }) {
    const { displayName, freeformTags, shapeConfig, metadata } = oci.instance(id);
    oci.edit(id, {
      displayName: name ?? displayName,
      freeformTags: { ...freeformTags, ...defined({ note: text }) },
      shapeConfig: { ...shapeConfig, ...defined({ ocpus: size }) },
      metadata: { ...metadata, ...(keys as object) },
    });
  },
  remove: ({ oci: { oci } }, { id }, leavesTrace) => (leavesTrace ? oci.terminate(id) : oci.purge(id)),
  /** It moves to a compartment that the user cannot read. Its VNIC and its disk stay in sight. */
  hide: ({ oci: { oci } }, id, isHidden) =>
    oci.edit(id, { compartmentId: isHidden ? OCI_IDS.otherCompartment : OCI_IDS.compartment }),
};

export const furnishOci = (sim) => sim.oci.revokePermission({ compartmentId: OCI_IDS.otherCompartment });
